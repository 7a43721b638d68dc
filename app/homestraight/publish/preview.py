"""A site that lasts as long as a `with` block, for commands that run a page's own code."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from homestraight.config import Config
from homestraight.publish.kit import Files
from homestraight.publish.server import serving, site_application
from homestraight.publish.site import site_files


@contextmanager
def preview(files: Files | None = None, config: Config | None = None) -> Iterator[str]:
    """Serves a site with no events, plus `files`, on loopback, and yields its address."""
    with serving(site_application(site_files(config or Config(), extra=files))) as address:
        yield address
