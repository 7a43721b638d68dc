"""The catalogue as a site publishes it: written by CPython, read in the browser.

`catalogue.json` is a small manifest that names content-hashed parts. A part covers one day, or
several quiet ones, in two files: its events, and the names that ranking does not need.

Making a string is what costs a television most, in time and in collecting garbage. So events refer
to a table of the "kinds" that they share, and keep their athletes as one text until asked.
"""

from __future__ import annotations

import json

from homestraight.catalogue.event import Airing, Event, Highlight, Video

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

VERSION = 1
MANIFEST = "catalogue.json"
ID = "\t"  # stands for the event's id in an address, and separates the codes in a list


def write_events(events: Iterable[Event]) -> dict[str, Any]:
    """Fields by position. The title, which may tell the result, is published with the names."""
    kinds: dict[str, int] = {}
    rows = []
    for e in events:
        urls = [v and (v.url.replace(e.id, ID), v.in_s, v.out_s) for v in (e.live, e.replay)]
        kind = json.dumps([e.sport, e.contest, e.attributes, e.status] + urls)
        row: list[Any] = [e.id, kinds.setdefault(kind, len(kinds)), e.label, e.round]
        row += [time if time is None else int(time) for time in (e.start, e.end)]
        row += [ID.join(e.nations), ID.join(e.athletes), e.sides]
        row += [[list(item) for item in items] for items in (e.airings, e.highlights)] + [e.angles]
        while len(row) > 8 and not row[-1]:
            row.pop()
        rows.append(row)
    return {"kinds": [json.loads(kind) for kind in kinds], "events": rows}


def read_kind(row: list[Any], shared: dict[str, Any]) -> tuple[Any, ...]:
    """`shared` lets kinds hold one copy of each value that many have."""
    row[2] = {name: tuple(values) for name, values in row[2].items()}
    return tuple([shared.setdefault(repr(value), value) for value in row])


class PublishedEvent(Event):
    """An event from a row. It skips the checks that the build made, and stores no default value."""

    title = angles = ""
    sides: tuple[str, ...] = ()
    airings: tuple[Airing, ...] = ()
    highlights: tuple[Highlight, ...] = ()

    def __init__(self, row: list[Any], kinds: list[tuple[Any, ...]]) -> None:
        self.id, kind, self.label, self.round, start, end, self._nations, self._athletes = row[:8]
        self._kind = kinds[kind]
        self.sport, self.contest, self.attributes, self.status = self._kind[:4]
        self.start = start and float(start)  # a whole number so large is slow on MicroPython
        self.end = end and float(end)
        if len(row) > 8:
            sides, airings, highlights, angles = (row[8:] + [None] * 3)[:4]
            if sides:
                self.sides = tuple(sides)
            if airings:
                self.airings = tuple([Airing(*airing) for airing in airings])
            if highlights:
                self.highlights = tuple([Highlight(a, b, c, tuple(d)) for a, b, c, d in highlights])
            if angles:
                self.angles = angles

    @property
    def nations(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self._nations.split(ID)) if self._nations else ()

    @property
    def athletes(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self._athletes.split(ID)) if self._athletes else ()

    @property
    def live(self) -> Video | None:  # type: ignore[override]
        return self._video(self._kind[4])

    @property
    def replay(self) -> Video | None:  # type: ignore[override]
        return self._video(self._kind[5])

    def _video(self, row: list[Any] | None) -> Video | None:
        return Video(row[0].replace(ID, self.id), row[1], row[2]) if row else None
