"""From trackers' fixes to clean poses, for replay and hub alike."""

from homestraight.tracking.export import write_tracks
from homestraight.tracking.files import read_tracks
from homestraight.tracking.fix import Fix, Pose
from homestraight.tracking.geometry import Origin, field_of_view, turn
from homestraight.tracking.table import FrameRateNeeded
from homestraight.tracking.track import Track, origin_of

__all__ = [
    "Fix",
    "FrameRateNeeded",
    "Origin",
    "Pose",
    "Track",
    "field_of_view",
    "origin_of",
    "read_tracks",
    "turn",
    "write_tracks",
]
