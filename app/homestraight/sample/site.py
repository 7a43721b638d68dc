"""The sample as a broadcaster's own project would be: feeds, videos and `homestraight.toml`."""

from __future__ import annotations

import shutil
from datetime import UTC, datetime
from pathlib import Path

from homestraight.config import FILE_NAME
from homestraight.sample import games
from homestraight.sample.games_programme import SPORTS
from homestraight.sample.games_sportsml import document

HERE = Path(__file__).parent

SETTINGS = f"""\
# The {games.NAME} are fictional, and so are their athletes.

[site]
name = "{games.NAME}"
media = "media"
today = {datetime.fromtimestamp(games.TODAY, UTC).date()}  # the page's clock stays within this day
director = true

[feeds]
files = ["feeds/"]
attributes = ["gender"]
live = "media/{{sport_slug}}.mp4"
replay = "media/{{sport_slug}}.mp4"

[tv]
channels = [
  {{ id = "one", name = "Meridian One", triplet = [1, 1, 1] }},
  {{ id = "two", name = "Meridian Two", triplet = [1, 1, 2] }},
]
"""


def write_sample(folder: Path) -> Path:
    """Write the project into `folder`, and return the path of its settings."""
    write_feeds(folder / "feeds")
    shutil.copytree(HERE / "clips", folder / "media", dirs_exist_ok=True)
    settings = folder / FILE_NAME
    settings.write_text(SETTINGS, "utf-8")
    return settings


def write_feeds(folder: Path) -> list[Path]:
    """Write only the SportsML, a file for each sport."""
    folder.mkdir(parents=True, exist_ok=True)
    units = games.generate()
    paths = [folder / f"{sport.slug}.xml" for sport in SPORTS]
    for sport, path in zip(SPORTS, paths, strict=True):
        path.write_bytes(document(sport, [unit for unit in units if unit.contest.sport is sport]))
    return paths
