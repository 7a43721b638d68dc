"""`homestraight build`."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from homestraight.commands._options import config_option
from homestraight.config import Config
from homestraight.errors import InputError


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
    import watchfiles

    from homestraight.commands._publishing import Publisher
    from homestraight.feeds import feed_roots

    publisher = Publisher(config, files, clock)
    settings, site = config.path.resolve(), output.resolve()
    changes = watchfiles.watch(
        *feed_roots(config, files),
        settings.parent,
        watch_filter=lambda _, path: not Path(path).is_relative_to(site),
        ignore_permission_denied=True,
        # The first, empty, batch comes once the watch is set, so that no file arrives unseen.
        yield_on_timeout=True,
        rust_timeout=200,
    )
    for number, batch in enumerate(changes):
        if number and not batch:
            continue
        try:
            if any(Path(path).resolve() == settings for _, path in batch):
                publisher = Publisher(Config.load(settings), files, clock)
            publisher.publish(output)
        except (InputError, OSError) as error:
            click.echo(f"Error: {error}; the published site is unchanged", err=True)
