"""What is contested at the sample Games, and what each sport's clip shows when."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

CLIP_S = 16


class Moment(NamedTuple):
    """Something that a clip shows. The clips are animated to these times."""

    at_s: int
    kind: Literal["score", "attempt", "finish"]


@dataclass(frozen=True)
class Discipline:
    """Contested once by men and once by women.

    form    "groups" of four and then a knock-out; a "knock-out"; "heats", whose best go on;
            or a "series" of races for everyone and then a medal race
    field   how many athletes, crews or teams enter
    size    athletes in each of those
    races   how many races each round of heats, or the series, has
    """

    name: str
    form: Literal["groups", "knock-out", "heats", "series"]
    field: int
    size: int = 1
    races: tuple[int, ...] = ()


@dataclass(frozen=True)
class Sport:
    name: str
    topic: int  # its IPTC media topic
    venue: str
    minutes: int
    moments: tuple[Moment, ...]
    disciplines: tuple[Discipline, ...]

    @property
    def slug(self) -> str:
        return self.name.replace(" ", "-")


def _heats(names: str, field: int, races: tuple[int, ...], size: int = 1) -> tuple[Discipline, ...]:
    return tuple(Discipline(name, "heats", field, size, races) for name in names.split(", "))


FINISH = (Moment(13, "finish"),)
SAVE_THEN_GOAL = (Moment(5, "attempt"), Moment(13, "score"))
TWO_SCORES = (Moment(6, "score"), Moment(13, "score"))
RALLY = (Moment(13, "score"),)

# fmt: off
SPORTS = (
    Sport("athletics", 20000827, "Meridian Stadium", 45, FINISH,
          _heats("100m, 200m, 400m, 800m, 1500m, 5000m", 32, (4, 2, 1))
          + _heats("4x100m Relay, 4x400m Relay", 16, (2, 1), size=4)
          + _heats("10,000m", 20, (1,))),
    Sport("basketball", 20000851, "Lantern Arena", 105, TWO_SCORES,
          (Discipline("Basketball", "groups", 16, 5),)),
    Sport("beach volleyball", 20001090, "Driftwood Beach", 60, RALLY,
          (Discipline("Beach Volleyball", "groups", 8, 2),)),
    Sport("cycling", 20000892, "Cypress Hills", 120, FINISH,
          _heats("Road Race", 24, (1,)) + _heats("Circuit Race, Criterium", 24, (2, 1))),
    Sport("field hockey", 20000933, "Kingfisher Park", 90, SAVE_THEN_GOAL,
          (Discipline("Hockey", "groups", 8, 11),)),
    Sport("football", 20001065, "Harbour Ground", 105, SAVE_THEN_GOAL,
          (Discipline("Football", "groups", 16, 11),)),
    Sport("rowing", 20001026, "Heron Water", 30, FINISH,
          _heats("Single Sculls", 24, (4, 2, 1))
          + _heats("Double Sculls", 18, (3, 2, 1), size=2)
          + _heats("Four", 8, (2, 1), size=4)
          + _heats("Quadruple Sculls", 12, (2, 1), size=4)
          + _heats("Eight", 12, (2, 1), size=8)),
    Sport("sailing", 20001038, "Westerly Bay", 75, FINISH,
          (Discipline("Dinghy", "series", 14, 1, (5,)), Discipline("Skiff", "series", 12, 2, (5,)))),
    Sport("swimming", 20001071, "Tidewater Pool", 30, FINISH,
          _heats("50m Freestyle, 100m Freestyle, 200m Freestyle", 32, (4, 2, 1))
          + _heats("100m Backstroke, 100m Butterfly, 100m Breaststroke", 32, (4, 2, 1))
          + _heats("200m Medley", 32, (4, 2, 1))
          + _heats("400m Freestyle, 800m Freestyle, 1500m Freestyle", 16, (2, 1))),
    Sport("tennis", 20001085, "Orchard Courts", 90, RALLY,
          (Discipline("Singles", "knock-out", 32), Discipline("Doubles", "knock-out", 16, 2))),
)
# fmt: on
