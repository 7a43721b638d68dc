"""Runs Python source on MicroPython, under Node, with our packages and `tests.portable` at hand."""

import subprocess
from pathlib import Path


def run_on_micropython(*sources):
    """Run each source as one call (memory is collected only between calls); return what they print."""
    result = subprocess.run(
        ["node", Path(__file__).with_name("run.mjs")],
        input="\0".join(sources),
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
