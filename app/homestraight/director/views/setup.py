"""The set-up screen's list of what the venue has, and its plan."""

from __future__ import annotations

from functools import partial

from homestraight.director.console import ANYONE, Console
from homestraight.director.setup.workbench import Item, can_turn, handle, markers
from homestraight.director.support.gestures import Point
from homestraight.director.venue import edits
from homestraight.director.venue.format import Entrant, Rig, TrackFile
from homestraight.director.views import markup as m
from homestraight.director.views.frame import files_handler
from homestraight.director.views.markup import Tree, el

_LABEL_PIXELS = 7, 15  # about a letter's width and a line's height


def inventory(console: Console) -> list[Tree | None]:
    bench, venue, stage = console.bench, console.venue, console.stage

    def line(item: Item | TrackFile | None, *content: object) -> Tree:
        chooser = el(
            "button",
            *content,
            type="button",
            aria_pressed=item == bench.selected,
            onClick=lambda _: bench.select(item),
        )
        return el("li", chooser)

    def group(title: str, action: Tree, lines: list[Tree]) -> Tree:
        return el("", el(".heading", el("h2", title), action), el("ul.things", *lines))

    cameras = [
        line(
            rig,
            el("kbd", str(key)),
            el("span.name", rig.label),
            m.stale_badge(stage.stale_cameras.get(rig.id)),
            rig.excluded and el("span.badge", "Excluded"),
        )
        for key, rig in enumerate(venue.cameras, 1)
    ]
    objects = [
        line(
            item,
            m.swatch(item.colour),
            el("span.name", item.label),
            m.stale_badge(stage.stale_objects.get(item.id)) or el("small", item.kind),
        )
        for item in venue.objects
    ]
    recordings = [
        line(
            source,
            el("span.name", source.file),
            el("small", m.counted(len(bench.bundle.recording(source)), "track")),
        )
        for source in venue.tracks
    ]
    models = edits.model_names(bench.bundle.files)
    add_camera = partial(bench.add_camera_facing, stage)
    return [
        el("ul.things", line(None, el("span.name", venue.name), el("small", "venue"))),
        _devices(console),
        group(
            "Files",
            m.file_button("Add", files_handler(console), aria_label="Add tracks or models"),
            recordings,
        ),
        group("Cameras", m.button("Add", add_camera, "add", aria_label="Add a camera"), cameras),
        group("Objects", m.menu("Add scenery…", models, bench.add_scenery), objects),
    ]


def _devices(console: Console) -> Tree | None:
    """Live, every device, unknown ones first. In a replay, the tracks that nothing uses."""
    used, link = edits.tracks_in_use(console.venue), console.live
    names = sorted(
        (n for n in console.tracks if link or n not in used), key=lambda n: (n in used, n)
    )
    if not names and not link:
        return None
    targets = {"competitor:": "A new competitor", "camera:": "A new camera"}
    targets |= {f"object:{item.id}": item.label for item in console.venue.objects}
    for rig in console.venue.cameras:
        targets |= {
            f"head:{rig.id}": f"{rig.label}: pan, tilt and zoom",
            f"ride:{rig.id}": f"{rig.label}: position",
        }

    def line(name: str) -> Tree:
        pose = console.tracks[name].pose(console.stage.time)
        facts = link.devices.get(name, {}) if link else {}
        counts = [
            f"{facts[word]} {word}"
            for word in ("accepted", "late", "repeated", "wild")
            if facts.get(word)
        ]
        about = " · ".join(
            [*(facts[word] for word in ("protocol", "sender") if word in facts), *counts]
        )
        unknown = name not in used
        return el(
            "li.device",
            m.row(
                el("span.name", name),
                unknown and el("span.badge.new", "Unassigned"),
                pose and pose.stale and m.stale_badge(pose.age),
            ),
            el("small", about),
            unknown
            and m.menu(
                f"Assign {name} to…",
                targets,
                lambda target: console.bench.assign(console.tracks, name, *target.split(":", 1)),
            ),
            key=name,
        )

    heading = el(".heading", el("h2", "Devices" if link else "Unused tracks"))
    return el(
        "",
        heading,
        el("ul", *map(line, names)) if names else m.note("No tracker has sent anything yet."),
    )


def plan(console: Console) -> list[Tree | None]:
    bench, history = console.bench, console.bench.history
    point = partial(bench.point_at_plan, console.stage)
    metres = bench.plan.ruler()
    length = f"{metres / 1000:g} km" if metres >= 1000 else f"{metres:g} m"
    is_bare = not (console.venue.objects or console.venue.cameras or console.live)
    picture = el(
        ".picture.plan",
        el("svg", _paths(console), *_markers(console), aria_hidden=True),
        el("span.ruler", length, style={"width": f"{metres / bench.plan.metres_per_pixel:.0f}px"}),
        is_bare and el("p.invitation", "Drop tracks here: GPX, CSV or NMEA"),
        data_view="plan",
        tabIndex=0,
        role="application",
        aria_label="Plan, north up. Arrows move what is selected, Shift and arrows turn it.",
        onKeyDown=bench.press_on_plan,
        onDblClick=point,
        **m.surface(point),
    )
    toolbar = el(
        ".toolbar",
        m.button("Undo", history.undo if history.past else None, "undo", "bare"),
        m.button("Redo", history.redo if history.future else None, "redo", "bare"),
        el("span.grow.note", "Drag to move. Double-click to place a camera."),
        m.button("Zoom out", partial(bench.plan.zoom, 1 / 1.5), "less", "bare"),
        m.button("Zoom in", partial(bench.plan.zoom, 1.5), "add", "bare"),
        m.button("Show everything", m.assign(bench.plan, "fitted", False), "fit", "bare"),
    )
    return [toolbar, picture]


def _paths(console: Console) -> Tree:
    """In metres under one transform, so that moving the plan does not remake them."""
    plan, ways = console.bench.plan, console.bench.ways(console.tracks, console.stage)
    (x, y), scale = plan.to_pixels(0, 0), 1 / plan.metres_per_pixel
    colours = {item.track: item.colour for item in console.venue.objects}
    lines = (
        el("polyline", points=way.points, stroke=colours.get(name, ANYONE), key=name)
        for name, way in ways.items()
    )
    origin = el("path.origin", d=f"M{x - 6:.0f} {y:.0f}h12m-6-6v12")
    return el("g", el("g.ways", *lines, transform=f"matrix({scale} 0 0 {-scale} {x} {y})"), origin)


def _markers(console: Console) -> list[Tree]:
    bench, stage = console.bench, console.stage
    selected, cameras = bench.selected, stage.cameras
    shapes, labels, taken = [], [], list[tuple[float, float, float]]()
    marks = markers(console.venue, stage)
    for item in sorted(marks, key=lambda item: (item != selected, _is_scenery(item))):
        place, bearing = marks[item]
        x, y = pixel = _whole(bench.plan.to_pixels(*place))
        state = ".selected" * (item == selected)
        if isinstance(item, Rig):
            half, reach = cameras[item.id].fov[0] / 2, 260 if state else 44
            corners = [
                pixel,
                *(_whole(handle(pixel, bearing + half * n / 2, reach)) for n in range(-2, 3)),
            ]
            body = (
                el("polygon.field", points=" ".join(f"{a},{b}" for a, b in corners)),
                el("rect", x=x - 4, y=y - 4, width=8, height=8),
            )
            state += ".excluded" * item.excluded
        else:
            body = (
                el("circle", cx=x, cy=y, r=3.5 if _is_scenery(item) else 5, fill=item.colour),
                [],
            )
        grip = _whole(handle(pixel, bearing)) if item == selected and can_turn(item) else None
        shapes.append(
            el(f"g.marker{state}", *body, grip and el("circle.handle", cx=grip[0], cy=grip[1], r=7))
        )
        right = x + 16 + _LABEL_PIXELS[0] * len(item.label)
        is_crowded = any(
            x < end and start < right and abs(y - top) < _LABEL_PIXELS[1]
            for start, end, top in taken
        )
        if item == selected or not (is_crowded or _is_scenery(item)):
            taken.append((x, right, y))
            labels.append(el("text", item.label, x=x + 10, y=y + 4))
    return [el("g", *reversed(shapes)), el("g", *labels)]


def _is_scenery(item: Item) -> bool:
    return isinstance(item, Entrant) and item.role == "scenery"


def _whole(pixel: Point) -> tuple[int, int]:
    return round(pixel[0]), round(pixel[1])
