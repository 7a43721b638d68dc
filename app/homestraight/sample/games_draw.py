"""Who enters each contest of the sample Games, and which places lead to which later events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from homestraight.sample.games_people import Athlete, Nation
from homestraight.sample.games_programme import Discipline, Sport


@dataclass(frozen=True, eq=False)
class Entrant:
    """An athlete, a crew or a team."""

    nation: Nation
    athletes: tuple[Athlete, ...]
    strength: float


@dataclass(frozen=True, eq=False)
class Contest:
    sport: Sport
    discipline: Discipline
    gender: str

    @property
    def name(self) -> str:
        return f"{self.gender.title()}'s {self.discipline.name}"

    @property
    def id(self) -> str:
        return _slug(f"{self.sport.name} {self.gender} {self.discipline.name}")


class Place(NamedTuple):
    """Whoever comes `number`th, from 0, over these units."""

    units: Sequence[Unit]
    number: int

    def holder(self) -> Entrant:
        points: Counter[Entrant] = Counter()
        for unit in self.units:
            points.update({entrant: -place for place, entrant in enumerate(unit.result)})
        return points.most_common()[self.number][0]


@dataclass(eq=False)
class Unit:
    """One match or race. The schedule fills in everything from `start` on."""

    contest: Contest
    phase: str  # a term of IPTC's tournament phases
    name: str
    lineup: Sequence[Entrant | Place]
    start: int = 0
    channel: str = ""
    result: list[Entrant] = field(default_factory=list)  # the winner first

    @property
    def id(self) -> str:
        return f"{self.contest.id}-{_slug(self.name)}"

    @property
    def end(self) -> int:
        return self.start + 60 * self.contest.sport.minutes

    @property
    def sources(self) -> list[Unit]:
        """The units whose results decide who takes part."""
        return [unit for slot in self.lineup if isinstance(slot, Place) for unit in slot.units]

    def entrants(self) -> list[Entrant]:
        return [slot.holder() if isinstance(slot, Place) else slot for slot in self.lineup]


Rounds = Iterator[list[Unit]]

KNOCK_OUT = {
    32: ("qualification", "Round of 32, Match"),
    16: ("round-of-16", "Round of 16, Match"),
    8: ("quarter-final", "Quarter-final"),
    4: ("semi-final", "Semi-final"),
}
GROUP_DAYS = (((0, 3), (1, 2)), ((0, 2), (1, 3)), ((0, 1), (2, 3)))


def draw(contest: Contest, seeds: Sequence[Entrant]) -> list[list[Unit]]:
    """The contest's rounds, in order of play. `seeds` has the strongest first."""
    forms = {"groups": _groups, "knock-out": _knock_out, "heats": _heats, "series": _series}
    return list(forms[contest.discipline.form](contest, seeds))


def _groups(contest: Contest, seeds: Sequence[Entrant]) -> Rounds:
    letters = "ABCD"[: len(seeds) // 4]
    tables: list[list[Unit]] = [[] for _ in letters]
    for pairings in GROUP_DAYS:
        for index, (letter, table) in enumerate(zip(letters, tables, strict=True)):
            teams = seeds[index :: len(letters)]
            for home, away in pairings:
                name = f"Group {letter}, Match {len(table) + 1}"
                table.append(Unit(contest, "group", name, (teams[home], teams[away])))
        yield [unit for table in tables for unit in table[-2:]]
    yield from _knock_out(contest, [Place(table, place) for place in (0, 1) for table in tables])


def _knock_out(contest: Contest, slots: Sequence[Entrant | Place]) -> Rounds:
    while len(slots) > 2:
        phase, name = KNOCK_OUT[len(slots)]
        matches = [
            Unit(contest, phase, f"{name} {index + 1}", (slots[index], slots[-1 - index]))
            for index in range(len(slots) // 2)
        ]
        yield matches
        slots = [Place([match], 0) for match in matches]
    yield [
        Unit(contest, "third-final", "Bronze Medal Match", [Place([m], 1) for m in matches]),
        Unit(contest, "final", "Final", slots),
    ]


def _heats(contest: Contest, seeds: Sequence[Entrant]) -> Rounds:
    races = contest.discipline.races
    lanes = len(seeds) // races[0]
    slots: Sequence[Entrant | Place] = seeds
    for (phase, name), number, following in zip(
        (("qualification", "Heat"), ("semi-final", "Semi-final")), races, races[1:], strict=False
    ):
        heats = [Unit(contest, phase, f"{name} {n + 1}", slots[n::number]) for n in range(number)]
        yield heats
        places = (Place([heat], place) for place in count() for heat in heats)
        slots = [next(places) for _ in range(lanes * following)]
    yield [Unit(contest, "final", "Final", slots)]


def _series(contest: Contest, seeds: Sequence[Entrant]) -> Rounds:
    races = [
        Unit(contest, "qualification", f"Race {number + 1}", seeds)
        for number in range(contest.discipline.races[0])
    ]
    yield from ([race] for race in races)
    yield [Unit(contest, "final", "Medal Race", [Place(races, place) for place in range(8)])]


def _slug(words: str) -> str:
    return "-".join(words.lower().replace(",", "").split())
