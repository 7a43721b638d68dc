"""Reading a user's file no further than its limit."""

from __future__ import annotations

from pathlib import Path

from homestraight.errors import InputError


def read_within(path: Path, max_bytes: int) -> bytes:
    size = path.stat().st_size
    if size <= max_bytes:
        with path.open("rb") as file:
            data = file.read((size or max_bytes) + 1)  # a pipe has no size
        if len(data) <= max_bytes:
            return data
    raise InputError(f"{path}: larger than the limit of {max_bytes // 10**6} MB")
