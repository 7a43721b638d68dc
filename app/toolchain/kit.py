"""Assembles the kit."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def build_kit() -> None:
    if not (ROOT / "node_modules").exists():
        subprocess.run(
            [shutil.which("npm") or "npm", "ci", "--ignore-scripts"], cwd=ROOT, check=True
        )
