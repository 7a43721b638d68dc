"""The time to draw each sample's multiviewer, waiting for the last pixel."""

import json

from benchmarks.support.report import finish, show
from homestraight.commands._headless import analysis_page
from homestraight.director.files import open_venue
from homestraight.sample.venues import VENUES

IN_PAGE = """
import js, json, statistics, time
from homestraight.director.bundle import Bundle
from homestraight.director.staging import span
from homestraight.render.pictures import CameraView, Look, Pictures

def frames(document, antialias):
    bundle = Bundle.from_document(json.loads(document))
    canvas = js.document.createElement("canvas")
    canvas.width, canvas.height = 1280, 540
    pictures, (first, last) = Pictures(canvas, antialias), span(bundle.tracks)
    gl, issued, drawn = pictures.context.gl, [], []
    for step in range(21):
        stage = bundle.stage(first + (last - first) * step / 20)
        views = [
            CameraView(camera, (at % 4 * 320, at // 4 * 180, 320, 180))
            for at, camera in enumerate(stage.scene.cameras)
        ]
        began = time.perf_counter()
        pictures.draw(stage.scene, views, Look(bundle.venue.ground, {}, stage.speeds, stage.time))
        issued.append(time.perf_counter() - began)
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, js.Uint8Array.new(4))
        drawn.append(time.perf_counter() - began)
    pictures.close()
    python_ms, frame_ms = (round(1000 * statistics.median(each), 1) for each in (issued, drawn))
    return json.dumps({"views": len(views), "python_ms": python_ms, "frame_ms": frame_ms})
"""


def main():
    figures = {}
    with analysis_page() as page:
        page.run(IN_PAGE)
        for path in VENUES:
            document = json.dumps(open_venue(path).to_document())
            for antialias in (False, True):
                name = path.parent.name + "_antialiased" * antialias
                figures[name] = json.loads(page.run(f"frames({document!r}, {antialias})"))
    rows = [[name, *each.values()] for name, each in figures.items()]
    show("Tiles of 320 x 180", ["Venue", "Views", "Python, ms", "Whole frame, ms"], rows)
    finish(figures)


if __name__ == "__main__":
    main()
