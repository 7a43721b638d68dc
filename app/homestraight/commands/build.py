"""`homestraight build`."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import click

from homestraight.commands._options import config_option
from homestraight.config import Config
from homestraight.errors import InputError

POLL_S = 0.5


@click.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--watch", is_flag=True, help="Publish again whenever a feed or the settings change.")
@click.option("--clock", metavar="TIME", help="Rehearse: start each visit at this ISO 8601 time.")
@config_option
def command(
    files: Sequence[Path], output: Path, watch: bool, clock: str | None, config: Config
) -> None:
    """Build a static site from feeds and homestraight.toml; with neither, the sample site."""
    from homestraight.commands._publishing import Publisher, sample_config

    with tempfile.TemporaryDirectory() as scratch:
        if not files and not config.path.exists():
            config = sample_config(Path(scratch))
        if watch:
            _keep_publishing(config, files, clock, output)
        else:
            Publisher(config, files, clock).publish(output)


def _keep_publishing(
    config: Config, files: Sequence[Path], clock: str | None, output: Path
) -> None:
    """Looks at the files' sizes and times, which works on a network share too."""
    from homestraight.commands._publishing import Publisher
    from homestraight.feeds import feed_paths

    publisher, settings = Publisher(config, files, clock), _stamps([config.path])
    seen: list[tuple[Path, int, int]] | None = None
    published, complaint = seen, ""
    while True:
        try:
            if (latest := _stamps([config.path])) != settings:
                publisher, settings = Publisher(Config.load(config.path), files, clock), latest
            before, seen = seen, settings + _stamps(feed_paths(publisher.config, files))
            if before == seen != published:  # unchanged for a moment, so no longer being written
                published, complaint = seen, ""
                publisher.publish(output)
        except (InputError, OSError) as error:
            if complaint != (complaint := str(error)):
                click.echo(f"Error: {error}; the published site is unchanged", err=True)
        time.sleep(POLL_S)


def _stamps(paths: Sequence[Path]) -> list[tuple[Path, int, int]]:
    found = [(path, path.stat()) for path in paths if path.exists()]
    return [(path, status.st_size, status.st_mtime_ns) for path, status in found]
