import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# OBS listens on every address and cannot be told otherwise, so it gets a network with only loopback.
ISOLATED = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "sh",
]


def test_takes_tally_pictures_and_loss_with_obs_studio_itself(tmp_path):
    if missing := [name for name in ("obs", "xvfb-run", "unshare", "ip") if not shutil.which(name)]:
        pytest.skip(f"not installed: {', '.join(missing)}")
    if subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("this system allows no network namespace to keep OBS in")
    script = ["xvfb-run", "--auto-servernum", sys.executable, "-m", "tests.hub.real_obs", tmp_path]
    subprocess.run([*ISOLATED, *script], cwd=Path(__file__).parents[2], check=True)
