"""The whole loop in a real browser: packets in, a ranking, takes, and the mixer switches."""

import json
import socket
import threading
from contextlib import contextmanager

from aiohttp import web
from playwright.sync_api import expect
from yarl import URL

from homestraight.publish.server import serving
from tests.hub.obs_double import ObsDouble
from tests.hub.rig import hub_process

PATIENCE_MS = 120_000
VENUE = {
    "format": 1,
    "objects": [{"id": "boat", "track": "gps"}],
    "cameras": [
        {"id": "near", "position": [0, -25, 3], "fov": [40, 23]},
        {"id": "far", "position": [100, -25, 3], "fov": [40, 23]},
    ],
}


@contextmanager
def tracker(address):
    """Keeps sending the fix that it yields."""
    fix, stop = {"id": "gps", "east": 0, "north": 0, "heading": 90}, threading.Event()

    def send():
        with socket.socket(type=socket.SOCK_DGRAM) as udp:
            while not stop.wait(0.1):
                udp.sendto(json.dumps(fix).encode(), address)

    threading.Thread(target=send).start()
    try:
        yield fix
    finally:
        stop.set()


def test_from_packets_to_cuts_and_on_through_a_restart(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("HOMESTRAIGHT_TOKEN", "a-token-of-16-or-more")
    (tmp_path / "venue.json").write_text(json.dumps(VENUE))
    (tmp_path / "homestraight.toml").write_text('[director]\nvenues = ["venue.json"]')
    obs, app = ObsDouble(["titles", "near", "far"]), web.Application()
    app.router.add_get("/", obs.session)

    def shown(selector, text):
        expect(page.locator(selector).first).to_contain_text(text, timeout=PATIENCE_MS)

    with (
        serving(app) as obs_address,
        browser.new_page(viewport={"width": 900, "height": 600}) as page,
    ):
        mixer = f"--obs=127.0.0.1:{URL(obs_address).port}"
        with hub_process(tmp_path, mixer) as hub, tracker(hub.udp):
            page.goto(hub.address)
            shown("#program", "titles")
            shown("[data-camera=near].tile", "#1")
            page.keyboard.press("1")
            shown("#preview", "near")
            page.keyboard.press("t")
            shown("#program", "near")
            assert obs.cuts == ["near"]

        shown("body", "The hub cannot be reached")
        with hub_process(tmp_path, mixer, f"--port={URL(hub.address).port}") as hub:
            shown("body", "OBS connected")
            shown("[data-camera=near].tile", "Stale")
            with tracker(hub.udp) as fix:
                fix["east"] = 100
                page.get_by_role("button", name="Auto", exact=True).dispatch_event("click")
                shown("#program", "far")
            assert obs.cuts == ["near", "far"]
