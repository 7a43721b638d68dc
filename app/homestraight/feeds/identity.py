"""Telling events apart when their feed gives no ids.

A made-up id leaves the time out, so that it survives rescheduling. Events that differ in nothing else
are numbered, and one met again in another document is either news of the first, or a further event.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from itertools import islice

from homestraight.catalogue.event import FINISHED, POSTPONED
from homestraight.catalogue.report import Report
from homestraight.catalogue.rounds import words_of
from homestraight.catalogue.times import DAY

_RECURRING = frozenset(("group", "pool", "round", "training", "session"))
_MAX_CANDIDATES = 50  # keeps the work linear where thousands of events look alike


def final_ids(reports: Sequence[Report], known: Mapping[str, Report]) -> list[str]:
    """The id for each report of one document, given the events of the older ones."""
    ids = [report.id for report in reports]
    made_up = [index for index, report in enumerate(reports) if not report.keyed]
    namesakes = {id: _namesakes(id, known) for id in {ids[index] for index in made_up}}
    numbers = Counter({id: len(found) for id, found in namesakes.items()})

    same_time: dict[tuple[str, float | None], deque[str]] = {}
    for stem, found in namesakes.items():
        for id in found:
            same_time.setdefault((stem, known[id].facts.get("start")), deque()).append(id)
    moved = []
    for index in made_up:
        if waiting := same_time.get((ids[index], reports[index].facts.get("start"))):
            ids[index] = waiting.popleft()
            del namesakes[reports[index].id][ids[index]]
        else:
            moved.append(index)

    # A new edition repeats most of the old one, and a correction brings nothing new. The next day's
    # schedule does neither, though it too may have a "Men's Pool A".
    wanted = Counter(ids[index] for index in moved)
    is_edition = 2 * len(moved) <= len(made_up)
    is_correction = all(count == len(namesakes[stem]) == 1 for stem, count in wanted.items())
    for index in moved:
        stem = ids[index]
        for id in islice(namesakes[stem], _MAX_CANDIDATES):
            is_revision = is_edition or (is_correction and not _recurs(reports[index]))
            if _has_moved(known[id], reports[index], is_revision):
                del namesakes[stem][id]
                ids[index] = id
                break
        else:
            numbers[stem] += 1
            ids[index] = _numbered(stem, numbers[stem])
    return ids


def _has_moved(old: Report, new: Report, is_revision: bool) -> bool:
    before, start = old.facts.get("start"), new.facts.get("start")
    if before is None or start is None or old.facts.get("status") == POSTPONED:
        return True
    same_day = abs(start - before) < (DAY if old.day_only or new.day_only else DAY / 2)
    if same_day and ("sides" in new.facts or "nations" in new.facts):
        return True
    return is_revision and (same_day or old.facts.get("status") != FINISHED)


def _recurs(report: Report) -> bool:
    """Whether its name, with no sides to go by, may well be another event's too."""
    words = words_of(report.guesses.get("title", ""))
    return "v" not in words and "nations" not in report.facts and not _RECURRING.isdisjoint(words)


def _namesakes(stem: str, known: Mapping[str, Report]) -> dict[str, None]:
    found: dict[str, None] = {}
    while (id := _numbered(stem, len(found) + 1)) in known:
        found[id] = None
    return found


def _numbered(stem: str, number: int) -> str:
    return stem if number == 1 else f"{stem}-{number}"
