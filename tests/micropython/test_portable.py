"""Every test in tests/portable runs on MicroPython too, which keeps the source in the shared subset."""

import re
from pathlib import Path

import pytest

from tests.micropython import run_on_micropython

MODULES = sorted(Path(__file__).parents[1].glob("portable/test_*.py"))


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.stem)
def test_passes_on_micropython(path):
    names = re.findall(r"^def (test_\w+)", path.read_text("utf-8"), re.MULTILINE)
    assert names
    output = run_on_micropython(
        f"import pytest; import tests.portable.{path.stem} as module",
        *(f"pytest.run(module.{name}); print('passed')" for name in names),
    )
    assert output.count("passed") == len(names)


def test_a_failure_on_micropython_is_noticed():
    with pytest.raises(AssertionError, match="AssertionError"):
        run_on_micropython("import pytest; assert 0.2 == pytest.approx(0.1)")
