"""The default model: a view is a choice among what was on offer."""

from __future__ import annotations

from math import log, sqrt

from homestraight.recommend.beliefs import Belief, chances, evidence
from homestraight.recommend.model import Model, Reason, largest, number, tastes, values
from homestraight.recommend.periods import share

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any

    from homestraight.catalogue.event import Event
    from homestraight.recommend.beliefs import Features
    from homestraight.recommend.model import Taste, View

HALF_LIFE_DAYS = 30
MOST_VALUES = 400
VARIANCES = {"sport": 2.0, "nation": 0.3, "athlete": 0.4, "round": 0.2}
GENERAL = {"home": (1.5, 1.0), "familiar": (0.3, 1.0), "stage": (0.3, 0.08)}


class ChoiceModel(Model):
    def __init__(self, nations: Iterable[str], half_life_days: float) -> None:
        super().__init__(nations, f"choice 0 {int(half_life_days * 24)}")
        self._half_life_days = half_life_days
        self._at: float | None = None
        self._restore({"at": None, "beliefs": {}})

    def _belief(self, attribute: str, value: str) -> Belief:
        table = self._beliefs.setdefault(attribute, {})
        if value not in table:
            prior = GENERAL[value] if attribute == "" else (0.0, VARIANCES.get(attribute, 0.5))
            table[value] = Belief(*prior)
        return table[value]

    def _groups(self, event: Event) -> list[tuple[str, tuple[str, ...]]]:
        return [
            ("sport", (event.sport,) if event.sport else ()),
            ("round", (str(event.round),) if event.round else ()),
            ("nation", event.nations),
            ("athlete", event.athletes),
        ] + sorted(event.attributes.items())

    def _features(self, event: Event, attribute: str, present: tuple[str, ...]) -> Features:
        table, general = self._beliefs.get(attribute, {}), self._beliefs[""]
        x = 1 / sqrt(len(present) or 1)
        features = [(table[value], x) for value in present if value in table]
        if attribute == "round":
            features.append((general["stage"], (event.round or 2) - 3))
        elif attribute == "nation" and self._home(event):
            features.append((general["home"], 1.0))
        elif attribute == "athlete" and features:
            features.append((general["familiar"], log(1 + max(b.picks for b, _ in features))))
        return features

    def learn(self, view: View) -> None:
        seen = share(view.periods)
        if not seen:
            return
        if view.at is not None and (self._at is None or view.at > self._at):
            days = 0 if self._at is None else min(7, (view.at - self._at) / 86400)
            kept, self._at = 0.5 ** (days / self._half_life_days), view.at
            for table in self._beliefs.values():
                for belief in table.values():
                    belief.fade(kept)
        picked = [self._belief(*pair) for pair in values(view.event)]
        events = [view.event] + [event for event in view.offered if event.id != view.event.id]
        for event in events:
            self._belief("sport", event.sport)
        offer = [
            [each for group in self._groups(event) for each in self._features(event, *group)]
            for event in events
        ]
        if len(offer) == 1:
            offer += [[]] * 20
        odds = chances(offer)
        weight = min(1, 2 * seen) * odds[0] / (odds[0] + 0.1 / len(offer))
        for belief, (surprise, information) in evidence(offer, odds).items():
            belief.update(weight * surprise, weight * information)
        for belief in picked:
            belief.picks += weight
        for table in self._beliefs.values():
            if len(table) > MOST_VALUES:
                for value in largest({v: -b.picks for v, b in table.items()}, len(table) - 300):
                    del table[value]

    def recall(self, counts: Mapping[str, Mapping[str, float]]) -> None:
        for attribute, table in counts.items():
            for value in largest(table, MOST_VALUES):
                belief = self._belief(attribute, value)
                belief.picks += table[value]
                belief.mean += belief.prior_variance * log(1 + table[value]) / 4

    def score(self, event: Event) -> float:
        groups = self._groups(event)
        return sum([b.mean * x for group in groups for b, x in self._features(event, *group)])

    def terms(self, event: Event) -> list[Reason]:
        terms = []
        for attribute, present in self._groups(event):
            weight = sum([b.mean * x for b, x in self._features(event, attribute, present)])
            liked = largest(self._liked(attribute, present), 1)
            value = event.round if attribute == "round" else liked[0] if liked else None
            if attribute == "nation":
                value = self._home(event) or value
            terms.append(Reason(attribute, value, weight))
        return terms

    def _liked(self, attribute: str, among: Iterable[str]) -> dict[Any, float]:
        table = self._beliefs.get(attribute, {})
        return {
            v: table[v].mean
            for v in among
            if v in table and table[v].picks > 0.2 and table[v].mean > 0
        }

    def taste(self) -> list[Taste]:
        parts: list[tuple[str, float, Mapping[Any, float]]] = []
        for name in sorted(set(VARIANCES) | set(self._beliefs) - {""}):
            liked = self._liked(name, self._beliefs.get(name, ()))
            if name == "round":
                liked = {int(value): weight for value, weight in liked.items()}
            parts.append((name, 0.1 + max(list(liked.values()) + [0]), liked))
        return tastes(parts)

    def state(self) -> Any:
        beliefs = {
            name: {value: [b.mean, b.variance, b.picks] for value, b in table.items()}
            for name, table in self._beliefs.items()
        }
        return {"at": self._at, "beliefs": beliefs}

    def _restore(self, state: Any) -> None:
        rows = [
            (name, value, number(mean), number(variance, 1e-9), number(picks, 0))
            for name, table in state["beliefs"].items()
            for value, (mean, variance, picks) in table.items()
        ]
        self._at = None if state["at"] is None else number(state["at"])
        self._beliefs: dict[str, dict[str, Belief]] = {}
        for name in GENERAL:
            self._belief("", name)
        for name, value, mean, variance, picks in rows:
            belief = self._belief(name, value)
            belief.mean, belief.variance, belief.picks = mean, variance, picks
