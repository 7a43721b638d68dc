"""Starts headless Chromium, for the commands and tests that run a page's own code."""

from __future__ import annotations

import shutil

from playwright.sync_api import Browser, Error, Playwright

from homestraight.errors import InputError


def launch(playwright: Playwright, *flags: str) -> Browser:
    """The Chromium on PATH, or else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    try:
        # Without a GPU, WebGL runs on the software renderer only when asked to.
        return playwright.chromium.launch(
            executable_path=path, args=["--enable-unsafe-swiftshader", *flags]
        )
    except Error as error:
        raise InputError(
            "Chromium did not start: put it on PATH, or run `playwright install chromium` "
            f"({error.message.splitlines()[0]})"
        ) from error
