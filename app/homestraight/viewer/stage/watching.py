"""What is on the stage, and logging it as it is watched."""

from __future__ import annotations

import time

from homestraight.catalogue.event import FINISHED, LIVE
from homestraight.catalogue.timetable import HOUR
from homestraight.recommend.history.log import Entry, sample_offer
from homestraight.viewer.stage.viewing import Viewing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from homestraight.catalogue.event import Event, Video
    from homestraight.viewer.app import App

# The stage shows a poster (IDLE, CHOSEN, FAILED, ENDED, ASLEEP) or a picture (VIDEO, BROADCAST).
IDLE, CHOSEN, FAILED, ENDED, ASLEEP = "idle", "chosen", "video_failed", "ended", "asleep"
VIDEO, BROADCAST = "video", "broadcast"

SAVE_S = 3
ATTENTION_S = 4 * HOUR  # with no key or touch for so long, nobody is there
TUNING_S = 120
SKIP_S = 10


class Watching:
    def __init__(self, app: App) -> None:
        self._app = app
        self.state = BROADCAST if app.tuner.present else IDLE
        self.viewing: Viewing | None = None
        self.is_replay = False
        self.early: list[dict[str, Any]] = []  # what the page played before Python was ready
        self._event: Event | None = None
        self._video: Video | None = None
        self._offered: list[Event] = []
        self._saved = (0.0, False)  # when, and whether the view counted then
        self._stirred = time.time()
        self._resume_at = 0.0
        self._logging = True

    @property
    def event(self) -> Event | None:
        """In its latest version; one that has left the catalogue plays on."""
        return self._event and (self._app.library.get(self._event.id) or self._event)

    def do_play(self, event_id: str) -> None:
        app, event = self._app, self._app.library.get(event_id)
        if not event:
            return
        app.sequence.stop()
        if self.state == VIDEO and self.viewing and self.viewing.entry.event.id == event_id:
            app.player.play()
        else:
            self.play(event)
        app.navigation.show_stage()

    def play(self, event: Event, chosen: bool = True) -> None:
        """Play it from where it was left, or show why that cannot be done."""
        app, offer = self._app, self._app.listing.offer
        when = app.phase(event)
        on_air = when == LIVE and app.tuner.present
        channel = app.tuner.channel_of(event, app.clock.now()) if on_air else None
        video = {LIVE: event.live, FINISHED: event.replay}.get(when)
        if not offer.is_cleared(event) or not (channel or video):
            self.show(CHOSEN, event)
        elif channel and app.tuner.tune(channel):
            self.show(BROADCAST, event)
            self._begin(None, live=True, chosen=chosen)
        elif video:
            self.show(VIDEO, event)
            self._begin(video, live=when == LIVE, chosen=chosen)
            begun = offer.progress.begun.get(event.id) if when == FINISHED else None
            self._resume_at = begun.resume_at if begun else 0.0
            app.player.load(video.url, video.in_s if when == FINISHED else None)
            app.angles.offer(event)
        else:
            self.show(FAILED, event)

    def show(self, state: str, event: Event | None) -> None:
        app = self._app
        self._close()
        self.early, self._resume_at = [], 0.0
        if self.state == VIDEO and state != VIDEO:
            app.player.stop()
        if state == VIDEO:
            app.tuner.release()
        elif state == BROADCAST:
            app.tuner.resume()
        self.state, self._event = state, event
        self.is_replay = state == VIDEO and bool(event and app.phase(event) == FINISHED)
        app.angles.offer(None)
        app.navigation.stage_changed()

    def do_stop(self, _: str = "") -> None:
        self._app.sequence.stop()
        self.show(BROADCAST if self._app.tuner.present else IDLE, None)

    def do_pause(self, _: str = "") -> None:
        if self.state == VIDEO:
            (self._app.player.play if self._app.player.paused else self._app.player.pause)()

    def do_skip(self, direction: str) -> None:
        """Back (-1), forward (1) or to the beginning (0)."""
        if self.state == VIDEO and self.viewing:
            position = (
                max(0.0, self.viewing.position + int(direction) * SKIP_S) if int(direction) else 0.0
            )
            self.viewing.position = position
            self._app.player.seek(self.viewing.media_time(position))

    def begin_afresh(self) -> None:
        """What plays on is a new view, for whoever's profile is open by then."""
        if self.viewing:
            live = self.viewing.entry.live
            self._close()
            self._begin(self._video, live=live, chosen=False)

    def check_still_logged(self) -> None:
        """Once this view has been erased, here or in another tab, the rest is not logged."""
        profile = self._app.household.profile
        if self.viewing and self._saved[0] and not profile.has(self.viewing.entry):
            self.stop_logging()

    def stop_logging(self) -> None:
        self._logging = False

    def on_stir(self, _: Any = None) -> None:
        self._stirred = time.time()
        if self.viewing:
            self.viewing.entry.present = True

    on_key = on_do = on_stir

    def on_opener(self, message: dict[str, Any]) -> None:
        self.state, self.early = VIDEO, [message]
        self.catch_up()

    def catch_up(self) -> None:
        """Count what was watched before Python started, once its event and the offer are known."""
        if self.early:
            self._app.steps.run_after("opener", self._replay_early())

    def _replay_early(self) -> Iterator[Any]:
        app = self._app
        yield app.listing.drawn
        event = app.library.get(self.early[0]["id"]) if self.early else None
        if event and not self.viewing:
            self._event, self.is_replay = event, True
            self._begin(event.replay, live=False, chosen=True)
            app.angles.offer(event)
            while len(self.early) > 1:
                self._observe(self.early.pop(1))
                yield
            self.early = []
            app.navigation.stage_changed()

    def on_player(self, message: dict[str, Any]) -> None:
        if self.early:
            self.early.append(message)
        else:
            self._observe(message)

    def on_channel(self, message: dict[str, Any]) -> None:
        app, before = self._app, self._app.tuner.channel
        app.tuner.read_channel()
        if message.get("failed") and self.state == BROADCAST:
            app.notices.show("done", "tune_failed", seconds=8)
        if app.tuner.channel is not before:
            self.on_stir()
        self._follow_broadcast()
        app.screen.redraw("details")

    def on_second(self, _: Any) -> None:
        app, event = self._app, self.event
        absent = time.time() - self._stirred > ATTENTION_S
        if self.state == BROADCAST:
            self._follow_broadcast()
            if self.viewing and not absent:
                now = app.clock.now()
                self._measure("timeupdate", {"time": now, "live": True}, now)
        elif self.state == VIDEO and absent and not app.player.paused:
            self.show(ASLEEP, event)
        elif self.state == CHOSEN and event and not absent and self._has_started(event):
            self.play(event)  # the viewer has been waiting for it

    def on_leave(self, _: Any) -> None:
        if self.viewing:
            self.viewing.entry.closed = True
            self._save()
            self.viewing.entry.closed = False

    def on_visibility(self, _: Any) -> None:
        self._save()

    def _has_started(self, event: Event) -> bool:
        app, offer = self._app, self._app.listing.offer
        on_air = app.tuner.present and app.tuner.channel_of(event, app.clock.now())
        return bool(event.live or on_air) and app.phase(event) == LIVE and offer.is_cleared(event)

    def _follow_broadcast(self) -> None:
        app = self._app
        if self.state == BROADCAST and app.listing.line_up:
            live = [event for event in app.listing.offer.aired if app.phase(event) == LIVE]
            event = app.tuner.event_on_air(live, app.clock.now())
            if (event and event.id) != (self.viewing and self.viewing.entry.event.id):
                self.show(BROADCAST, event)
                if event:
                    # The next programme on a channel is autoplay: only tuning in is a choice.
                    self._begin(None, live=True, chosen=time.time() - self._stirred < TUNING_S)

    def _observe(self, message: dict[str, Any]) -> None:
        app, what, state = self._app, message["event"], message["state"]
        if message["token"] != app.player.token or self.state != VIDEO:
            return
        if what == "error":
            self.show(FAILED, self.event)
            return
        if what == "tracks":
            app.player.tracks = state
        else:
            app.player.state = state
            self._measure(what, state, app.clock.at(message["at"]))
            app.angles.advance()
        if what in ("tracks", "pause", "playing"):
            app.screen.redraw("details")
        viewing = self.viewing
        if viewing and self._resume_at and viewing.length and state.get("seekable", (0, 0))[1]:
            app.player.seek(viewing.media_time(self._resume_at * viewing.length))
            self._resume_at = 0.0
        if what == "ended" or (viewing and viewing.past_the_end) or app.sequence.moment_is_over():
            app.sequence.go_on()

    def _measure(self, what: str, state: dict[str, Any], at: float) -> None:
        viewing, event = self.viewing, self.event
        if viewing and event:
            viewing.observe(what, state, at, event, self._app.phase(event) == LIVE)
            saved_at, counted = self._saved
            newly_counts = viewing.entry.counts and not counted
            if what == "pause" or newly_counts or abs(time.time() - saved_at) >= SAVE_S:
                self._save()
            if viewing.entry.counts and (newly_counts or what == "pause"):
                self._app.listing.refresh()

    def _begin(self, video: Video | None, *, live: bool, chosen: bool) -> None:
        app, event = self._app, self.event
        assert event
        seed = int(app.random() * 2**30)
        entry = Entry(f"{int(app.clock.real()):x}{seed:08x}", app.clock.real(), event)
        entry.live, entry.present = live, chosen
        self.viewing, self._video, self._saved = Viewing(entry, video), video, (0.0, False)
        self._offered, self._logging = self._sample_offer(seed), True

    def _sample_offer(self, seed: int) -> list[Event]:
        line_up = self._app.listing.line_up
        on_offer = line_up.offer.events if line_up else {LIVE: [], FINISHED: []}
        return sample_offer(on_offer[LIVE] + on_offer[FINISHED], seed)

    def _save(self) -> None:
        profile = self._app.household.profile
        entry = self.viewing.entry if self.viewing and self._logging else None
        if entry and entry.seconds and entry.present and not profile.settings.get("paused", False):
            self._offered = self._offered or self._sample_offer(int(entry.at))
            entry.until = max(self._app.clock.real(), entry.until + 0.001)
            profile.save(entry, self._offered)
            self._saved = (time.time(), entry.counts)

    def _close(self) -> None:
        if self.viewing and (event := self.event):
            self.viewing.update_entry(self._app.phase(event) == LIVE)
            self.viewing.entry.closed = True
            self._save()
            if self.viewing.entry.seconds:
                self._app.listing.refresh()
            self.viewing = None
