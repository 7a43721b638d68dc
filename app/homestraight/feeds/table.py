"""A spreadsheet's export to rows: any separator, under any title, with any empty lines."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

from homestraight.catalogue.node import LineError
from homestraight.feeds.columns import find_columns, spelling
from homestraight.feeds.local import LocalReading

MAX_ROWS = 250_000
MAX_LINES = 1_100_000  # a sheet may be saved with all of its 1,048,576 rows, most of them empty
MAX_LINE = 131_072  # characters, which is also the most that `csv` takes in a cell
HEADER_WITHIN = 50  # lines

_BLANKS = frozenset(("-", "–", "—", "n/a", "N/A", "#N/A", "null", "NULL", "None", "nan", "NaN"))
_DATED = re.compile(r"\d[-./:]\d")


class Table(NamedTuple):
    headings: dict[str, str]
    """Our name for each column -> the file's."""
    rows: list[tuple[int, dict[str, str]]]
    """Each row's line, and its cells that say anything."""


def read_table(data: bytes, reading: LocalReading) -> Table:
    settings = reading.settings
    text = _decode(data, settings.encoding)
    renamed = settings.columns
    lines = _lines(text)
    top = list(islice(lines, HEADER_WITHIN))
    header_line, separator, header, columns = _find_header(top, renamed)
    if not _is_schedule(columns):
        if columns.keys() == {"nations"} and not _DATED.search(text):
            return Table({}, [])  # the list of countries that comes with a schedule
        raise LineError(
            header_line,
            "not a schedule: no row of headings has `start` or `date` beside `title`, `sport` or "
            "the like (name yours under `columns` in [feeds])",
        )
    spellings = [spelling(heading) for heading in header]
    for name in settings.attributes:
        if name not in columns and spelling(name) in spellings:
            columns[name] = spellings.index(spelling(name))
    for index in columns.values():
        if spellings.count(spellings[index]) > 1:
            raise LineError(header_line, f"two columns are headed {header[index]!r}")

    rows: list[tuple[int, dict[str, str]]] = []
    short: list[int] = []
    line = 0
    for line, cells in _records(chain(top[header_line:], lines), separator, header_line):
        if any(cell.strip() for cell in cells[len(header) :]):
            raise LineError(line, f"{len(cells)} cells under {len(header)} headings")
        if len(rows) == MAX_ROWS:
            raise LineError(line, f"more than the limit of {MAX_ROWS:,} rows")
        row = _row(cells, columns) if cells != header and not _is_total(cells) else {}
        if len(row) == 1 and sum(bool(cell.strip()) for cell in cells) == 1:
            reading.note(f"line {line}: one cell alone was taken for a remark, not an event")
        elif row:
            rows.append((line, row))
            short += [line] * (len(cells) < len(header))
    if short == [line] and len(rows) > 1 and text[-1] not in "\r\n":
        raise LineError(line, "the file ends in the middle of a row")
    return Table({ours: header[index] for ours, index in columns.items()}, rows)


def _lines(text: str) -> Iterator[str]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise LineError(MAX_LINES, f"more than the limit of {MAX_LINES:,} lines")
    for number, line in enumerate(io.StringIO(text, newline=""), 1):
        if len(line) > MAX_LINE:
            raise LineError(number, f"longer than the limit of {MAX_LINE:,} characters")
        yield line


def _records(lines: Iterable[str], separator: str, skipped: int) -> Iterator[tuple[int, list[str]]]:
    """Each record with the line on which it begins."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for cells in reader:
            yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise LineError(line, f"not CSV, perhaps for a stray quote: {error}") from None


def _decode(data: bytes, encoding: str) -> str:
    try:
        return normalize("NFC", codecs.decode(data, encoding).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        raise LineError(
            data.count(b"\n", 0, error.start) + 1,
            f"not text in {encoding}: save it as CSV UTF-8, or set `encoding` in [feeds]",
        ) from None


def _find_header(
    lines: list[str], renamed: dict[str, str]
) -> tuple[int, str, list[str], dict[str, int]]:
    """The line and the separator that give the most headings that we know."""
    best: tuple[int, str, list[str], dict[str, int]] = (1, ",", [], {})
    for number, line in enumerate(lines, 1):
        for separator in ",;\t|":
            if separator not in line:
                continue
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            columns = find_columns(cells, renamed)
            if len(columns) > len(best[3]):
                best = (number, separator, cells, columns)
    return best


def _is_schedule(columns: dict[str, int]) -> bool:
    timed = columns.keys() & {"start", "date", "time"}
    named = columns.keys() & {
        "id",
        "title",
        "event",
        "sport",
        "discipline",
        "home",
        "side_1",
        "team",
    }
    return bool(timed and named) or ("id" in columns and len(columns) > 1)


def _is_total(cells: list[str]) -> bool:
    return bool(cells) and cells[0].strip(" :").lower() in ("total", "totals", "grand total")


def _row(cells: list[str], columns: dict[str, int]) -> dict[str, str]:
    return {
        ours: cell
        for ours, index in columns.items()
        if index < len(cells) and (cell := cells[index].strip()) and cell not in _BLANKS
    }
