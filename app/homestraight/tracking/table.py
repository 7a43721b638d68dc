"""Tracks as CSV: one row for each fix, and one track or many in a file."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from homestraight.errors import InputError
from homestraight.tracking import spelling
from homestraight.tracking.fix import Fix
from homestraight.tracking.track import Track

MAX_LINES = 1_000_000
MAX_TITLE_ROWS, MAX_HEADER_CHARACTERS = 50, 32_000

# What each column may be called, the likeliest first.
HEADINGS = {
    "id": "id trackid deviceid device playerid objectid track player boat crew athlete rider "
    "vehicle object tracker tag bib name trackname boatname playername mmsi",
    "time": "time timestamp datetime isodatetimeutc datetimeutc timeutc utctime utc gpstime "
    "unixtime epoch t seconds secs elapsed elapsedtime",
    "date": "date utcdate day",
    "frame": "frame frameid frameno framenumber",
    "lat": "lat latitude gpslatitude",
    "lon": "lon lng long longitude gpslongitude",
    "east": "east x easting posx xpos",
    "north": "north y northing posy ypos",
    "up": "up z height altitude alt ele elevation posz zpos",
    "heading": "heading hdg hdt compass trueheading pan",
    "pitch": "pitch tilt",
    "roll": "roll heel",
    "zoom": "zoom",
    "fov": "fov",
}
UNITS = {
    **dict.fromkeys(("m", "metres", "meters", "s", "sec", "seconds", "deg", "degrees"), 1.0),
    **{"km": 1e3, "cm": 1e-2, "mm": 1e-3, "ft": 0.3048, "feet": 0.3048, "yd": 0.9144},
    **{"yards": 0.9144, "ms": 1e-3, "min": 60.0, "rad": 57.29577951308232},
}
BLANKS = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
FORMULA = re.compile(r"'*[-=+@]")  # a name that a spreadsheet would run, or one quoted against that

Row = tuple[int, list[str]]  # with its line number


class FrameRateNeeded(InputError):
    """The file counts frames, and does not say how many make a second."""


class Column(NamedTuple):
    position: int
    unit: float


def read_table(
    text: str, frame_rate: float | None, scale: tuple[float, float]
) -> dict[str, list[Fix]]:
    """The fixes under each id. A row with no position or angle is a dropout."""
    delimiter, columns, rows = _split(text)
    measures = [name for name in Fix._fields[1:] if name in columns]

    def cells(name: str) -> list[str]:
        position = columns[name].position
        return [row[position] for _, row in rows]

    essential = [columns[name].position for name in measures if name != "up"]
    rows = [row for row in rows if any(row[1][n].casefold() not in BLANKS for n in essential)]
    if not rows:
        raise InputError("no row with a position under the header")
    clock = next(name for name in ("time", "frame", "date") if name in columns)
    times = cells(clock)
    numeric = [cell for name in measures for cell in cells(name)]
    mark = spelling.decimal_mark_of(numeric + [t for t in times if ":" not in t], delimiter)
    if clock == "time" and "date" in columns and re.match(r"\d\d?:", times[0]):
        times = [f"{date} {time}" for date, time in zip(cells("date"), times, strict=True)]
    read_time = _clock(clock, times, mark, columns[clock].unit, frame_rate)
    factors = {"east": scale[0], "north": scale[1]}
    readers = [
        (
            name,
            columns[name].position,
            spelling.degrees if name in ("lat", "lon", "heading") else spelling.number,
            columns[name].unit * factors.get(name, 1),
        )
        for name in measures
    ]
    tracks: dict[str, list[Fix]] = {}
    names = _one_spelling(cells("id")) if "id" in columns else [""] * len(rows)
    if len(set(names)) == len(set(times)) == len(rows) > 2:  # the "id" only numbers the rows
        names = [""] * len(rows)
    for (line, row), name, time in zip(rows, names, times, strict=True):
        try:
            values = {
                measure: read(row[position], mark) * factor
                for measure, position, read, factor in readers
                if row[position].casefold() not in BLANKS
            }
            if "lat" in values:  # some loggers give both kinds of position
                values = {k: v for k, v in values.items() if k not in ("east", "north")}
            tracks.setdefault(name, []).append(Fix(read_time(time), **values).checked())
        except InputError as error:
            raise InputError(f"line {line}: {error}") from error
    for fixes in tracks.values():
        if len({fix.time for fix in fixes}) <= len(set(fixes)) / 2:
            raise InputError(
                "most rows share their time with another: name the column that tells the tracks "
                "apart `id`, or save the times in full"
            )
    return {
        name[1:] if name[:1] == "'" and FORMULA.match(name) else name: fixes
        for name, fixes in tracks.items()
    }


def _one_spelling(names: list[str]) -> list[str]:
    """Kaiku and KAIKU are one boat, and player 7.0 is 7 after a trip through a data frame."""
    first: dict[str, str] = {}
    spelt = {}
    for name in dict.fromkeys(names):
        plain = re.sub(r"^(\d+)\.0$", r"\1", " ".join(name.replace("\0", "").split()))
        spelt[name] = first.setdefault(normalize("NFKC", plain).casefold(), plain)
    return [spelt[name] for name in names]


def _clock(
    kind: str, cells: list[str], mark: str, unit: float, frame_rate: float | None
) -> Callable[[str], float]:
    if kind != "frame":
        return spelling.time_reader(cells, mark, unit)
    if frame_rate is None or not frame_rate > 0:
        raise FrameRateNeeded("it counts frames, not seconds: give the frame rate")
    return lambda cell: spelling.number(cell, mark) / frame_rate


def _split(text: str) -> tuple[str, dict[str, Column], list[Row]]:
    """The delimiter, and the columns that we know, with every row cut down to those."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(f"more than the limit of {MAX_LINES:,} lines")
    delimiter, header_line, header, columns = _find_header(text[:MAX_HEADER_CHARACTERS])
    positions = [column.position for column in columns.values()]
    body, last = [], header
    for line, row in _rows(text, delimiter):
        if line > header_line and row != header:  # files joined end to end repeat it
            if any(row[len(header) :]):
                raise InputError(f"line {line}: more values than the header has names")
            body.append((line, [row[n] if n < len(row) else "" for n in positions]))
            last = row
    if body and last[0].casefold().rstrip(":s") in ("total", "sum", "average", "mean"):
        body.pop()  # a spreadsheet's last line
    return delimiter, {k: Column(n, v.unit) for n, (k, v) in enumerate(columns.items())}, body


def _find_header(text: str) -> tuple[str, int, list[str], dict[str, Column]]:
    """Under any title, with whichever delimiter makes it one."""
    for delimiter in ",;\t| ":
        for line, header in islice(_rows(text, delimiter), MAX_TITLE_ROWS):
            columns = _columns(header)
            has_place = {"lat", "lon"} <= columns.keys() or {"east", "north"} <= columns.keys()
            if columns.keys() & {"time", "date", "frame"} and (has_place or "heading" in columns):
                return delimiter, line, header, columns
    raise InputError(
        "not GPX or NMEA, and no CSV header names `time` (or `frame`) with `lat` and `lon` "
        "(or `x` and `y`)"
    )


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}") from error


def _columns(header: list[str]) -> dict[str, Column]:
    found: dict[str, Column] = {}
    for position, heading in enumerate(header):
        words = re.findall(r"[^\W_]+", heading.casefold())
        unit = UNITS[words.pop()] if len(words) > 1 and words[-1] in UNITS else 1.0
        found.setdefault("".join(words), Column(position, unit))
        found.setdefault(re.sub(r"[(\[].*|[\W_]", "", heading.casefold()), Column(position, unit))
    return {
        name: column
        for name, headings in HEADINGS.items()
        if (column := next((found[each] for each in headings.split() if each in found), None))
    }


def write_tracks(tracks: Iterable[Track]) -> bytes:
    """CSV that `read_tracks` reads back, with only the columns that are in use."""
    rows = [(track.name, fix) for track in tracks for fix in track.fixes]
    used = [n for n in range(len(Fix._fields)) if any(fix[n] is not None for _, fix in rows)]
    header = csv_lines([("id", [Fix._fields[n] for n in used])])
    return header + csv_lines((name, [fix[n] for n in used]) for name, fix in rows)


def csv_lines(rows: Iterable[tuple[str, Iterable[object]]]) -> bytes:
    """Rows of a name and its values. The name stays text in a spreadsheet."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        ["'" + name if FORMULA.match(name) else name, *values] for name, values in rows
    )
    return text.getvalue().encode()
