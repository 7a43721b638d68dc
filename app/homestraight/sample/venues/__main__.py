"""Writes the sample venues' files."""

from homestraight.director.venue.format import dump_venue
from homestraight.sample.venues import FOOTBALL, ROWING, attack, race
from homestraight.tracking import write_tracks

for path, venue, tracks in (
    (ROWING, race.venue(), race.tracks()),
    (FOOTBALL, attack.venue(), attack.tracks()),
):
    path.write_bytes(dump_venue(venue).encode())
    path.with_name(venue.tracks[0].file).write_bytes(write_tracks(tracks))
