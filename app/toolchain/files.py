"""Where things lie, and how the toolchain avoids doing the same work twice."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "app" / "homestraight"
STATIC = ROOT / "static"
NODE_MODULES = ROOT / "node_modules"
NODE_SCRIPTS = Path(__file__).with_name("node")
CACHE = Path(os.environ.get("HOMESTRAIGHT_CACHE") or NODE_MODULES / ".cache" / "homestraight")


def digest(*parts: Path | str) -> str:
    """A short hash of texts, and of the names and contents of files and folders."""
    hashed = hashlib.sha256()
    for part in parts:
        if isinstance(part, str):
            hashed.update(part.encode())
            continue
        for file in files_in(part) if part.is_dir() else [part]:
            hashed.update(file.relative_to(part).as_posix().encode() + file.read_bytes())
    return hashed.hexdigest()[:12]


def files_in(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def cached(what: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, made again only when an input changes."""
    folder = CACHE / digest(what, *inputs)
    if not folder.exists():
        print(f"Preparing {what}", file=sys.stderr, flush=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            make(draft)
            if not folder.exists():
                draft.rename(folder)
    return folder


def install_node_modules() -> None:
    lock = json.loads((ROOT / "package-lock.json").read_text("utf-8"))["packages"]
    for name, version in lock[""]["dependencies"].items():
        manifest = NODE_MODULES / name / "package.json"
        if not manifest.exists() or json.loads(manifest.read_text("utf-8"))["version"] != version:
            print("Installing the browser runtimes with npm", file=sys.stderr, flush=True)
            npm = shutil.which("npm") or sys.exit("Node 20 or later is needed: npm is not on PATH")
            command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
            subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)
            return


def node(script: str, *arguments: Path | str) -> None:
    subprocess.run(["node", NODE_SCRIPTS / script, *arguments], cwd=ROOT, check=True)
