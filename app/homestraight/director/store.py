"""Where venues and shots are kept: on the site, on the hub, and in this browser."""

from __future__ import annotations

import asyncio
import json
import uuid
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol
from urllib.parse import quote

from homestraight.director.shots.saved import SavedShot, dump_shots, parse_shots
from homestraight.director.venue.bundle import VENUE_FILE, Bundle
from homestraight.director.venue.format import Rig, TrackFile, Venue, dump_venue, parse_venue
from homestraight.errors import InputError

LIVE = "live"
_RACE_FILE = "race.csv"


class Host(Protocol):
    """What the browser does for us. Each raises InputError when it cannot."""

    async def fetch(self, address: str) -> bytes: ...

    async def read(self, prefix: str) -> dict[str, bytes]:
        """The stored values whose keys start so, by the rest of their keys."""

    async def write(self, values: Mapping[str, Any], erase: Iterable[str] = ()) -> None:
        """Erases the keys that start with any of `erase`, and stores `values`: all, or nothing.

        A value of None erases its key.
        """

    def download(self, name: str, data: bytes) -> None: ...


def path(*parts: str) -> str:
    """A key in the store, or with an empty last part, the start of many."""
    return "\t".join(parts)


class Store:
    """A venue's key is `site:…`, `race:…` or `own:…`.

    Editing one from the site or the hub makes a whole copy in this browser under the same key, so
    that it stays as it was whatever is published later.
    """

    def __init__(self, host: Host, warn: Callable[[str], object]) -> None:
        self.host, self._warn = host, warn
        self.published: dict[str, dict[str, Any]] = {}
        self.races: dict[str, dict[str, Any]] = {}
        self.kept: dict[str, str] = {}
        self.shots: dict[str, SavedShot] = {}
        self.last: str | None = None
        self._stored_files: dict[str, Mapping[str, bytes]] = {}  # the venue file among them
        self._unstored_shots: set[str] = set()

    @property
    def names(self) -> dict[str, str]:
        return {
            key: each["name"] for key, each in (self.published | self.races).items()
        } | self.kept

    async def look(self) -> None:
        try:
            index = json.loads(await self.host.fetch("director/venues.json"))
            self.published = {f"site:{key}": entry for key, entry in index.items()}
        except ValueError as error:
            self._warn(f"The site's venues could not be listed: {error}")
        try:
            self.kept = {k: v.decode() for k, v in (await self.host.read(path("name", ""))).items()}
            self.last = (await self.host.read("last")).get("", b"").decode()
            for key, text in (await self.host.read(path("shot", ""))).items():
                try:
                    self.shots[key] = parse_shots(text, "A saved shot")[0]
                except InputError as error:
                    self._warn(f"{error}. It has been left as it is.")
        except InputError as error:
            self._warn(f"Set-ups and shots will not be kept: {error}")

    async def list_races(self) -> None:
        with suppress(ValueError):  # the link's own lamp says that the hub is away
            races = json.loads(await self.host.fetch("races"))
            self.races = {f"race:{race['id']}": race for race in races if race["fixes"]}

    async def open(self, key: str) -> Bundle:
        if key in self.kept:
            files = await self.host.read(path("venue", key, ""))
            self._stored_files = {key: dict(files)}
            venue = parse_venue(files.pop(VENUE_FILE, b""), self.kept[key])
            return Bundle(venue, files)
        if key in self.races:
            return await self._open_race(self.races[key])
        folder, names = self.published[key]["folder"], self.published[key]["files"]
        contents = await asyncio.gather(*(self.host.fetch(folder + quote(name)) for name in names))
        files = dict(zip(names, contents, strict=True))
        return Bundle(parse_venue(files.pop(VENUE_FILE), folder + VENUE_FILE), files)

    async def _open_race(self, race: dict[str, Any]) -> Bundle:
        document = json.loads(await self.host.fetch(f"races/{race['id']}.json"))
        fixes = await self.host.fetch(f"races/{race['id']}.csv")
        bundle = Bundle.from_document(document) if document else Bundle(Venue(), {})
        venue = replace(bundle.venue, name=race["name"], tracks=(TrackFile(_RACE_FILE),))
        return bundle.changed(venue, {_RACE_FILE: fixes})

    def new_key(self) -> str:
        return f"own:{uuid.uuid4().hex}"

    async def keep(self, key: str, bundle: Bundle) -> None:
        """Only the files that have changed are written again, unless another tab has been here."""
        found = await self.host.read(path("venue", key, VENUE_FILE))
        stored = self._stored_files.get(key, {})
        if found.get("") != stored.get(VENUE_FILE):
            stored = {}
        files: dict[str, bytes | None] = dict.fromkeys(stored.keys() - bundle.files.keys())
        files |= {name: data for name, data in bundle.files.items() if stored.get(name) != data}
        text = files[VENUE_FILE] = dump_venue(bundle.venue).encode()
        values = {path("venue", key, name): data for name, data in files.items()}
        self.kept[key] = bundle.venue.name
        await self.host.write(values | {path("name", key): bundle.venue.name.encode()})
        self._stored_files = {key: {**bundle.files, VENUE_FILE: text}}

    async def discard(self, key: str) -> None:
        folders = [path(kind, key, "") for kind in ("venue", "video", "running")]
        await self.host.write({path("name", key): None}, erase=folders)
        self.kept.pop(key, None)
        self._stored_files.clear()

    def video_key(self, key: str, rig: Rig) -> str:
        return path("video", key, rig.id, rig.picture or "", "")

    async def keep_video(self, key: str, rig: Rig, video: object) -> None:
        await self.host.write({self.video_key(key, rig): video}, [path("video", key, rig.id, "")])

    def picture_address(self, key: str, rig: Rig) -> str:
        """A published venue's pictures may be files beside it."""
        picture = rig.picture or ""
        is_beside = key in self.published and picture in self.published[key].get("pictures", ())
        return self.published[key]["folder"] + quote(picture) if is_beside else picture

    async def remember(self, key: str) -> None:
        self.last = key
        with suppress(InputError):  # `look` has said so already
            await self.host.write({"last": key.encode()})

    async def running(self, key: str) -> tuple[SavedShot, ...]:
        try:
            stored = await self.host.read(path("running", key, ""))
        except InputError:
            return ()
        return parse_shots(stored["shots"], "The running shots") if stored else ()

    async def keep_running(self, key: str, shots: Iterable[SavedShot]) -> None:
        await self.host.write({path("running", key, "shots"): dump_shots(shots).encode()})

    async def save_shots(self, shots: Iterable[SavedShot]) -> None:
        """Each has a key of its own, so that two tabs never overwrite each other's."""
        known = list(self.shots.values())
        fresh = {uuid.uuid4().hex: shot for shot in shots if shot not in known}
        self.shots |= fresh  # even if the browser refuses, they can still be exported
        self._unstored_shots |= fresh.keys()
        keys = self._unstored_shots & self.shots.keys()
        await self.host.write({path("shot", k): dump_shots([self.shots[k]]).encode() for k in keys})
        self._unstored_shots -= keys

    async def delete_shot(self, key: str) -> None:
        await self.host.write({path("shot", key): None})
        del self.shots[key]
