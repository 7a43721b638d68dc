"""Where `recommend` and `evaluate` get their events and their settings."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from homestraight.catalogue.event import Event
from homestraight.config import Config
from homestraight.errors import InputError
from homestraight.feeds import FeedSettings, Listing, feed_paths, read_feeds
from homestraight.recommend.models import check_settings


def read_listing(config: Config, files: Sequence[str]) -> Listing:
    paths = feed_paths(config, files)
    if not paths:
        raise InputError("no feed found: name a file, or set `files` in [feeds]")
    listing = read_feeds(paths, config.table("feeds", FeedSettings))
    for note in listing.notes:
        click.echo(note, err=True)
    return listing


def sample_events() -> list[Event]:
    from homestraight.sample.site import write_feeds

    with TemporaryDirectory() as folder:
        return read_feeds(write_feeds(Path(folder)), FeedSettings(attributes=("gender",))).events


def model_settings(config: Config) -> dict[str, Any]:
    settings = config.table("recommend", dict[str, Any])
    try:
        check_settings(settings)
    except InputError as error:
        raise InputError(f"{config.path}: {error}") from None
    return settings
