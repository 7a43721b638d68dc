"""The sample site, and the personal camera on its rowing final."""

import re

import pytest
from playwright.sync_api import expect

from tests.viewer.sites import ENTRIES, PATH, playing, press, until

SHOWN = "document.querySelector('video:not([hidden])')"
# Notes the time in the old angle and in the new one at each cut.
CUTS = """window.cuts = [];
    const remove = Node.prototype.removeChild;
    Node.prototype.removeChild = function (child) {
      if (child.localName === "video" && !child.hidden) cuts.push(child.lastTime - this.querySelector(
        "video:not([hidden]):not(:first-child)").currentTime);
      return remove.call(this, child);
    };
    const load = HTMLMediaElement.prototype.load;
    HTMLMediaElement.prototype.load = function () {
      this.lastTime = this.currentTime;
      load.call(this);
    };"""


@pytest.fixture
def sample(host, homestraight):
    assert homestraight("build", "-o", host.folder / PATH, cwd=host.folder.parent).returncode == 0


def test_the_personal_camera_follows_the_viewers_crew_in_sync(sample, visit):
    page = visit(locale="en-CA", script=CUTS)
    expect(page.locator("#recommendations .badge-live").first).to_be_visible()
    page.locator(ENTRIES, has_text="Men's Four, Final").click()
    crews, cameras = (page.get_by_role("group", name=name) for name in ("Follow", "Camera"))
    expect(crews.get_by_role("button", pressed=True)).to_have_text("Canada")
    until(page, f"{SHOWN}.currentSrc && !{SHOWN}.currentSrc.includes('program')")
    playing(page, 1)
    cameras.get_by_role("button", name="Helicopter").click()
    until(page, f"{SHOWN}.currentSrc.includes('helicopter')")
    assert "homestraight:1:set:shots" in page.evaluate("Object.keys(localStorage)")
    crews.get_by_role("button", name="Canada").click()
    until(page, f"{SHOWN}.currentSrc.includes('program') && !{SHOWN}.paused")
    press(page, "Your taste", "Español")
    expect(page.locator("#details")).to_contain_text(re.compile("Canadá.*Principal"))
    gaps = page.evaluate("cuts")
    assert len(gaps) >= 2 and max(map(abs, gaps)) < 0.2
