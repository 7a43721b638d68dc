"""The camera analysis in the browser: speed beside the paper's procedure, accuracy, smoothness and
memory. Name some of speed, large, accuracy and steadiness to run only those.
"""

import json
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.support import accuracy, raycaster
from benchmarks.support.races import race, whole_field
from benchmarks.support.report import finish, show
from homestraight.headless.page import analysis_page

RAYS = 78  # a side: as many in all as our tiles have pixels
FRAME_GAPS = """async source => {
  const gaps = [];
  let last = null, running = true;
  requestAnimationFrame(function frame() {
    const now = performance.now();
    if (last !== null) gaps.push(now - last);
    last = now;
    if (running) requestAnimationFrame(frame);
  });
  await homestraight.runPython(source);
  running = false;
  return gaps;
}"""


def load(page, scenes):
    """Leaves `scenes` and `query` in the page."""
    request = json.dumps(page.pack(scenes, whole_field(len(scenes[0].objects))))
    page.run(f"scenes, query = await load({request!r})")


def compare(page, cameras, boats, rounds, run=5):
    """Each round times the literal procedure at one moment of the race, and the fast method at that
    moment and the next few, so that both meet the same pictures and the same load on the machine.
    """
    moments = [11 * round + tick / 25 for round in range(rounds) for tick in range(run)]
    scenes = [race(cameras, boats, time_s) for time_s in moments]
    load(page, [*scenes, race(1, boats, 0)])
    page.run("await milliseconds('literal', scenes[-1:], query)")  # measures the example, untimed
    page.run("await milliseconds('fast', scenes[-1:] * 200, query)")  # warms WebAssembly up
    raycaster.picture(scenes[0], scenes[0].cameras[0], RAYS)
    renders = "headless.analyser().methods['literal'].renders"
    before, literal, fast, native = page.run(renders), [], [], []
    for at in range(0, len(scenes), run):
        literal += page.run(f"await milliseconds('literal', scenes[{at}:{at + 1}], query)")
        fast += page.run(f"await milliseconds('fast', scenes[{at}:{at + run}], query)")
        start = time.perf_counter()
        for camera in scenes[at].cameras:
            raycaster.picture(scenes[at], camera, RAYS)
        native.append(1000 * (time.perf_counter() - start))
    return {
        "ms": round(median(fast), 1),
        "literal_ms": round(median(literal)),
        "literal_renders": round((page.run(renders) - before) / rounds),
        "speedup": round(median(literal) / median(fast), 1),
        "embree_ms": round(median(native), 1),
    }


def timed(page, *sizes):
    rows = {f"{size[0]}x{size[1]}": compare(page, *size) for size in sizes}
    show(
        "One update, every boat in the query (medians)",
        ["Cameras x boats", "Fast, ms", "Literal, ms", "Its renders", "Speed-up", "Embree, ms"],
        [(size, *row.values()) for size, row in rows.items()],
    )
    return {f"{name}_{size}": value for size, row in rows.items() for name, value in row.items()}


def speed(page):
    return timed(page, (4, 4, 15), (16, 12, 7))


def large(page):
    return timed(page, (64, 23, 1))


def exactness(page):
    figures, rows = {}, []
    for method, seeds in (("fast", range(1000, 1060)), ("literal", range(1000, 1010))):
        page.method = method
        errors = accuracy.errors(page, seeds)
        p95 = {
            name: round(float(np.percentile(errors[name], 95)), 4)
            for name in ("visible", "fill", "similarity")
        }
        rows.append(
            (method, len(errors["fill"]), *p95.values(), f"{max(errors['similarity']):.3f}")
        )
        prefix = "" if method == "fast" else "literal_"
        figures |= {f"{prefix}{name}_error_p95": value for name, value in p95.items()}
    page.method = "fast"
    columns = ["Method", "Objects", "Visible, points", "Fill, %", "Similarity", "Its worst"]
    show("Error against ray casting, 95th percentile", columns, rows)
    return figures


def steadiness(page):
    """Frames drawn while 16 x 12 runs flat out, and memory over 20 minutes at an update a second."""
    load(page, [race(16, 12, second) for second in range(30)])
    gaps = page.page.evaluate(FRAME_GAPS, "await milliseconds('fast', scenes, query); None")
    figures = {"frame_gap_p95_ms": np.percentile(gaps, 95), "frame_gap_max_ms": max(gaps)}

    load(page, [race(4, 4, second) for second in range(1200)])
    devtools = page.page.context.new_cdp_session(page.page)
    for minute, scenes in ((2, "scenes[:120]"), (20, "scenes[120:]")):
        page.run(f"await milliseconds('fast', {scenes}, query); None")
        used = page.run("memory()")
        devtools.send("HeapProfiler.collectGarbage")
        used["js_mb"] = devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
        figures |= {f"{name}_at_{minute}_min": value for name, value in used.items()}
    figures = {name: round(float(value), 1) for name, value in figures.items()}
    show("Smoothness and memory", ["Measure", "Value"], figures.items())
    return figures


def main(*names):
    parts = {"speed": speed, "large": large, "accuracy": exactness, "steadiness": steadiness}
    figures = {}
    with analysis_page() as page:
        page.run((Path(__file__).parent / "support/in_page.py").read_text("utf-8"))
        for name in names or parts:
            figures |= parts[name](page)
    finish(figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
