"""The whole loop on the engines of old sets. The set's own objects are a stand-in."""

import json
from pathlib import Path

import pytest

from homestraight.publish.server import serving
from tests.old_engines.engines import visit
from tests.viewer.media import encode
from tests.viewer.sites import PATH, SET, Host, games

pytestmark = [pytest.mark.old_engines, pytest.mark.timeout(600)]


@pytest.mark.parametrize("chromium", [69, 56])
def test_watch_learn_list_reload_by_remote_control(tmp_path, chromium):
    (media := tmp_path / "media").mkdir()
    encode(media / "clip.webm", codec="libvpx-vp9")  # these builds have no H.264
    script = tmp_path / "evening.js"
    script.write_text(SET.read_text() + Path(__file__).with_name("evening.js").read_text())
    host = Host(tmp_path / "host", media)
    host.headers = {}  # they predate 'wasm-unsafe-eval'
    events = [each.replace(label=each.id + " ñ") for each in games("clip.webm")]
    host.publish(events, f"[player]\nscript = '{script}'", "auto")
    with serving(host.application()) as address:
        report = json.loads(visit(chromium, f"{address}{PATH}tv.xhtml", str(tmp_path)))
    assert "error" not in report
    assert (int(report["engine"]), report["wasm2js"]) == (chromium, chromium == 56)
    assert report["before"][0].startswith("judo") and report["storedBeforeConsent"] == 0
    assert report["after"][0].startswith("rowing") and "rowing0" not in report["after"]
    assert "You watch Rowing" in report["words"] and "ñ" in report["words"]
    assert report["focusKept"] and report["number"] == 1.1
