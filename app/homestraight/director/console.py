"""Everything that the director's page shows, and the changes that reach across its parts."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from homestraight.director import arranging
from homestraight.director.analysis import Analysis
from homestraight.director.asking import Ask, Asks
from homestraight.director.bundle import Bundle
from homestraight.director.desk import Desk, Rehearsal
from homestraight.director.editor import Editor
from homestraight.director.gestures import Point
from homestraight.director.link import Link
from homestraight.director.plan import Plan, Way
from homestraight.director.replay import Replay
from homestraight.director.shelf import LIVE, Host, Shelf
from homestraight.director.staging import Stage, Tracks, origin_for, span, stage
from homestraight.director.venue import Rig, Venue
from homestraight.director.workbench import Workbench, markers
from homestraight.errors import InputError
from homestraight.shots.patterns import from_view, pattern
from homestraight.shots.scene import Camera

_NOTICES, _NOTICE_S = 3, 8.0
_WAY_POINTS = 1500


@dataclass(frozen=True)
class Notice:
    """A fault stays until it is dismissed. Other news goes by itself."""

    text: str
    fault: bool
    since: float
    undo: Callable[[], object] | None = None


class Console:
    """`key` says what is open: a venue on the shelf, or the hub's live one.

    `link` is there only on a page that a hub serves.
    """

    #: The colour of "any boat", and of a track that nothing uses.
    ANYONE = "#aab4c0"

    def __init__(
        self,
        host: Host,
        analysis: Analysis,
        on_hub: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.analysis, self.clock = analysis, clock
        self.link = Link(self._hear) if on_hub else None
        self.notices: list[Notice] = []
        self.shelf = Shelf(host, self.warn)
        self.replay, self.editor = Replay(), Editor()
        self.screen: Literal["direct", "setup"] = "direct"
        self.panel = "objects"
        self.dialog: Literal["", "help", "units", "discard"] = ""
        #: Dropped recordings that count frames, until the director has given their rate.
        self.unmeasured: dict[str, bytes] = {}
        #: The camera and object whose renders are wanted; None leaves the choice to `examined`.
        self.examining: tuple[str | None, str | None] = None, None
        self.frame_rate = 25.0
        self.obs_pictures = self.learning = True
        self.dead_feeds: set[str] = set()
        self._ticked = clock()
        self._staged: tuple[Bundle, Stage] | None = None
        self.desk = Desk(Rehearsal())
        self.show(self.shelf.new_key(), Bundle(Venue("New venue"), {}))

    @property
    def venue(self) -> Venue:
        return self.bench.venue

    @property
    def live(self) -> Link | None:
        return self.link if self.key == LIVE else None

    @property
    def tracks(self) -> Tracks:
        return self.live.tracks if self.live else self.bench.bundle.tracks

    @property
    def stage(self) -> Stage:
        """The scene at the last `tick`, as the venue is now."""
        bundle, now = self.bench.bundle, self._live_time if self.live else self.replay.time
        if self._staged is None or self._staged[0] is not bundle or self._staged[1].time != now:
            self._staged = bundle, stage(bundle.venue, self.tracks, now, bundle.model)
        return self._staged[1]

    def tick(self) -> None:
        now = self.clock()
        self.replay.advance(now - self._ticked)
        self._ticked = now
        self._live_time = self.link.now() if self.link else 0.0
        self.notices = [each for each in self.notices if each.fault or now < each.since + _NOTICE_S]

    def warn(self, text: str) -> bool:
        """Returns whether it is news."""
        is_news = all(notice.text != text for notice in self.notices)
        self.tell(text, fault=True)
        return is_news

    def tell(
        self, text: str, fault: bool = False, undo: Callable[[], object] | None = None
    ) -> None:
        others = [notice for notice in self.notices if notice.text != text]
        self.notices = [*others, Notice(text, fault, self.clock(), undo)][-_NOTICES:]

    async def start(self) -> None:
        """Opens the hub's venue, or else the one that was open last, or else the first."""
        await self.shelf.look()
        if self.link:
            await self.open(LIVE)
            return
        names = self.shelf.names
        for key in sorted(names, key=lambda key: key != self.shelf.last):
            try:
                await self.open(key)
                return
            except InputError as error:
                self.warn(str(error))
        self.screen = "setup"

    async def open(self, key: str) -> None:
        bundle = await (self._live_venue() if key == LIVE else self.shelf.open(key))
        running = []
        try:
            running = [Ask.from_shot(shot, bundle) for shot in await self.shelf.running(key)]
        except InputError as error:
            self.warn(str(error))
        self.show(key, bundle, Asks(running))
        if key != LIVE:
            await self.shelf.remember(key)

    def show(self, key: str, bundle: Bundle, asks: Asks | None = None) -> None:
        self.desk.set_mode("manual")  # never leave the hub waiting for our automatic cuts
        self.key, self.bench, self.asks = key, Workbench(bundle), asks or Asks()
        self.desk, self._staged = Desk(self.live or Rehearsal()), None
        self.replay.cover(*span(bundle.tracks))
        self.replay.seek(self.replay.start)
        self._kept_bundle: Bundle | None = bundle
        self._settled = bundle
        self._ways: tuple[object, dict[str, Way]] = None, {}
        self.tick()
        self._offer_shots()
        self._kept_asks = self._asked()

    def create(self, bundle: Bundle) -> None:
        self.show(self.shelf.new_key(), bundle)
        self.screen, self._kept_bundle = "setup", None

    async def discard(self) -> None:
        """Forgets this browser's copy of the venue, which brings the published one back if any."""
        await self.shelf.discard(self.key)
        self.dialog = ""
        if keys := sorted(self.shelf.names, key=lambda key: key != self.key):
            await self.open(keys[0])
        else:
            self.show(self.shelf.new_key(), Bundle(Venue("New venue"), {}))

    async def start_live_from(self, key: str) -> None:
        bundle = (
            await self.shelf.open(key) if key in self.shelf.names else Bundle(Venue("Live"), {})
        )
        self.bench.history.push(_without_recordings(bundle))
        self.asks = Asks()

    def settle(self) -> None:
        """Brings the rest into line with the set-up, after anything that may have changed it."""
        if self.live and self.venue.origin is None and self.venue.objects:
            used = arranging.tracks_in_use(self.venue) & self.tracks.keys()
            if (venue := arranging.anchored(self.venue, {n: self.tracks[n] for n in used})).origin:
                self.bench.history.now = self.bench.bundle.changed(venue)
        before, bundle = self._settled, self.bench.bundle
        if before is not bundle:
            self._settled = bundle
            self.replay.cover(*span(bundle.tracks))
            for ask in self.asks.running:
                ask.recast(before.stage(0).scene, self.stage.scene)
            if not (before.venue.competitors and self.asks.running):
                self._offer_shots()

    async def keep(self) -> None:
        """Stores whatever has changed."""
        key, bundle, asked = self.key, self.bench.bundle, self._asked()
        changed_venue, self._kept_bundle = bundle is not self._kept_bundle, bundle
        changed_asks, self._kept_asks = asked != self._kept_asks, asked
        shots = [ask.to_shot() for ask in self.asks.running] if changed_asks else None
        try:
            if changed_venue and self.live:
                self.live.set_venue(bundle.to_document())
            elif changed_venue:
                await self.shelf.keep(key, bundle)
                await self.shelf.remember(key)
            if shots is not None:
                await self.shelf.keep_running(key, shots)
        except InputError as error:
            self.warn(f"Your change works here but was not saved: {error}")

    def take(self) -> None:
        pupil = self.asks.active if self.learning and not self.analysis.paused else None
        self.desk.take(self.venue, self.stage, pupil, self.clock())

    def consider(self) -> None:
        if not self.analysis.paused:
            self.desk.consider(self.venue, self.stage, self.asks.active, self.clock())

    async def use_view(self, rig: Rig) -> None:
        """Makes a camera's present picture the example, with the competitors in it."""
        if self.analysis.analyser is None:
            raise InputError(self.analysis.paused)
        scene = replace(self.stage.scene, cameras=(self.stage.cameras[rig.id],))
        cast = {rig.mount, *(item.id for item in self.venue.competitors)}
        scene = replace(scene, objects=tuple(item for item in scene.objects if item.id in cast))
        try:
            query = from_view(scene, rig.id, await self.analysis.analyser.measure(scene))
        except InputError as error:
            raise InputError(f"{rig.label} shows no competitor just now.") from error
        self.asks.add(Ask(f"Like {rig.label}", query))

    @property
    def subject(self) -> str:
        """Whom a new shot is of: the same competitor as the present one."""
        competitors = [item.id for item in self.venue.competitors]
        if not competitors:
            raise InputError("The venue has no competitor yet.")
        present = self.asks.active and self.asks.active.subject
        return present if present and present in competitors else competitors[0]

    def add_example(self, ask: Ask) -> None:
        ask.change(example=pattern("side", self.stage.scene, self.subject).example)

    def stop(self, ask: Ask) -> None:
        self.asks.close(ask)
        self.tell(f"Stopped {ask.name}.", undo=partial(self.asks.add, ask))

    async def save_shot(self, ask: Ask) -> None:
        await self.shelf.save_shots([ask.to_shot(self.bench.bundle.files)])
        self.tell(f"Saved {ask.name}.")

    async def delete_shot(self, key: str) -> None:
        shot = self.shelf.shots[key]
        await self.shelf.delete_shot(key)
        self.tell(f"Deleted {shot.name}.", undo=partial(self.shelf.save_shots, [shot]))

    def aim(self, rig: Rig, wanted: Camera) -> None:
        now = self.stage.cameras[rig.id]
        pan, tilt = rig.pan + wanted.pan - now.pan, rig.tilt + wanted.tilt - now.tilt
        self.bench.aim(rig, pan, tilt, wanted.fov[0])

    async def set_video(self, rig: Rig, files: Mapping[str, object]) -> None:
        for name, video in files.items():
            if isinstance(video, bytes):
                raise InputError(f"{name}: not a video")
            await self.shelf.keep_video(self.key, replace(rig, picture=name), video)
            self.bench.change(rig, picture=name)

    def feed(self, rig: Rig) -> str | None:
        """A name for the real picture that stands in for a camera's recreation, if there is one."""
        return (
            f"{self.key} {rig.id} {rig.picture}" if rig.picture else self.scene_feed(rig.scene_name)
        )

    def scene_feed(self, scene: str) -> str | None:
        is_there = (
            self.live and self.live.mixer.status == "connected" and scene in self.live.mixer.scenes
        )
        return f"obs {scene}" if is_there and self.obs_pictures else None

    def ways(self) -> dict[str, Way]:
        """The tracks as the plan draws them. Live ones grow, so they are redone now and then."""
        tracks, origin = self.tracks, origin_for(self.venue, self.tracks)
        inputs = list(tracks.values()), origin, self.live and self.clock() // 5
        if inputs != self._ways[0]:
            points = max(_WAY_POINTS // max(len(tracks), 1), 20)
            self._ways = inputs, {n: Way(track.path(origin, points)) for n, track in tracks.items()}
        return self._ways[1]

    def size_plan(self, size: Point) -> Plan:
        plan = self.bench.plan
        plan.size = size
        if not plan.fitted:
            places = [place for way in self.ways().values() for place in way.places]
            marks = markers(self.venue, self.stage)
            plan.fit(places + [place for place, _ in marks.values()])
        return plan

    @property
    def examined(self) -> tuple[str, str] | None:
        """The camera and object in the renders panel: by default, preview and its main subject."""
        scene, ask, preview = self.stage.scene, self.asks.active, self.desk.on_preview(self.venue)
        entries = ask.entries if ask else {}
        cameras, objects = [c.id for c in scene.cameras], [o.id or "" for o in scene.objects]
        wanted = [self.examining[0], preview and preview.id, *entries, *cameras]
        camera = next((id for id in wanted if id in cameras), None)
        if not isinstance(camera, str) or not objects:
            return None
        subjects = [self.examining[1], *(entries[camera].matches if camera in entries else ())]
        return camera, next((id for id in subjects if id and id in objects), objects[0])

    def _asked(self) -> list[object]:
        return [(ask.name, ask.query, ask.feedback.takes) for ask in self.asks.running]

    def _offer_shots(self) -> None:
        if (competitors := self.venue.competitors) and not self.asks.running:
            for name in ("side", "duel")[: len(competitors)]:
                self.asks.add_pattern(name, self.stage.scene, competitors[0].id)
            self.asks.active = self.asks.running[0]

    async def _live_venue(self) -> Bundle:
        """The hub's, or until it has one, the site's first."""
        first = next(iter(self.shelf.published), None)
        own = await self.shelf.open(first) if first else Bundle(Venue("Live"), {})
        if self.link and self.link.venue:
            return Bundle.from_document(self.link.venue)
        return _without_recordings(own)

    def _hear(self, what: str) -> None:
        if what == "notice" and self.link:
            self.tell(self.link.notice)
        elif what == "venue" and self.live and self.live.venue:
            try:
                bundle = Bundle.from_document(self.live.venue, self.bench.bundle)
            except InputError as error:
                self.warn(str(error))
                return
            # Undoing our own edits would now undo the other console's too.
            self.bench.history.restart(bundle)
            self._kept_bundle = bundle
            self.settle()


def _without_recordings(bundle: Bundle) -> Bundle:
    files = {name: data for name, data in bundle.files.items() if not arranging.is_track_file(name)}
    return Bundle(replace(arranging.anchored(bundle.venue, bundle.tracks), tracks=()), files)
