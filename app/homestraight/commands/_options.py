"""Options that several commands share."""

from __future__ import annotations

from pathlib import Path

import click

from homestraight.config import Config

config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    callback=lambda _context, _option, path: Config.load(path),
    help="The settings file.  [default: homestraight.toml, if there is one]",
)
