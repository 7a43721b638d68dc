"""The director's page at work: how smooth its editor is, and its memory over a 20-minute race."""

import argparse
import math
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.support.report import finish, show
from homestraight.chromium import launch
from homestraight.config import Config
from homestraight.director.venue.disk import open_venue
from homestraight.director.venue.format import dump_venue
from homestraight.publish.preview import preview
from homestraight.sample.venues import VENUES
from homestraight.tracking import Track, write_tracks

RACE_S, WARM_UP_S, DRAG_S = 1200, 120, 10

# Moves the pressed mouse a step on every frame, so each frame has a new example to draw.
DRAG = """async (seconds) => {
  const editor = document.querySelector(".editor"), box = editor.getBoundingClientRect(), gaps = [];
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last - start < 1000 * seconds; ) {
    const clientX = box.left + 60 + 40 * Math.sin(last / 500);
    const step = { pointerId: 1, buttons: 1, clientX, clientY: box.top + 30 };
    editor.dispatchEvent(new PointerEvent("pointermove", step));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def long_race(folder):
    """The sample race, rowed slowly enough to last twenty minutes."""
    bundle = open_venue(VENUES[0])
    start = min(track.start for track in bundle.tracks.values())
    stretch = RACE_S / (max(track.end for track in bundle.tracks.values()) - start)
    tracks = [
        Track(
            name, [fix._replace(time=start + stretch * (fix.time - start)) for fix in track.fixes]
        )
        for name, track in bundle.tracks.items()
    ]
    (source,) = bundle.venue.tracks
    (folder / source.file).write_bytes(write_tracks(tracks))
    (folder / "venue.json").write_text(dump_venue(replace(bundle.venue, name="Long race")))
    return Config(folder / "homestraight.toml", {"director": {"venues": ["venue.json"]}})


def python(page, source):
    source = f"from homestraight.director.main import page; c = page.console\n{source}"
    return page.evaluate("source => homestraight.runPython(source)", source)


def rankings_a_second(page, during):
    before, started = python(page, "c.analysis.updates"), time.monotonic()
    result = during()
    return (python(page, "c.analysis.updates") - before) / (time.monotonic() - started), result


def drag(page):
    box, pan = page.locator(".editor").bounding_box(), "c.shots.active.example.cameras[0].pan"
    before = python(page, pan)
    page.mouse.move(box["x"] + 60, box["y"] + 30)
    page.mouse.down()
    rate, gaps = rankings_a_second(page, lambda: page.evaluate(DRAG, DRAG_S))
    page.mouse.up()
    assert python(page, pan) != before, "the drag did not reach the editor"
    return {
        "fps": round(1000 * len(gaps) / sum(gaps), 1),
        "median_ms": round(statistics.median(gaps), 1),
        "p95_ms": round(np.percentile(gaps, 95), 1),
        "worst_ms": round(max(gaps)),
        "rankings_per_s": round(rate, 1),
    }


def memory(page, devtools, processes):
    objects = python(page, "import gc; gc.collect(); len(gc.get_objects())")
    devtools.send("HeapProfiler.collectGarbage")
    return {
        "race_s": round(python(page, "c.replay.time - c.replay.start")),
        "rankings": python(page, "c.analysis.updates"),
        "wasm_mb": round(
            python(page, "import pyodide_js; pyodide_js._module.HEAP8.length") / 1e6, 1
        ),
        "python_objects": objects,
        "js_mb": round(devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6, 2),
        "dom_nodes": devtools.send("Memory.getDOMCounters")["nodes"],
        "browser_mb": resident_mb(processes),
    }


def resident_mb(processes):
    """Of all the browser's processes, graphics included, where the system is Linux."""
    ids = [each["id"] for each in processes.send("SystemInfo.getProcessInfo")["processInfo"]]
    files = [path for id in ids if (path := Path(f"/proc/{id}/statm")).exists()]
    return round(sum(int(path.read_text().split()[1]) for path in files) * 4096 / 1e6)


def race(browser, page, speed):
    """In automatic mode, with hints and the coloured renders on."""
    page.get_by_role("button", name="Auto", exact=True).click()
    page.get_by_role("button", name="Renders").click()
    python(page, f"c.replay.seek(c.replay.start); c.replay.rate = {speed}; c.replay.playing = True")
    sessions = page.context.new_cdp_session(page), browser.new_browser_cdp_session()
    samples = []
    for mark in (*range(WARM_UP_S, RACE_S, 180), RACE_S - math.ceil(3 * speed)):
        while (ahead := mark - python(page, "c.replay.time - c.replay.start")) > 0:
            page.wait_for_timeout(1000 * max(ahead / speed / 2, 0.1))
        python(page, "c.replay.playing = False")
        samples.append(memory(page, *sessions))
        python(page, "c.replay.playing = True")
    return samples


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", type=float, default=10, help="1 takes the full 20 minutes")
    parser.add_argument("--only", choices=("editor", "memory"))
    arguments, figures = parser.parse_args(), {}
    with (
        tempfile.TemporaryDirectory() as folder,
        preview(config=long_race(Path(folder))) as address,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(120_000)
        page.goto(address + "director.html")
        page.locator(".hint b").first.wait_for()
        if arguments.only != "memory":
            python(page, f"c.replay.seek(c.replay.start + {RACE_S / 2})")
            rate, _ = rankings_a_second(page, lambda: page.wait_for_timeout(1000 * DRAG_S))
            figures["rankings_per_s"] = round(rate, 1)
            drags = {"race and analysis running": drag(page)}
            python(page, "c.replay.playing = False")
            python(page, "async def idle(*_): pass\nc.analysis.rank = idle")
            drags["nothing else running"] = drag(page)
            python(page, "del c.analysis.rank")
            figures["editor"], figures["editor_alone"] = drags.values()
            rows = [(name, *each.values()) for name, each in drags.items()]
            show("Dragging in the editor", ["With", *figures["editor"]], rows)
        if arguments.only != "editor":
            samples = race(browser, page, arguments.speed)
            show(
                f"A 20-minute race at {arguments.speed:g}x",
                list(samples[0]),
                map(dict.values, samples),
            )
            figures["growth"] = {k: round(samples[-1][k] - samples[0][k], 2) for k in samples[0]}
        faults = python(page, "[n.text for n in c.notices.showing if n.fault]")
        assert not faults, faults
    finish(figures)


if __name__ == "__main__":
    main()
