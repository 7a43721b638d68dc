"""The `homestraight` command. A subcommand is imported only when called, so each starts quickly."""

from __future__ import annotations

import importlib
import pkgutil

import click

from homestraight import __version__, commands
from homestraight.errors import InputError, cause_of


class Commands(click.Group):
    """Every module in `homestraight.commands` is a subcommand, which it names `command`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(commands.__path__))
        return sorted(name for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a pager closes
        except (InputError, OSError) as error:
            raise click.ClickException(cause_of(error)) from error


@click.group(cls=Commands)
@click.version_option(__version__)
def main() -> None:
    """Show each viewer the sport they care about, and each director the camera they want."""
