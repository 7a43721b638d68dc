"""Venues on disk, for the commands."""

from __future__ import annotations

from pathlib import Path

from homestraight.director.venue.bundle import VENUE_FILE, Bundle, inside, unpack
from homestraight.director.venue.format import parse_venue
from homestraight.errors import InputError


class Folder(dict[str, bytes]):
    """The files of a folder that have been asked for."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __missing__(self, name: str) -> bytes:
        self[name] = (self.path / inside(name)).read_bytes()
        return self[name]


def open_venue(path: Path) -> Bundle:
    """A venue file, or an exported zip file, with the tracks and models that it names."""
    files: dict[str, bytes] = Folder(path.parent)
    text = read_file(path)
    if path.suffix.lower() == ".zip":
        files = unpack(text, str(path))
        if VENUE_FILE not in files:
            raise InputError(f"{path}: there is no {VENUE_FILE} in it")
        text = files.pop(VENUE_FILE)
    venue = parse_venue(text, str(path))
    try:
        return Bundle(venue, files)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
