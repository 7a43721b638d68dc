"""`homestraight shots`: the director's camera analysis, from the command line."""

import click

from homestraight.commands.shots import rank, track

command = click.Group(
    "shots", [rank.command, track.command], help="Analyse what each camera shows."
)
