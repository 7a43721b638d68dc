"""Writes a site into a folder that may be on air, so that at every moment it holds a whole site."""

from __future__ import annotations

import json
import os
import shutil
import time
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock

from homestraight.catalogue.published import MANIFEST
from homestraight.errors import InputError

Files = Mapping[str, bytes | Path]

LEDGER = ".homestraight.json"  # what we wrote: nothing else is ever removed
LOCK = ".homestraight.lock"
DRAFT = ".homestraight.draft"
GRACE_S = 24 * 3600  # an open page may still ask for the files of the release that it started with


def write_folder(folder: Path, files: Files) -> None:
    """Each file appears whole, and those that name others appear last."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / LOCK):
        ledger = _read_ledger(folder)
        for name in files:
            if (
                name not in ledger
                and (folder / name).exists()
                and not _same(folder / name, files[name])
            ):
                raise InputError(f"{folder / name} is not from an earlier build: it would be lost")
        now = time.time()
        retired = {name: since or now for name, since in ledger.items() if name not in files}
        ledger = retired | dict.fromkeys(files, 0.0)
        _put(folder, LEDGER, _ledger(ledger))
        for name in sorted(files, key=_turn):
            if not _same(folder / name, files[name]):
                _put(folder, name, files[name])
        for name, since in retired.items():
            if now - since > GRACE_S:
                _remove(folder, name)
                del ledger[name]
        _put(folder, LEDGER, _ledger(ledger))


def _turn(name: str) -> int:
    return 2 if name == MANIFEST else 1 if "/" not in name else 0


def _read_ledger(folder: Path) -> dict[str, float]:
    """Each of our files, and since when the site has not needed it (0 if it does)."""
    if not (folder / LEDGER).exists():
        return {}
    try:
        return dict(json.loads((folder / LEDGER).read_bytes())["files"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder / LEDGER} is damaged: build into an empty folder") from error


def _ledger(files: Mapping[str, float]) -> bytes:
    return json.dumps({"version": 1, "files": files}).encode()


def _same(path: Path, content: bytes | Path) -> bool:
    if not path.is_file():
        return False
    if isinstance(content, bytes):
        return path.read_bytes() == content
    ours, theirs = path.stat(), content.stat()
    return (ours.st_size, ours.st_mtime_ns) == (theirs.st_size, theirs.st_mtime_ns)


def _put(folder: Path, name: str, content: bytes | Path) -> None:
    draft = folder / DRAFT
    if isinstance(content, bytes):
        draft.write_bytes(content)
    else:
        shutil.copyfile(content, draft)
        times = content.stat()
        os.utime(draft, ns=(times.st_atime_ns, times.st_mtime_ns))
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    draft.replace(folder / name)


def _remove(folder: Path, name: str) -> None:
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        return
    path.unlink(missing_ok=True)
    for parent in path.parents:
        if not parent.exists() or any(parent.iterdir()):
            break
        parent.rmdir()
