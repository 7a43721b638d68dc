"""The notices of all that a site carries, as one text.

Most come with their packages. `licences/` has the rest, as their owners give them: chiefly what is
compiled into the two interpreters, whose packages hold none.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path

from toolchain.files import NODE_MODULES, ROOT

KEPT = Path(__file__).with_name("licences")
PACKAGES = (
    "@pyscript/core",
    "shaka-player",
    "preact",
    "@bbc/tv-lrud-spatial",
    "flag-icons",
    "@mdi/js",
    "@fontsource-variable/inter",
)
WITHOUT_A_FILE = {"codedent", "to-json-callback"}  # see licences/pyscript-parts.txt


def notices(of_wheels: Path) -> str:
    ours = "Homestraight\n\n" + (ROOT / "LICENSE").read_text("utf-8")
    files = [*sorted(KEPT.iterdir()), *sorted(of_wheels.iterdir())]
    packages = map(_of_package, (*PACKAGES, *sorted(set(_within_pyscript()) - WITHOUT_A_FILE)))
    texts = [ours, *packages, *(file.read_text("utf-8") for file in files)]
    return "\n\n".join(f"==== {text.strip()}" for text in texts) + "\n"


def _of_package(name: str) -> str:
    folder = NODE_MODULES / name
    version = json.loads((folder / "package.json").read_bytes())["version"]
    paths = sorted(folder.glob("LICEN*")) + sorted(folder.glob("third_party/*/[LN][IO][CT]*"))
    if not paths:
        raise FileNotFoundError(f"{name} has no licence file: add its notice to {KEPT}")
    return "\n\n".join([f"{name} {version}", *(path.read_text("utf-8") for path in paths)])


def _within_pyscript() -> Iterator[str]:
    for path in (NODE_MODULES / "@pyscript/core/dist").glob("core-*.js.map"):
        for source in json.loads(path.read_bytes())["sources"]:
            yield from re.findall(r".*node_modules/((?:@[^/]+/)?[^/]+)", source)
