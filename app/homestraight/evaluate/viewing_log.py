"""A broadcaster's own viewing log, in CSV: a row for each view."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from homestraight.catalogue.event import Event
from homestraight.errors import InputError
from homestraight.evaluate.viewing import Schedule, Viewer, Visit
from homestraight.feeds import FeedSettings
from homestraight.feeds.columns import says_utc, spelling
from homestraight.feeds.dates import date_order, parse_moment
from homestraight.recommend.models.base import View

MAX_BYTES = 200_000_000
MAX_VIEWS = 5000  # of one viewer; any more are not a person's
HEADER_WITHIN = 50  # lines
GLANCE = 0.1  # a shorter view is learned from, but is not taken for something that was wanted

REQUIRED = ("viewer", "event", "time", "share")
_HEADINGS = {
    "viewer": "viewer viewerid user userid device deviceid",
    "event": "event eventid",
    "time": "time timestamp at start datetime date",
    "share": "share watched sharewatched",
    "live": "live",
    "clicks": "clicks",
    "nation": "nation nations",
    "offered": "offered",
}
_LIVE = dict.fromkeys(("1", "true", "yes", "y", "live"), True)
_LIVE |= dict.fromkeys(("", "0", "false", "no", "n", "replay", "recorded"), False)
_UNIX = re.compile(r"\d{9,10}(\.\d+)?|(\d{12,13})")  # seconds, or milliseconds


class Row(NamedTuple):
    at: float
    event: Event
    share: float
    live: bool
    clicks: int
    nations: str
    offered: str


def parse_share(text: str) -> float:
    """How much of an event was watched: `0.8`, `0,8` or `80%`."""
    try:
        share = float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise InputError(f"the share watched must be like 0.8 or 80%, not {text[:60]!r}")
    return share


class _Sheet:
    """The rows under the header, wherever that stands and whichever separator it has."""

    def __init__(self, path: Path, encoding: str) -> None:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB")
        self._path, self._encoding = path, encoding
        for number, line in enumerate(islice(self._lines(), HEADER_WITHIN), 1):
            for separator in ",;\t|":
                self._header_line, self._separator = number, separator
                self.header = next(csv.reader([line[:10_000]], delimiter=separator), [])
                spellings = [spelling(heading) for heading in self.header]
                self.columns = {
                    ours: spellings.index(found[0])
                    for ours, headings in _HEADINGS.items()
                    if (found := [each for each in headings.split() if each in spellings])
                }
                if all(name in self.columns for name in REQUIRED):
                    return
        raise InputError(f"{path}: no row of headings has {', '.join(REQUIRED)}")

    def _lines(self) -> Iterator[str]:
        try:
            with self._path.open(encoding=self._encoding, newline="") as lines:
                yield from lines
        except UnicodeError:
            raise InputError(
                f"{self._path}: not text in {self._encoding}: save it as CSV UTF-8"
            ) from None

    def __iter__(self) -> Iterator[tuple[int, dict[str, str]]]:
        body, width = islice(self._lines(), self._header_line, None), len(self.header)
        reader = csv.reader(body, delimiter=self._separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                cells = [cell.strip() for cell in row] + [""] * (width - len(row))
                if any(cells[width:]):
                    raise csv.Error(f"{len(row)} cells under {width} headings")
                if any(cells) and row != self.header:
                    line = self._header_line + reader.line_num
                    yield line, {ours: cells[place] for ours, place in self.columns.items()}
        except csv.Error as error:
            raise InputError(
                f"{self._path}:{self._header_line + reader.line_num}: {error}"
            ) from None


class ViewingLog:
    """`unknown` counts the rows left out because the feeds do not have their event."""

    def __init__(self, path: Path, events: Sequence[Event], settings: FeedSettings) -> None:
        self._events = {event.id: event for event in events}
        self._rows: dict[str, list[Row]] = {}
        self.unknown = 0
        sheet = _Sheet(path, settings.encoding)
        self._order = settings.date_order or date_order(cells["time"] for _, cells in sheet)
        self._zone = UTC if says_utc(sheet.header[sheet.columns["time"]]) else settings.zone()
        for line, cells in sheet:
            try:
                self._add(cells)
            except InputError as error:
                raise InputError(f"{path}:{line}: {error}") from None
        if not self._rows:
            cause = "none of its events is in the feeds" if self.unknown else "it holds no view"
            raise InputError(f"{path}: {cause}")

    def __len__(self) -> int:
        return len(self._rows)

    def _add(self, cells: Mapping[str, str]) -> None:
        for name in REQUIRED:
            if not cells[name]:
                raise InputError(f"`{name}` is empty")
        live, clicks = cells.get("live", "").lower(), cells.get("clicks") or "1"
        if live not in _LIVE:
            raise InputError(f"`live` must be yes or no, not {live[:60]!r}")
        if not re.fullmatch(r"\d{1,6}(\.0*)?", clicks):
            raise InputError(f"`clicks` must be a whole number, not {clicks[:60]!r}")
        at, share = self._time(cells["time"]), parse_share(cells["share"])
        event = self._events.get(cells["event"])
        if event is None:
            self.unknown += 1
            return
        rows = self._rows.setdefault(cells["viewer"], [])
        if len(rows) == MAX_VIEWS:
            raise InputError(f"one viewer has more than the limit of {MAX_VIEWS:,} views")
        nations, offered = cells.get("nation", "").upper(), cells.get("offered", "")
        rows.append(Row(at, event, share, _LIVE[live], int(float(clicks)), nations, offered))

    def _time(self, text: str) -> float:
        if unix := _UNIX.fullmatch(text):
            return float(text) / (1000 if unix[2] else 1)
        day, clock, zone = parse_moment(text, self._order, self._zone)
        if day is None or clock is None:
            raise InputError(f"`time` must have both a date and a time of day, unlike {text!r}")
        return datetime.combine(day, clock, zone or self._zone).timestamp()

    def viewers(self, most: int, seed: int) -> Iterator[Viewer]:
        """All of them, or a random sample."""
        random = Random(seed)
        for name in random.sample(sorted(self._rows), min(most, len(self))):
            rows = sorted(self._rows[name], key=lambda row: row.at)
            nations = next((_split(row.nations) for row in rows if row.nations), [])
            yield Viewer("logged", tuple(nations), list(self._visits(rows, random)))

    def _visits(self, rows: Sequence[Row], random: Random) -> Iterator[Visit]:
        seen: set[str] = set()
        for row in rows:
            if row.event.id in seen:  # resuming is no new choice
                continue
            others = {e.id: e for e in self._offer(row) if e.id not in seen}
            offer = list((others | {row.event.id: row.event}).values())
            random.shuffle(offer)  # the order of a logged offer may be that of another recommender
            wanted = row.share >= GLANCE
            view = View(row.event, [(0.0, row.share)], row.live, row.clicks, offer, row.at)
            yield Visit(view, {row.event.id: 1.0} if wanted and len(offer) > 1 else {})
            if wanted:
                seen.add(row.event.id)

    def _offer(self, row: Row) -> list[Event]:
        if not row.offered:
            return self._schedule.on_offer(row.at)
        offer = [self._events[id] for id in _split(row.offered) if id in self._events]
        if not offer:
            raise InputError(f"`offered` names no event of the feeds: {row.offered[:60]!r}")
        return offer

    @cached_property
    def _schedule(self) -> Schedule:
        return Schedule(self._events.values())


def _split(cell: str) -> list[str]:
    """Ids may hold spaces, so those separate only where nothing else does."""
    return [
        part.strip() for part in re.split(r"[;|,]" if re.search(r"[;|,]", cell) else r"\s+", cell)
    ]
