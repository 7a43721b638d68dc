"""Runs the same source on the two browser runtimes, under Node, and returns what it prints."""

import subprocess
from pathlib import Path

from tests.micropython import run_on_micropython


def run_on_pyodide(*sources):
    command = ["node", Path(__file__).with_name("pyodide.mjs")]
    result = subprocess.run(command, input="\0".join(sources), capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


BROWSER_RUNTIMES = {"Pyodide": run_on_pyodide, "MicroPython": run_on_micropython}
