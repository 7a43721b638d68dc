"""`homestraight build` and `serve`, as a broadcaster runs them."""

import json
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

from homestraight.publish import folder as publishing

SCHEDULE = "id,title,sport,start,nations\ne1,Final,rowing,2026-07-04T12:00Z,CAN USA\n"
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "feeds").mkdir()
    (tmp_path / "feeds" / "a.csv").write_text(SCHEDULE)
    return tmp_path


def published(site):
    """The ids of the events, having checked that every file named is there."""
    parts = json.loads((site / "catalogue.json").read_bytes())["parts"]
    named = re.findall(r'"((?:app-|site/)[^"]+)"', (site / "index.html").read_text("utf-8"))
    assert all((site / name).exists() for name in named + [part["names"] for part in parts])
    return [
        row[0]
        for part in parts
        for row in json.loads((site / part["events"]).read_bytes())["events"]
    ]


@contextmanager
def running(*arguments, cwd=None):
    command = [sys.executable, "-m", "homestraight", *map(str, arguments)]
    with subprocess.Popen(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, text):
    return next(line for line in process.stdout if text in line)


def test_a_bad_feed_names_its_line_and_leaves_the_site_as_it_was(homestraight, project):
    assert homestraight("build", "feeds/a.csv", "-o", "site", cwd=project).returncode == 0
    (project / "feeds" / "b.xml").write_text("<sports-content>\n<sports-event>\n</sports-content>")
    result = homestraight("build", "feeds", "-o", "site", cwd=project)
    assert result.returncode == 1 and re.fullmatch(r"Error: .*b\.xml: line 3: .*\n", result.stderr)
    assert published(project / "site") == ["e1"]


@pytest.mark.parametrize(
    "settings, cause",
    [
        ("[site]\ncolours.accent = 'red; x'", "accent"),
        ("[site]\nnmae = 'x'", "nmae"),
        ("[site]\nlogo = 'gone.png'", "gone.png"),
        ("[recommend]\nmodel = 'magic'", "magic"),
        ("[[editorial.rights]]\nmatch.id = 'e1'\nuntil = 2026-07-04T12:00:00", "timezone"),
        ("[site", "line 1|end of document"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(homestraight, project, settings, cause):
    (project / "homestraight.toml").write_text(settings)
    result = homestraight("build", "feeds", "-o", "site", cwd=project)
    assert result.returncode == 1 and re.fullmatch(f"Error: .*({cause}).*\n", result.stderr)
    assert not (project / "site").exists()


@pytest.mark.parametrize("page", ["publishing.md", "tv.md"])
def test_the_settings_in_the_docs_build(homestraight, project, page):
    blocks = re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    (project / "homestraight.toml").write_text("\n".join(blocks), "utf-8")
    (project / "videos").mkdir()
    for name in ("logo.svg", "player.js"):
        (project / name).write_text(name)
    result = homestraight("build", "feeds", "-o", "site", cwd=project)
    assert blocks and result.returncode == 0, result.stderr


def test_watch_publishes_each_arrival_and_outlives_a_bad_one(project):
    with running("build", "feeds", "-o", "site", "--watch", cwd=project) as process:
        read_until(process, "Published 1 ")
        (project / "feeds" / "b.csv").write_text("id,title,sport,start\ne2,Heat,judo,never\n")
        assert "b.csv: line 2" in read_until(process, "Error")
        assert published(project / "site") == ["e1"]
        (project / "feeds" / "b.csv").write_text(SCHEDULE.replace("e1", "e2"))
        read_until(process, "Published 2 ")
        assert published(project / "site") == ["e1", "e2"]
        process.send_signal(signal.SIGINT)


def test_a_build_stopped_at_any_file_leaves_a_whole_site(tmp_path, monkeypatch):
    def release(n):
        part = f"catalogue/{n}.json"
        return {
            "catalogue.json": part.encode(),
            "index.html": f"app-{n}/a".encode(),
            part: b"",
            f"app-{n}/a": b"",
        }

    put = publishing._put
    for stop_at in range(5):
        publishing.write_folder(site := tmp_path / str(stop_at), release(1))
        allowed = iter(range(stop_at))
        with monkeypatch.context() as patch, pytest.raises(StopIteration):
            patch.setattr(publishing, "_put", lambda *a, allowed=allowed: (next(allowed), put(*a)))
            publishing.write_folder(site, release(2))
        assert all(
            (site / (site / name).read_text()).exists() for name in ("catalogue.json", "index.html")
        )
        publishing.write_folder(site, release(2))


def test_old_files_stay_a_day_and_other_peoples_files_for_ever(tmp_path, monkeypatch):
    (tmp_path / "theirs.html").write_text("theirs")
    publishing.write_folder(tmp_path, {"app-1/a.js": b"1"})
    publishing.write_folder(tmp_path, {"app-2/a.js": b"2"})
    assert (tmp_path / "app-1/a.js").exists()
    with pytest.raises(ValueError, match="would be lost"):
        publishing.write_folder(tmp_path, {"theirs.html": b"ours"})
    later = time.time() + publishing.GRACE_S + 1
    monkeypatch.setattr(time, "time", lambda: later)
    publishing.write_folder(tmp_path, {"app-2/a.js": b"2"})
    assert not (tmp_path / "app-1").exists() and (tmp_path / "theirs.html").read_text() == "theirs"


def test_serve_sends_the_right_types_and_ranges_and_nothing_else(homestraight, project):
    homestraight("build", "feeds", "-o", "site", cwd=project)
    wasm = (
        next((project / "site").glob("*/micropython/*.wasm"))
        .relative_to(project / "site")
        .as_posix()
    )
    with running("serve", project / "site", "--port", 0) as process:
        address = read_until(process, "http://127.0.0.1:").split()[-1]

        def get(name, **headers):
            return urllib.request.urlopen(urllib.request.Request(address + name, headers=headers))

        assert get(wasm).headers["Content-Type"] == "application/wasm"
        assert "immutable" in get(wasm).headers["Cache-Control"]
        assert get(wasm, Range="bytes=1-3").read() == b"asm"
        assert get("").headers["Cache-Control"] == "no-cache"
        assert "hbbtv" in get("tv.xhtml", **{"User-Agent": "HbbTV/1.5.1 ("}).headers["Content-Type"]
        for name in (".homestraight.json", "%2e%2e/feeds/a.csv", "a%00b"):
            with pytest.raises(urllib.error.HTTPError, match="404"):
                get(name)
