"""What `build` and `serve` share: from feeds and settings to a folder."""

from __future__ import annotations

import dataclasses
import datetime as dt
from collections.abc import Sequence
from pathlib import Path

import click

from homestraight.config import Config
from homestraight.errors import InputError
from homestraight.feeds import FeedReader, FeedSettings, feed_paths
from homestraight.publish.folder import write_folder
from homestraight.publish.site import site_files


class Publisher:
    """Publishes the same feeds again and again, reading only the files that changed."""

    def __init__(self, config: Config, files: Sequence[Path], clock: str | None = None) -> None:
        self.config, self.files = _with_clock(config, clock), files
        self.reader = FeedReader(config.table("feeds", FeedSettings))
        self.told: set[str] = set()

    def publish(self, folder: Path) -> None:
        """Everything is read and checked before the first file is written."""
        listing = self.reader.read(feed_paths(self.config, self.files))
        for note in listing.notes:
            if note not in self.told:
                click.echo(note, err=True)
        self.told = set(listing.notes)
        if not listing.events:
            raise InputError("no event to publish: name feed files here, or in [feeds] files")
        write_folder(folder, site_files(self.config, listing.events, listing.names))
        playable = sum(bool(event.live or event.replay) for event in listing.events)
        click.echo(f"Published {len(listing.events)} events, {playable} with video", err=True)


def sample_config(scratch: Path) -> Config:
    from homestraight.sample.site import write_sample

    click.echo("Generating the sample Games", err=True)
    return Config.load(write_sample(scratch))


def _with_clock(config: Config, clock: str | None) -> Config:
    if clock is None:
        return config
    try:
        instant = dt.datetime.fromisoformat(clock)
    except ValueError as error:
        raise InputError(f"--clock {clock}: write a time such as 2024-07-28T12:00Z") from error
    site = config.tables.get("site", {}) | {
        "clock": instant.replace(tzinfo=instant.tzinfo or dt.UTC)
    }
    return dataclasses.replace(config, tables=config.tables | {"site": site})
