"""Puts the kit in the wheel, so that its users need neither Node nor a network."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KitHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root, "app")
        subprocess.run([sys.executable, "-m", "toolchain"], cwd=folder, check=True)
