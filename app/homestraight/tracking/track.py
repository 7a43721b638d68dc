"""One tracker's fixes, kept clean and in order, and its pose at any moment."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter
from statistics import median_low
from typing import Literal

from homestraight.tracking.fix import Fix, Pose
from homestraight.tracking.geometry import Origin, step, turn

Verdict = Literal["accepted", "late", "repeated", "wild"]

# A fix is wild if it lies further from the one before than noise and a burst of speed explain.
NOISE_METRES = 25.0
ANY_SPEED = 25.0  # m/s that anything may reach without warning
TOP_SPEED = 150.0
WITNESSES = 3  # so many wild fixes that agree with each other are the truth
STRAY_SECONDS = 86_400

STALE_PERIODS = 3
STALE_SECONDS = (2.0, 60.0)  # least and most
COAST_PERIODS, COAST_SECONDS = 1.5, 2.0
STEERAGE_SPEED = 0.6  # m/s; any slower, and the course is mostly noise
LIVE_FIXES = 1500

_time = attrgetter("time")
_ANGLES = {"lon", "heading", "pitch", "roll"}


class Track:
    """A recording, or with `live` the last `LIVE_FIXES` or so of a tracker that is still sending.

    Live, the next fix is always still on its way, so the position coasts for about one period.
    """

    def __init__(self, name: str, fixes: Iterable[Fix] = (), live: bool = False) -> None:
        self.name, self.live = name, live
        self.fixes: list[Fix] = []
        self.counts: Counter[Verdict] = Counter()
        self.clock_offset = (
            0.0  # what to add to its stamps to get the time that `pose` is asked for
        )
        self._suspects: list[Fix] = []  # the latest run of wild fixes
        self._courses: list[float | None] = []  # one for each fix, worked out on demand
        recorded = sorted(fixes, key=_time)
        dated = _without_stray_dates(recorded)
        self.counts += Counter({"wild": len(recorded) - len(dated)})
        for fix in dated:
            self.add(fix)

    @property
    def start(self) -> float:
        return self.fixes[0].time

    @property
    def end(self) -> float:
        return self.fixes[-1].time

    @property
    def geographic(self) -> bool:
        return bool(self.fixes) and self.fixes[-1].lat is not None

    def add(self, fix: Fix) -> Verdict:
        """Take a fix, in whatever order it comes. Only "accepted" and "late" ones are kept."""
        verdict = self._place(fix)
        self.counts[verdict] += 1
        if self.live and len(self.fixes) > LIVE_FIXES * 1.1:
            excess = len(self.fixes) - LIVE_FIXES
            del self.fixes[:excess], self._courses[:excess]
        return verdict

    def set_clock(self, offset: float, now: float) -> None:
        """Correct the tracker's clock, and forget the fixes that this puts well into the future."""
        if offset != self.clock_offset:
            self.clock_offset = offset
            future = bisect_right(self.fixes, now - offset + STALE_SECONDS[0], key=_time)
            del self.fixes[future:], self._courses[future:]

    def _place(self, fix: Fix) -> Verdict:
        fixes = self.fixes
        if fix.lat == 0 and fix.lon == 0:  # what receivers say when they do not know
            return "wild"
        if fixes and fix.time <= fixes[-1].time:
            index = bisect_left(fixes, fix.time, key=_time)
            if fixes[index].time == fix.time:
                return "repeated"
            if not self._is_in_reach(fix, index) or (
                index and not self._is_in_reach(fix, index - 1)
            ):
                return "wild"
            fixes.insert(index, fix)
            del self._courses[index:]
            return "late"
        if fixes and not self._is_in_reach(fix, len(fixes) - 1):
            return self._suspect(fix)
        self._suspects.clear()
        fixes.append(fix)
        return "accepted"

    def _is_in_reach(self, fix: Fix, index: int) -> bool:
        known = self.fixes[index]
        if _can_travel(known, fix, ANY_SPEED):
            return True
        speed = 3 * _speed(self.fixes[index - 1], known) if index else TOP_SPEED
        return _can_travel(known, fix, min(speed, TOP_SPEED))

    def _suspect(self, fix: Fix) -> Verdict:
        suspects = self._suspects
        if suspects and fix.time == suspects[-1].time:
            return "repeated"
        if suspects and not (suspects[-1].time < fix.time and _can_travel(suspects[-1], fix)):
            suspects.clear()
        suspects.append(fix)
        if len(suspects) < WITNESSES:
            return "wild"
        if len(self.fixes) < WITNESSES:  # it was the first fixes that were wild
            self.counts.update(accepted=-len(self.fixes), wild=len(self.fixes))
            del self.fixes[:], self._courses[:]
        self.counts.update(accepted=WITNESSES - 1, wild=1 - WITNESSES)
        self.fixes += suspects
        suspects.clear()
        return "accepted"

    def pose(self, time: float, origin: Origin | None = None, heights: bool = False) -> Pose | None:
        """The pose at `time`, or None while there is no fix. A dropout is never filled in.

        Geographic positions are measured from `origin`, or else from the first of them. Their
        heights, too noisy for a boat, are used only with `heights`.
        """
        if not self.fixes:
            return None
        time -= self.clock_offset
        index = max(0, bisect_right(self.fixes, time, key=_time) - 1)
        fix, period = self.fixes[index], self._period(index)
        limit = min(max(STALE_PERIODS * period, STALE_SECONDS[0]), STALE_SECONDS[1])
        age, course, speed = time - fix.time, self._course(index), 0.0
        if age >= 0 and self._is_continuous(index, limit):
            following = self.fixes[index + 1]
            share, speed = age / (following.time - fix.time), _speed(fix, following)
            course += share * turn(course, self._course(index + 1))
            fix = _between(fix, following, share)
        elif self.live and self._is_continuous(index - 1, limit):
            speed = _speed(self.fixes[index - 1], fix)
            fix = self._coast(index, age, period)
        return Pose(
            position=self._position(fix, origin, heights),
            heading=(course if fix.heading is None else fix.heading) % 360,
            pitch=fix.pitch or 0.0,
            roll=fix.roll or 0.0,
            zoom=fix.zoom,
            fov=fix.fov,
            speed=speed if abs(age) <= limit else 0.0,
            age=abs(age),
            stale=abs(age) > limit,
        )

    def path(self, origin: Origin | None = None, points: int = 500) -> list[tuple[float, float]]:
        """The way taken, as about `points` east and north pairs at most."""
        fixes = self.fixes[: -1 : len(self.fixes) // points + 1] + self.fixes[-1:]
        return [place[:2] for fix in fixes if (place := self._position(fix, origin, False))]

    def _period(self, index: int) -> float:
        """The tracker's usual interval about then: some report only as often as they need to."""
        near = self.fixes[max(0, index - 10) : index + 11]
        return median_low([b.time - a.time for a, b in pairwise(near)] or [1.0])

    def _is_continuous(self, index: int, limit: float) -> bool:
        """Does the next fix follow this one with neither a dropout nor a jump?"""
        if not 0 <= index < len(self.fixes) - 1:
            return False
        fix, following = self.fixes[index : index + 2]
        return following.time - fix.time <= limit and _can_travel(fix, following)

    def _coast(self, index: int, age: float, period: float) -> Fix:
        before, last = self.fixes[index - 1 : index + 1]
        seconds = min(age, COAST_PERIODS * period, COAST_SECONDS)
        # Fixes that came in a burst say little about speed.
        ahead = _between(before, last, 1 + seconds / max(last.time - before.time, period))
        return last._replace(lat=ahead.lat, lon=ahead.lon, east=ahead.east, north=ahead.north)

    def _course(self, index: int) -> float:
        """The direction of travel, held while too slow. Until the first move, that move's."""
        fixes, courses = self.fixes, self._courses
        while len(courses) < len(fixes) and (len(courses) <= index or courses[index] is None):
            newest = len(courses)
            fix, course = fixes[newest], courses[-1] if courses else None
            span = 0.5 if fix.lat is None else 2.0  # GPS needs a longer base than local tracking
            before = fixes[max(0, bisect_right(fixes, fix.time - span, hi=newest, key=_time) - 1)]
            if newest and _speed(before, fix) >= STEERAGE_SPEED and _can_travel(before, fix):
                first_move = course is None
                course = math.degrees(math.atan2(*step(before, fix)))
                if first_move:
                    courses[:] = [course] * newest
            courses.append(course)
        return courses[index] or 0.0

    def _position(
        self, fix: Fix, origin: Origin | None, heights: bool
    ) -> tuple[float, float, float] | None:
        if fix.east is not None and fix.north is not None:
            return fix.east, fix.north, fix.up or 0.0
        if fix.lat is None or fix.lon is None or not (origin := origin or origin_of([self])):
            return None
        up = fix.up - origin.height if heights and fix.up is not None else 0.0
        return *origin.to_local(fix.lat, fix.lon), up


def origin_of(tracks: Iterable[Track]) -> Origin | None:
    """An origin for a venue that has none yet: where the first geographic track starts."""
    for track in tracks:
        for fix in track.fixes:
            if fix.lat is not None and fix.lon is not None:
                return Origin(fix.lat, fix.lon)
    return None


def _without_stray_dates(fixes: list[Fix]) -> list[Fix]:
    """Until it has found the satellites, a receiver may stamp a fix or two with any year."""
    if len(fixes) < 3 * WITNESSES:
        return fixes
    first, last = fixes[WITNESSES - 1].time, fixes[-WITNESSES].time
    margin = max(STRAY_SECONDS, last - first)
    return [fix for fix in fixes if first - margin <= fix.time <= last + margin]


def _speed(start: Fix, end: Fix) -> float:
    return math.hypot(*step(start, end)) / (end.time - start.time)


def _can_travel(start: Fix, end: Fix, speed: float = TOP_SPEED) -> bool:
    return math.hypot(*step(start, end)) <= NOISE_METRES + speed * abs(end.time - start.time)


def _between(start: Fix, end: Fix, share: float) -> Fix:
    values: list[float] = []
    for name, a, b in zip(Fix._fields, start, end, strict=True):
        if a is not None and b is not None:
            a += share * (turn(a, b) if name in _ANGLES else b - a)
        values.append(a)  # type: ignore[arg-type]
    return Fix(*values)
