"""The catalogue as a site publishes it: written by CPython, read in the browser.

`catalogue.json` is a small manifest that names content-hashed parts. A part covers one day, or
several quiet ones, in two files: what ranking needs, and names. Each is a JSON list with one batch
on each line, so that a slow set can read it in short steps.
"""

from __future__ import annotations

import json

from homestraight.catalogue.event import SCHEDULED, Airing, Event, Highlight, Video

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

VERSION = 1
MANIFEST = "catalogue.json"


def to_row(event: Event) -> list[Any]:
    """Fields by position. The title, which may tell the result, is published with the names."""
    start, end = (time if time is None else int(time) for time in (event.start, event.end))
    row: list[Any] = [event.id, event.label, event.sport, event.round, event.contest, event.nations]
    row += [event.athletes, event.attributes, start, end, event.status]
    rest = [event.live, event.replay, event.sides, event.airings, event.highlights, event.angles]
    while rest and not rest[-1]:
        rest.pop()
    return row + rest


class PublishedEvent(Event):
    """An event from a row. It skips the checks that the build made, and stores no default value."""

    title = angles = ""
    status = SCHEDULED
    live = replay = None
    sides: tuple[str, ...] = ()
    airings: tuple[Airing, ...] = ()
    highlights: tuple[Highlight, ...] = ()

    def __init__(self, row: list[Any], shared: dict[str, Any]) -> None:
        """`shared` lets events hold one copy of a value that many of them have."""
        self.id, self.label, sport, self.round, contest, nations, athletes = row[:7]
        attributes, self.start, self.end, status = row[7:11]
        self.sport = shared.setdefault(sport, sport)
        self.contest = shared.setdefault(contest, contest)
        self.nations = tuple([shared.setdefault(nation, nation) for nation in nations])
        self.athletes = tuple([shared.setdefault(athlete, athlete) for athlete in athletes])
        key = repr(attributes)
        if key not in shared:
            shared[key] = {name: tuple(values) for name, values in attributes.items()}
        self.attributes = shared[key]
        if status != SCHEDULED:
            self.status = shared.setdefault(status, status)
        if len(row) > 11:
            live, replay, sides, airings, highlights, angles = (row[11:] + [None] * 5)[:6]
            if live:
                self.live = Video(*live)
            if replay:
                self.replay = Video(*replay)
            if sides:
                self.sides = tuple(sides)
            if airings:
                self.airings = tuple(Airing(*airing) for airing in airings)
            if highlights:
                self.highlights = tuple(Highlight(a, b, c, tuple(d)) for a, b, c, d in highlights)
            if angles:
                self.angles = angles


def write_batches(batches: list[Any]) -> str:
    lines = [json.dumps(batch, ensure_ascii=False, separators=(",", ":")) for batch in batches]
    return "[\n" + ",\n".join(lines) + "\n]"


def read_batches(lines: Iterable[str]) -> Iterator[Any]:
    """Raises ValueError unless the lines are a whole part."""
    line = ""
    for line in lines:
        if line not in ("[", "]", ""):
            yield json.loads(line.rstrip(","))
    if line != "]":
        raise ValueError("this is not a whole part of the catalogue")
