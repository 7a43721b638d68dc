"""Venues on disk, for the commands."""

from __future__ import annotations

from pathlib import Path

from homestraight.director.venue.archive import unpack
from homestraight.director.venue.bundle import Bundle, inside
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
    data = read_file(path)
    if path.suffix.lower() == ".zip":
        return Bundle.from_files(unpack(data, str(path)), str(path))
    venue = parse_venue(data, str(path))
    try:
        return Bundle(venue, Folder(path.parent))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
