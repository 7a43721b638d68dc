"""`homestraight serve`."""

from __future__ import annotations

import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click

from homestraight.errors import InputError
from homestraight.publish.kit import Files


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8000, or else a free one]")
def command(folder: Path | None, port: int | None) -> None:
    """Serve a built site on loopback, for a preview; without FOLDER, the sample site."""
    from homestraight.publish.server import serving, site_application

    if folder and not (folder / "index.html").is_file():
        raise InputError(f"{folder} holds no site: make one with `homestraight build -o {folder}`")
    with tempfile.TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        application = site_application(folder or _sample_site(Path(scratch)))
        with serving(application, _usual_port() if port is None else port) as address:
            click.echo(f"Serving {address}")
            while True:
                time.sleep(0.2)  # a Ctrl-C that lands on the server's thread wakes no sleeper


def _sample_site(scratch: Path) -> Files:
    from homestraight.commands._events import read_listing, sample_config
    from homestraight.publish.site import site_files

    config = sample_config(scratch)
    events, names, _ = read_listing(config, ())
    return site_files(config, events, names)


def _usual_port() -> int:
    """The same one each time if it is free, because a browser keeps a profile by port."""
    import socket

    try:
        socket.create_server(("127.0.0.1", 8000)).close()
    except OSError:
        return 0
    return 8000
