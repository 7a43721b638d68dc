"""What a tracker reports, and what we make of it. Seconds, metres and degrees throughout."""

from __future__ import annotations

from typing import NamedTuple

from homestraight.errors import InputError


class Fix(NamedTuple):
    """One report. It has a WGS 84 position, a local one, or (from a compass) neither.

    A camera head's pan and tilt are `heading` and `pitch`. `zoom` is in the lens's own units, and
    `fov` is the horizontal field of view.
    """

    time: float
    lat: float | None = None
    lon: float | None = None
    east: float | None = None
    north: float | None = None
    up: float | None = None
    heading: float | None = None
    pitch: float | None = None
    roll: float | None = None
    zoom: float | None = None
    fov: float | None = None

    def checked(self) -> Fix:
        """This fix, unless no tracker could have meant it."""
        for index, value in enumerate(self):
            if value is not None and not RANGES[index][0] <= value <= RANGES[index][1]:  # or is NaN
                name, (least, most) = self._fields[index], RANGES[index]
                raise InputError(f"{name} {value:g} is not between {least:g} and {most:g}")
        if (self.lat is None) != (self.lon is None) or (self.east is None) != (self.north is None):
            raise InputError("half of the position is missing")
        if self.lat is not None and self.east is not None:
            raise InputError("a position is either lat and lon, or east and north")
        if self.count(None) == len(self) - 1:
            raise InputError("neither a position nor an angle")
        return self


RANGES = (
    (-1e10, 1e10),  # time
    (-90, 90),  # lat
    (-180, 180),  # lon
    *[(-1e8, 1e8)] * 3,  # east, north, up
    *[(-1e6, 1e6)] * 3,  # heading, pitch, roll
    (-1e9, 1e9),  # zoom
    (0.1, 160),  # fov
)


class Pose(NamedTuple):
    """Where a tracked thing is at one moment, and how far to trust that."""

    position: tuple[float, float, float] | None  # east, north, up
    heading: float  # clockwise from north, 0 to 360
    pitch: float
    roll: float
    zoom: float | None
    fov: float | None
    speed: float
    age: float  # since the fix that this rests on
    stale: bool
