"""Opens venues in the console, and keeps what is changed there: in the browser, or on the hub."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from homestraight.director.console import Console
from homestraight.director.hub_link import Link
from homestraight.director.shots.running import RunningShot, RunningShots
from homestraight.director.shots.saved import SavedShot
from homestraight.director.store import LIVE
from homestraight.director.venue import edits
from homestraight.director.venue.bundle import Bundle
from homestraight.director.venue.format import Rig, Venue
from homestraight.errors import InputError


async def start(console: Console) -> None:
    """Opens the hub's venue, or else the one that was open last, or else the first."""
    store = console.store
    await store.look()
    for key in [LIVE] if console.link else sorted(store.names, key=lambda key: key != store.last):
        with _warning(console):
            await open_venue(console, key)
            break
    if not console.venue.cameras:
        console.screen = "setup"


async def open_venue(console: Console, key: str) -> None:
    store = console.store
    if key == LIVE:
        console.site_venue = await _for_live(console, next(iter(store.published), ""))
    bundle = console.site_venue if key == LIVE else await store.open(key)
    # Each on its own: a broken shot must not cost the others, or hide the hub's venue.
    shots: tuple[SavedShot, ...] = ()
    with _warning(console):
        shots = await store.running(key)
    if key == LIVE and console.link and console.link.venue:
        with _warning(console):
            bundle = Bundle.from_document(console.link.venue)
    running = []
    for saved in shots:
        with _warning(console):
            running.append(RunningShot.from_shot(saved, bundle))
    console.show(key, bundle, RunningShots(running))
    if key == LIVE:
        _offer_venue(console)
    else:
        await store.remember(key)


async def keep(console: Console) -> None:
    """Stores whatever has changed."""
    key, bundle, asked = console.key, console.bench.bundle, console.shots.summary
    has_changed, console.kept_bundle = bundle is not console.kept_bundle, bundle
    shots = (
        [shot.to_shot() for shot in console.shots.running] if asked != console.kept_shots else None
    )
    console.kept_shots = asked
    try:
        if has_changed and console.live:
            console.live.set_venue(bundle.to_document())
        elif has_changed:
            await console.store.keep(key, bundle)
            await console.store.remember(key)
        if shots is not None:
            await console.store.keep_running(key, shots)
    except InputError as error:
        console.notices.warn(f"Your change works here but was not saved: {error}")


async def keep_video(console: Console, rig: Rig, files: Mapping[str, object]) -> None:
    for name, video in files.items():
        if isinstance(video, bytes):
            raise InputError(f"{name}: not a video")
        await console.store.keep_video(console.key, replace(rig, picture=name), video)
        console.bench.change(rig, picture=name)


async def discard(console: Console) -> None:
    """Forgets this browser's copy of the venue, which brings the published one back if any."""
    await console.store.discard(console.key)
    console.dialog = ""
    if keys := sorted(console.store.names, key=lambda key: key != console.key):
        await open_venue(console, keys[0])
    else:
        console.show(console.store.new_key(), Bundle(Venue("New venue"), {}))


async def start_live_from(console: Console, key: str) -> None:
    console.bench.history.push(await _for_live(console, key))
    console.bench.plan.fitted = False


def link_to_hub(console: Console) -> Link:
    """Gives the console a link, whose venue it shares with the hub's other consoles."""

    def hear(what: str) -> None:
        console.desk.hear()
        with _warning(console):
            if what == "notice":
                console.notices.tell(link.notice)
            elif what == "venue" and console.live:
                earlier = console.bench.bundle
                theirs = link.venue and Bundle.from_document(link.venue, earlier)
                # Undoing our own edits would now undo the other console's too.
                console.bench.history.restart(theirs or console.site_venue)
                console.kept_bundle = console.bench.bundle
                console.settle()
            if what in ("connection", "venue"):
                _offer_venue(console)

    link = console.link = Link(hear)
    return link


@contextmanager
def _warning(console: Console) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        console.notices.warn(str(error))


def _offer_venue(console: Console) -> None:
    """A hub that has no venue gets ours, so that the race is stored with one."""
    if (link := console.live) and link.connected and link.venue is None:
        link.set_venue(console.bench.bundle.to_document())


async def _for_live(console: Console, key: str) -> Bundle:
    """That venue without its recordings, or an empty one."""
    if key not in console.store.names:
        return Bundle(Venue("Live"), {})
    return edits.for_live(await console.store.open(key))
