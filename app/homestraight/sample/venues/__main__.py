"""Writes the sample venues' files."""

from __future__ import annotations

from pathlib import Path

from homestraight.director.venue import dump_venue
from homestraight.sample.venues import FOOTBALL, ROWING, attack, race
from homestraight.tracking import write_tracks


def files() -> dict[Path, bytes]:
    made = {}
    for path, venue, tracks in (
        (ROWING, race.venue(), race.tracks()),
        (FOOTBALL, attack.venue(), attack.tracks()),
    ):
        made[path] = dump_venue(venue).encode()
        made[path.with_name(venue.tracks[0].file)] = write_tracks(tracks)
    return made


if __name__ == "__main__":
    for path, content in files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
