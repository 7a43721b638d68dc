"""From scores to the list on the page: sections, variety, pins, follows, mutes and a discovery."""

from __future__ import annotations

import heapq
from collections import namedtuple

from homestraight.catalogue.event import FINISHED, LIVE
from homestraight.catalogue.timetable import SOON
from homestraight.recommend.models.base import Reason, rounded
from homestraight.recommend.reasons import baseline, reasons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any, TypeAlias

    from homestraight.catalogue.event import Event
    from homestraight.recommend.models.base import Model
    from homestraight.recommend.selection.offer import Offer

    # (pinned, followed, score, round, freshness, -index, event): the greatest is the best.
    Candidate: TypeAlias = tuple[Any, ...]

PINNED = "pinned"
FIRST = "first"  # a replay to watch before a later round in the list
PLACES = ((LIVE, 4), (SOON, 3), (FINISHED, 10))
SHORTLIST = 40
SLICE = 8

# What each earlier pick of the same kind costs, as a share of the best score's lead over the mean.
SAME_ROUND, SAME_SPORT = 0.18, 0.03

# `event` is as the viewer may see it. `reasons` are the model's, after any of the line-up's own,
# whose attribute is "pinned", "followed" (the value is the pair followed), "discovery" or "first".
Entry = namedtuple("Entry", ("section", "event", "score", "reasons"))


class LineUp:
    def __init__(self, model: Model, offer: Offer) -> None:
        self.model, self.offer = model, offer
        self.entries: list[Entry] = []
        self.lead = 1.0
        self._best_of_sport: dict[str, Candidate] = {}
        self._means: dict[str, float] = {}
        self._why: dict[str, str] = {}

    def choose(self) -> Iterator[None]:
        offer = self.offer
        sections, total, count, best = [], 0.0, 0, -1e9
        for section, places in PLACES:
            groups: dict[Any, list[Candidate]] = {}
            for index, event in enumerate(offer.events[section]):
                if index % SLICE == 0:
                    yield
                candidate = self._candidate(section, index, event)
                if candidate:
                    total, count, best = total + candidate[2], count + 1, max(best, candidate[2])
                    key = (event.sport, event.contest, event.round)
                    _keep(groups.setdefault(key, []), candidate, places)
            sections.append((section, places, groups))
        self.lead = max(best - total / count, 0.001) if count else 1.0
        chosen: list[tuple[str, Event, str]] = []
        for section, places, groups in sections:
            events = yield from self._varied(list(groups.values()), places)
            chosen += [(section, event, "") for event in events]
        chosen = self._with_first(self._with_discovery(chosen))
        pinned = [(PINNED, event, why) for _, event, why in chosen if offer.is_pinned(event)]
        yield from self._explain(pinned + [item for item in chosen if not offer.is_pinned(item[1])])

    def _candidate(self, section: str, index: int, event: Event) -> Candidate | None:
        offer = self.offer
        if section == FINISHED and event.id in offer.progress.begun:
            return None  # it is under "continue watching"
        event = offer.veil.over(event)
        if offer.wishes.muted(event):
            return None
        freshness = -abs(offer.now - (event.start or 0))
        marks = (offer.is_pinned(event), bool(offer.wishes.followed(event)))
        score = rounded(self.model.score(event))
        candidate = marks + (score, event.round or 0, freshness, -index, event)
        if section == FINISHED and candidate > self._best_of_sport.get(event.sport, ()):
            self._best_of_sport[event.sport] = candidate
        return candidate

    def _varied(
        self, groups: list[list[Candidate]], places: int
    ) -> Generator[None, None, list[Event]]:
        """Take the best again and again, marking down each one's round of its contest and its sport."""
        shortlist: list[Any] = []
        for group in groups:
            group.sort()
            _keep(shortlist, (group[-1], group), SHORTLIST)
            yield
        groups = [group for _, group in shortlist]
        taken = [0] * len(groups)
        events: list[Event] = []
        while len(events) < places and any(groups):
            sports = [event.sport for event in events]
            merits = []
            for number, group in enumerate(groups):
                if group:
                    pinned, followed, score = group[-1][:3]
                    cost = SAME_ROUND * taken[number] + SAME_SPORT * sports.count(
                        group[-1][-1].sport
                    )
                    merit = rounded(score - self.lead * cost)
                    merits.append((pinned, followed, merit, group[-1][3:6], number))
            number = max(merits)[-1]
            taken[number] += 1
            events.append(groups[number].pop()[-1])
            yield
        return events

    def _with_discovery(self, chosen: list[tuple[str, Event, str]]) -> list[tuple[str, Event, str]]:
        """The last place of a full list goes to the best replay of a sport not yet tried."""
        tried = self.offer.progress.sports
        replays = [event for section, event, _ in chosen if section == FINISHED]
        if not tried or len(replays) < PLACES[-1][1] or self.offer.is_pinned(replays[-1]):
            return chosen
        shown = {event.sport for event in replays[:-1]}
        fresh = [c for sport, c in self._best_of_sport.items() if sport not in tried | shown]
        return chosen[:-1] + [(FINISHED, max(fresh)[-1], "discovery")] if fresh else chosen

    def _with_first(self, chosen: list[tuple[str, Event, str]]) -> list[tuple[str, Event, str]]:
        """A replay comes before the later round that it holds back; the first such, before all."""
        ordered: list[tuple[str, Event, str]] = []
        for section, event, why in chosen:
            guard = self.offer.veil.guarded_by(event)
            if guard and guard.id not in [earlier.id for _, earlier, _ in ordered]:
                if section == FINISHED:
                    ordered.append((section, guard, FIRST))
                elif not ordered or ordered[0][0] != FIRST:
                    ordered.insert(0, (FIRST, guard, FIRST))
            if event.id not in [earlier.id for _, earlier, _ in ordered]:
                ordered.append((section, event, why))
        return ordered

    def _explain(self, chosen: list[tuple[str, Event, str]]) -> Iterator[None]:
        offer, model = self.offer, self.model
        rivals = offer.events[LIVE] + offer.events[SOON] + offer.events[FINISHED]
        sample = rivals[:: len(rivals) // (48 if offer.whole else 12) + 1]
        for event in sample:
            for attribute, mean in baseline(model, [event]).items():
                self._means[attribute] = self._means.get(attribute, 0.0) + mean / len(sample)
            yield
        for section, event, why in chosen:
            self._why[event.id] = why
            self.entries.append(self.entry(section, event))
            yield

    def entry(self, section: str, event: Event) -> Entry:
        followed = self.offer.wishes.followed(event)
        why = self._why.get(event.id) or ("followed" if followed else "")
        why = PINNED if self.offer.is_pinned(event) else why
        own = [Reason(why, followed, 0.0)] if why else []
        learned = reasons(self.model, event, self._means)
        return Entry(section, event, self.model.score(event), own + learned)

    def much_better_than(self, watching: Event) -> Event | None:
        """An event that is starting just now, if the viewer would much prefer it."""
        bar = self.model.score(watching) + 0.4 * self.lead
        starting = [
            (entry.score, entry.event.id, entry.event)
            for entry in self.entries
            if entry.section in (PINNED, LIVE, SOON)
            and -60 <= self.offer.now - (entry.event.start or 0) <= 300
            and entry.score > bar
            and entry.reasons
        ]
        return max(starting)[2] if starting else None


def _keep(best: list[Any], item: Any, count: int) -> None:
    """Keep the `count` greatest items in a heap."""
    if len(best) < count or item > best[0]:
        heapq.heappush(best, item)
        if len(best) > count:
            heapq.heappop(best)
