"""What draws a viewer to an event whatever its sport: the round, their own nation, the field's size."""

from __future__ import annotations

from math import log

from homestraight.recommend.models.beliefs import Belief, utilities

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from homestraight.recommend.models.beliefs import Features

ROUNDS = (1, 2, 3, 4, 5)
LEAST_PRIDE = 0.3  # a declared nation may be a wrong guess, but it never counts against an event

# The rounds of a usual offer, which stands in for an unknown one. Every fifth has a declared nation.
USUAL_ROUNDS = (1, 1, 2, 3, 5, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5, 5, 4, 1, 1, 3)


class Occasion:
    """After changing a belief, call `refresh`."""

    def __init__(self) -> None:
        self.home = Belief(1.15, 2.3)
        self.field = Belief(0.05, 0.005)  # a large one more likely holds a favourite not yet known
        self._step = Belief(0.33, 0.026)  # each round further into the draw
        self._rounds = [Belief(0.0, 0.1) for _ in ROUNDS[:4]] + [Belief(0.4, 0.45)]  # over that
        self.beliefs = [self.home, self.field, self._step] + self._rounds
        self.refresh()

    def features(self, stage: int | None, home: bool = False, nations: int = 0) -> Features:
        features = [(self._step, (stage or 2) - 3.0)]
        if stage:
            features.append((self._rounds[stage - 1], 1.0))
        if home:
            features.append((self.home, 1.0))
        if nations:
            features.append((self.field, log(nations)))
        return features

    def usual_offer(self, declared: bool, nations: int) -> list[Features]:
        return [
            self.features(stage, declared and place % 5 == 4, nations)
            for place, stage in enumerate(USUAL_ROUNDS)
        ]

    def refresh(self) -> None:
        self.home.mean = max(LEAST_PRIDE, self.home.mean)
        stages = (None, 1, 2, 3, 4, 5)
        self.by_round = dict(zip(stages, utilities([self.features(stage) for stage in stages])))

    def of_field(self, nations: int) -> float:
        return self.field.mean * log(nations or 1)

    def liked_rounds(self) -> dict[int, float]:
        mean = sum([self.by_round[stage] for stage in ROUNDS]) / len(ROUNDS)
        return {r: self.by_round[r] - mean for r in ROUNDS if self.by_round[r] > mean + 0.2}

    def recall(self, picks: Mapping[str, float], scale: float) -> None:
        """Favour the rounds that were picked more often than they are usually offered."""
        for stage, belief in zip(ROUNDS, self._rounds):
            usual = sum(picks.values()) * USUAL_ROUNDS.count(stage) / len(USUAL_ROUNDS)
            belief.mean += log((5 + scale * picks.get(str(stage), 0)) / (5 + scale * usual))

    def state(self) -> Any:
        return [[belief.mean, belief.variance] for belief in self.beliefs]

    def restore(self, state: Any) -> None:
        for place, belief in enumerate(self.beliefs):
            belief.restore(state[place])
