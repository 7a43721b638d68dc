"""A viewer's taste in shots, learned from the angles that they pick.

A taste is plain JSON: for each trait a liking from -1 to 1, where a missing trait counts as 0.
"""

from __future__ import annotations

import math

from homestraight.cutting.angles import PROGRAM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from homestraight.cutting.angles import AngleTrack, Shot

TRAITS = ("close", "front", "side", "aerial", "rear")
# "Well in view". A four seen from the side fills this much when it spans a quarter of the frame.
WELL_VISIBLE, WELL_FILL = 0.75, 0.0025

_TRAIT_OF_SIDE = {
    "front": "front",
    "rear": "rear",
    "left": "side",
    "right": "side",
    "top": "aerial",
}
_MEDIUM_FILL = 0.007
_SWAY = 0.35  # how far a full liking moves an appeal
_CLOSE_BY_DEFAULT = 0.1
_KEPT, _STEP = 0.8, 0.5  # two like picks outweigh the default, and three or four an old habit


def appeal(shot: Shot | None, taste: Mapping[str, float]) -> float:
    """About 1 for a competitor well in view, falling to 0 as they shrink or are hidden.

    Taste multiplies this, so it chooses among good shots but never makes a speck a good one.
    """
    if shot is None:
        return 0.0
    traits = _traits(shot)
    liking = sum(_liking(taste, name) * traits[name] for name in TRAITS)
    clear: float = shot.visible * min(1.0, shot.fill / WELL_FILL) ** 0.5
    return clear * (1 + _SWAY * liking + _CLOSE_BY_DEFAULT * traits["close"])


def learn(
    taste: Mapping[str, float] | None,
    track: AngleTrack,
    competitor: str | None,
    angle: str,
    video_s: float,
) -> dict[str, float]:
    """The taste after a pick: it moves towards what set that angle apart from the others on offer.

    With nobody followed, the pick is taken to be for whoever is largest in it.
    """
    likings = {name: _liking(taste or {}, name) for name in TRAITS}
    ids = [each.id for each in track.competitors] if competitor is None else [competitor]
    shown = [(shot, id) for id in ids for shot in [track.shot(id, angle, video_s)] if shot]
    if not shown:
        return likings
    picked, subject = max(shown)
    others = [each.id for each in track.angles if each.id not in (angle, PROGRAM)]
    passed = [_traits(shot) for shot in [track.shot(subject, id, video_s) for id in others] if shot]
    if not passed:  # the only angle that shows them says nothing about taste
        return likings
    chosen = _traits(picked)
    for name in TRAITS:
        contrast = chosen[name] - sum(traits[name] for traits in passed) / len(passed)
        likings[name] = round(_bounded(_KEPT * likings[name] + _STEP * contrast), 3)
    return likings


def words(taste: Mapping[str, float] | None) -> list[str]:
    """The clear likings: "close" or "wide", then one of "front", "side", "aerial" and "rear"."""
    close = _liking(taste or {}, "close")
    liking, side = max((_liking(taste or {}, name), name) for name in TRAITS[1:])
    size = [] if abs(close) < 0.25 else ["close" if close > 0 else "wide"]
    return size + ([side] if liking >= 0.25 else [])


def _traits(shot: Shot) -> dict[str, float]:
    traits = {name: float(name == _TRAIT_OF_SIDE.get(shot.side)) for name in TRAITS}
    traits["close"] = _bounded(math.log(shot.fill / _MEDIUM_FILL) / math.log(4))
    return traits


def _liking(taste: Mapping[str, float], name: str) -> float:
    value = taste.get(name, 0.0)  # from storage, so it may be anything
    return _bounded(value) if isinstance(value, (int, float)) and value == value else 0.0


def _bounded(value: float) -> float:
    return max(-1.0, min(1.0, value))
