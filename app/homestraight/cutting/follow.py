"""The personal camera: which angle to show so that a viewer sees their own competitor."""

from __future__ import annotations

from homestraight.cutting import taste as tastes
from homestraight.cutting.angles import PROGRAM, UNKNOWN, decode
from homestraight.cutting.switcher import Candidate, Switcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from homestraight.cutting.angles import Angle, AngleTrack

# A shot lasts this long, or at the very least SHORTEST_S if it loses the competitor.
SHOT_S, SHORTEST_S = 6, 3
# How long before a cut the page can know of it, to have the next video rolling.
NOTICE_S = 2
_PICK_S = 10
_MARGIN = 0.08
_LAST_RESORT = 0.01


class Follower:
    """Follows one competitor through a track, which may be replaced as a live one grows.

    Unlike a director, it knows the next seconds: an angle is judged by the whole shot that a cut to
    it would begin, and a moment behind a buoy is no reason to leave. Where no angle shows the
    competitor it returns to the first, and while their tracker is silent it stays where it is.
    """

    def __init__(
        self, track: AngleTrack, competitor: str, taste: Mapping[str, float] | None = None
    ) -> None:
        self.track = track
        self.competitor = competitor
        self.taste = taste or {}
        self._appeals: dict[str, float] = {}
        self._picked: str | None = None
        self._now = 0
        self._plan: list[str] = []  # the angle for each second from `_now` on
        self._restart(0)

    def angle_at(self, video_s: float) -> Angle:
        """Call it as the video plays. Any jump in `video_s` is a seek."""
        second = self.track.second(video_s)
        # One video's clock may be a few frames behind another's: that must not undo a cut.
        if second == self._now - 1 and self._plan:
            second = self._now
        if not self._now <= second <= self._now + len(self._plan):
            self._restart(second)
        self._plan = self._plan[second - self._now :]
        self._now = second
        while len(self._plan) < self._foreseeable(second, NOTICE_S + 1):
            self._plan.append(self._decide(second + len(self._plan)))
        return self._angle(self._plan[0])

    def next_cut(self, video_s: float) -> tuple[float, Angle] | None:
        """The video time and the angle of a cut that is due within `NOTICE_S`."""
        self.angle_at(video_s)
        for ahead, angle in enumerate(self._plan):
            if angle != self._plan[0]:
                return self._now + ahead + self.track.offset_s, self._angle(angle)
        return None

    def pick(self, angle: str, video_s: float) -> dict[str, float]:
        """Holds the viewer's own choice until it loses the competitor. Returns their new taste."""
        self.taste = taste = tastes.learn(self.taste, self.track, self.competitor, angle, video_s)
        self._appeals = {}
        self._picked = angle
        self._restart(self.track.second(video_s))
        return taste

    def _restart(self, second: int) -> None:
        self._now = second
        self._plan = []
        self._switcher = Switcher(_MARGIN, SHOT_S, hold_s=_PICK_S, patience_s=0)
        if self._picked is not None:
            self._switcher.take(self._picked, second)

    def _foreseeable(self, second: int, wanted: int) -> int:
        """How many seconds from this one to go by: near the end of a live track, fewer."""
        return max(1, min(wanted, self.track.seconds - second)) if self.track.live else wanted

    def _decide(self, second: int) -> str:
        track, switcher = self.track, self._switcher
        count = self._foreseeable(second, SHOT_S)
        coming = {
            angle.id: track.codes(self.competitor, angle.id, second, count)
            for angle in track.angles
            if angle.id != PROGRAM
        }
        if not all(codes[0] == UNKNOWN for codes in coming.values()):
            candidates = [self._candidate(id, coming.get(id, [])) for id, _, _ in track.angles]
            kept = [c for c in candidates if c.camera == self._picked and c.score > _LAST_RESORT]
            if switcher.update(second, kept or candidates) != self._picked:
                self._picked = None
        return switcher.current or track.angles[0].id

    def _candidate(self, angle: str, codes: list[str]) -> Candidate:
        known = [code for code in codes if code != UNKNOWN] if codes[:1] != [UNKNOWN] else []
        for code in known:
            if code not in self._appeals:
                self._appeals[code] = tastes.appeal(decode(code), self.taste)
        appeals = [self._appeals[code] for code in known]
        score = sum(appeals) / len(appeals) if any(appeals[:2]) else 0.0
        fleeting = not appeals or UNKNOWN in codes[:SHORTEST_S] or not all(appeals[:SHORTEST_S])
        if angle == self.track.angles[0].id and (fleeting or score < _LAST_RESORT):
            return Candidate(angle, _LAST_RESORT)
        return Candidate(angle, score, stale=fleeting)

    def _angle(self, id: str) -> Angle:
        angles = self.track.angles
        return next((angle for angle in angles if angle.id == id), angles[0])
