"""Fetching, storing and files, by the browser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from homestraight.errors import InputError

MAX_FILE_BYTES = 200_000_000
_DOWNLOAD_MS = 60_000


@contextmanager
def _refusals(subject: str) -> Iterator[None]:
    try:
        yield
    except JsException as error:
        raise InputError(f"{subject}: {error.message or error.name}") from error


class Browser:
    async def fetch(self, address: str) -> bytes:
        with _refusals(address):
            response = await js.fetch(address)
            if not response.ok:
                raise InputError(f"{address}: the server answered {response.status}")
            data: bytes = (await response.arrayBuffer()).to_bytes()
        return data

    async def read(self, prefix: str) -> dict[str, bytes]:
        with _refusals("this browser's storage"):
            return {key: value.to_bytes() for key, value in await js.directorBridge.read(prefix)}

    async def write(self, values: Mapping[str, Any], erase: Iterable[str] = ()) -> None:
        with _refusals("this browser's storage"):
            await js.directorBridge.write(to_js(list(values.items())), to_js(list(erase)))

    def download(self, name: str, data: bytes) -> None:
        link = js.document.createElement("a")
        link.href, link.download = js.URL.createObjectURL(js.Blob.new(to_js([data]))), name
        link.click()
        js.setTimeout(js.URL.revokeObjectURL, _DOWNLOAD_MS, link.href)


async def read_files(files: Iterable[Any]) -> dict[str, Any]:
    """Bytes by name. A video stays with the browser, which plays it from the disk."""
    contents = {}
    for file in files:
        if file.type.startswith("video/"):
            contents[file.name] = file
        elif file.size > MAX_FILE_BYTES:
            raise InputError(f"{file.name}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        else:
            with _refusals(file.name):
                contents[file.name] = (await file.arrayBuffer()).to_bytes()
    return contents
