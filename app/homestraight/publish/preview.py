"""A site that lasts as long as a `with` block, for commands that run a page's own code."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from homestraight.config import Config
from homestraight.publish.folder import Files, write_folder
from homestraight.publish.server import serving, site_application
from homestraight.publish.site import site_files


@contextmanager
def preview(files: Files | None = None, config: Config | None = None) -> Iterator[str]:
    """Serves a site with no events, plus `files`, on loopback, and yields its address."""
    with tempfile.TemporaryDirectory() as scratch:
        write_folder(Path(scratch), site_files(config or Config(), extra=files))
        with serving(site_application(Path(scratch))) as address:
            yield address
