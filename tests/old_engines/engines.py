"""Real browser engines of the age of those in television sets: each Qt wheel holds a whole Chromium."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(sys.prefix) / "engines"
WHEELS = {
    56: ["PyQt5==5.9.2", "sip==4.19.8"],
    69: ["PyQt5==5.12.3", "PyQtWebEngine==5.12.1"],
}


def python_for(chromium):
    """The Python that launches that engine, installed on first use."""
    folder = FOLDER / str(chromium)
    python = folder / "bin" / "python"
    if sys.platform != "linux" or os.uname().machine != "x86_64":
        pytest.skip("the old engines are built for Linux on x86_64")
    if chromium == 56 and not (shutil.which("micromamba") and shutil.which("xvfb-run")):
        pytest.skip("Chromium 56 needs micromamba, for Python 3.7, and xvfb-run")
    if not (folder / "installed").exists():
        shutil.rmtree(folder, ignore_errors=True)
        conda = ["micromamba", "create", "-qy", "-c", "conda-forge", "python=3.7", "pip", "-p"]
        subprocess.run(
            [*(conda if chromium == 56 else [sys.executable, "-m", "venv"]), folder], check=True
        )
        subprocess.run([python, "-m", "pip", "install", "-q", *WHEELS[chromium]], check=True)
        (folder / "installed").touch()
    return python


def visit(chromium, url, home):
    """Opens the page, and returns what it puts in its title after "done "."""
    command = [python_for(chromium), Path(__file__).with_name("window.py"), url]
    settings = {"HOME": home, "XDG_RUNTIME_DIR": home, "QTWEBENGINE_DISABLE_SANDBOX": "1"}
    if chromium == 56:  # it crashes without a display
        command = ["xvfb-run", "-a", *command]
    else:
        settings |= {"QT_QPA_PLATFORM": "offscreen", "QT_QUICK_BACKEND": "software"}
        settings |= {"QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu"}
    result = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert "done " in result.stdout, result.stdout + result.stderr
    return result.stdout.split("done ", 1)[1].splitlines()[0]
