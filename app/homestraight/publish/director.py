"""The files that put the configured venues on the director's page."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from homestraight.config import Config, Table
from homestraight.director.venue import edits
from homestraight.director.venue.bundle import Bundle
from homestraight.director.venue.disk import Folder, open_venue, read_file
from homestraight.director.venue.format import Venue
from homestraight.errors import InputError

INDEX = "director/venues.json"


class Director(Table, frozen=True):
    """The `[director]` table."""

    #: Venue files, or the zip files that the page exports. The page opens the first.
    venues: tuple[str, ...] = ()
    #: Bare recordings, which make one more venue, and the models to offer in it.
    tracks: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    #: For recordings that count frames rather than seconds.
    frame_rate: float | None = None


def venue_files(config: Config) -> dict[str, bytes]:
    """The configured venues and their index, by address in the site."""
    site: dict[str, bytes] = {}
    index: dict[str, dict[str, object]] = {}
    for key, bundle in bundles(config):
        files = bundle.to_files()
        pictures = []
        for picture in filter(None, (rig.picture for rig in bundle.venue.cameras)):
            with suppress(InputError, KeyError, OSError):  # an address rather than a file of ours
                files[picture] = bundle.files[picture]
                pictures.append(picture)
        digest = hashlib.sha256(b"".join(n.encode() + data for n, data in sorted(files.items())))
        folder = f"director/{digest.hexdigest()[:12]}/"
        site |= {folder + name: data for name, data in files.items()}
        index[edits.fresh(key, index)] = {
            "name": bundle.venue.name,
            "folder": folder,
            "files": [name for name in files if name not in pictures],
            "pictures": pictures,
        }
    return site | {INDEX: json.dumps(index).encode()}


def bundles(config: Config) -> Iterator[tuple[str, Bundle]]:
    settings = config.table("director", Director)
    for name in settings.venues:
        yield "/".join(Path(name).parts[-2:]), open_venue(config.folder / name)
    if settings.tracks:
        files: dict[str, bytes] = {}
        for path in (config.folder / name for name in settings.models):
            beside = Folder(path.parent)
            Bundle(Venue(), beside).model(path.name)  # reads what the model needs
            files |= beside
        for path in (config.folder / name for name in settings.tracks):
            files[edits.fresh(path.stem, {Path(n).stem for n in files}) + path.suffix] = read_file(
                path
            )
        empty = Bundle(Venue("Recorded tracks"), {})
        yield "tracks", edits.with_files(empty, files, frame_rate=settings.frame_rate)
