"""The panels under the editor: objects, conditions, weights, the library and the renders."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import Any

from homestraight.director.actions import shot_list
from homestraight.director.console import ANYONE, Console
from homestraight.director.shots import example_edits
from homestraight.director.shots.running import PATTERN_NAMES, RunningShot
from homestraight.director.shots.saved import dump_shots
from homestraight.director.views import markup as m
from homestraight.director.views.answer import PARTS
from homestraight.director.views.frame import files_handler
from homestraight.director.views.markup import Tree, el
from homestraight.director.views.renders import renders
from homestraight.errors import InputError
from homestraight.shots.geometry import VIEWS
from homestraight.shots.query import PRESETS, Constraint
from homestraight.shots.scene import SceneObject

_MEANINGS = ("how much, how large", "from which side", "where in the frame")


def panels(console: Console) -> list[Tree | None]:
    names = {name: name.capitalize() for name in (*_OF_A_SHOT, *_OF_THE_PAGE)}
    shot, name = console.shots.active, console.panel
    if name in _OF_THE_PAGE:
        body = _OF_THE_PAGE[name](console)
    else:
        body = _OF_A_SHOT[name](console, shot) if shot else [m.note("No shot is running.")]
    tabs = m.segments("Panel", names, name, partial(setattr, console, "panel"), "tabs")
    return [tabs, el(".panel", *body, key=name)]


def _who(console: Console) -> dict[str, str]:
    """`any:KIND` for each kind, then `id:ID` for each object."""
    objects = sorted(console.venue.objects, key=lambda item: item.role != "competitor")
    kinds = {f"any:{item.kind}": f"Any {item.kind}" for item in objects if item.role != "scenery"}
    return kinds | {f"id:{item.id}": item.label for item in objects}


def _who_select(console: Console, label: str, item: SceneObject | Constraint, change: Any) -> Tree:
    chosen = f"id:{item.id}" if item.id else f"any:{item.kind}"
    offers = _who(console)
    offers.setdefault(chosen, f"{item.id or item.kind} (not here)")
    return m.select(label, chosen, lambda who: change(_cast(console, who)), *m.options(offers))


def _cast(console: Console, who: str) -> SceneObject:
    how, _, name = who.partition(":")
    for item in console.stage.scene.objects:
        if name == (item.id if how == "id" else item.kind):
            return SceneObject(item.id if how == "id" else None, item.kind, item.model)
    raise InputError(f"The venue has no {name}.")


def _objects(console: Console, shot: RunningShot) -> Tree:
    if (scene := shot.example) is None:
        return [m.note("This shot has no example.")]

    def line(index: int, item: SceneObject) -> Tree:
        entrant, number = console.venue.entrant(item.id), index + 1
        pick = el(
            "button.bare",
            m.swatch(entrant.colour if entrant else ANYONE),
            type="button",
            aria_label=f"Select object {number}",
            aria_pressed=index == shot.selected,
            onClick=lambda _: setattr(shot, "selected", index),
        )
        who = _who_select(console, f"Object {number}", item, partial(shot.name_object, index))
        remove = m.button(f"Remove object {number}", partial(shot.remove, index), "delete", "bare")
        return el("li.row", pick, who, remove)

    def set_lens(position: float) -> None:
        shot.pose(example_edits.with_lens(scene, math.exp(-position)), dragging=True)

    width = scene.cameras[0].fov[0]
    lens = m.slider(
        "Lens",
        round(-math.log(width), 2),
        set_lens,
        min=-4.8,
        max=0,
        step=0.02,
        aria_valuetext=f"{width:.0f} degrees",
        onChange=lambda _: shot.history.release(),
    )
    return [
        el("ul.lines", *(line(*each) for each in enumerate(scene.objects))),
        m.row(m.menu("Add an object…", _who(console), lambda who: shot.add(_cast(console, who)))),
        shot.selected is not None and _pose(shot, shot.selected, scene.objects[shot.selected]),
        el(".gauge", el("span", "Lens"), lens, el("b", f"{width:.0f}°")),
    ]


def _pose(shot: RunningShot, index: int, item: SceneObject) -> Tree:
    def place(axis: int, metres: float) -> None:
        shot.change_object(
            index, position=[metres if n == axis else p for n, p in enumerate(item.position)]
        )

    axes = enumerate(("East", "North", "Up"))
    return m.row(
        *(m.number(name, item.position[axis], partial(place, axis), "m", 1) for axis, name in axes),
        m.number(
            "Heading", item.heading, lambda value: shot.change_object(index, heading=value), "°", 0
        ),
    )


def _conditions(console: Console, shot: RunningShot) -> Tree:
    query = shot.query
    cameras = {"": "Any camera"} | {rig.id: rig.label for rig in console.venue.cameras}

    def add(who: str) -> None:
        item = _cast(console, who)
        shot.change(constraints=(*query.constraints, Constraint(item.id, item.kind, visible=0.5)))

    passing = sum(entry.passes for entry in shot.entries.values())
    return [
        m.choice("Camera", cameras, query.camera, lambda id: shot.change(camera=id or None)),
        *(_condition(console, shot, index) for index in range(len(query.constraints))),
        m.row(m.menu("Add a condition on…", _who(console), add)),
        m.note(f"{passing} of {m.counted(len(shot.entries), 'camera')} pass. Those come first."),
    ]


def _condition(console: Console, shot: RunningShot, index: int) -> Tree:
    bounds = shot.query.constraints
    bound, views = bounds[index], dict(bounds[index].views)

    def put(*replacement: Constraint) -> None:
        shot.change(constraints=bounds[:index] + replacement + bounds[index + 1 :])

    def put_share(name: str, percent: float) -> None:
        if not 0 <= percent <= 100:
            raise InputError("A share is from 0 to 100%.")
        shares = tuple((v, s) for v, s in (views | {name: percent / 100}).items() if s)
        changes: dict[str, Any] = {"views": shares} if name in VIEWS else {name: percent / 100}
        put(replace(bound, **changes))

    least = {"visible": bound.visible, "fill": bound.fill, **views}
    labels = {"visible": "Of it", "fill": "Of the frame"} | {
        view: f"Of its {view}" for view in VIEWS
    }
    unused = {view: view.capitalize() for view in VIEWS if view not in views}
    who = _who_select(
        console, f"Subject {index + 1}", bound, lambda o: put(replace(bound, id=o.id, kind=o.kind))
    )
    return el(
        ".card",
        m.row(
            el("span", "Shows"),
            who,
            el("span", "with at least"),
            m.button(f"Remove condition {index + 1}", put, "delete", "bare"),
        ),
        el(
            ".fields",
            *(m.number(labels[n], 100 * s, partial(put_share, n), "%") for n, s in least.items()),
            unused and m.menu("A side…", unused, lambda view: put_share(view, 50)),
        ),
    )


def _weights(console: Console, shot: RunningShot) -> Tree:
    def gauge(part: int) -> Tree:
        name, value, prior = (
            PARTS[part],
            shot.weights.values[part],
            shot.feedback.prior.values[part],
        )
        shift = round(100 * (value - prior))
        control = m.slider(
            f"{name} weight",
            round(value, 2),
            partial(shot.weigh_part, part),
            min=0,
            max=1,
            step=0.01,
        )
        label = el("span", el(f"span.part.{name.lower()}", name), el("small", _MEANINGS[part]))
        return el(
            ".gauge.weight",
            label,
            control,
            el("b", f"{value:.0%}", shift and el("small", f"{shift:+}")),
        )

    takes, presets = shot.feedback.takes, {name: name.capitalize() for name in PRESETS}
    preset = next((name for name, weights in PRESETS.items() if weights == shot.weights), None)
    reset = partial(shot.weigh, shot.feedback.prior) if takes else None
    return [
        *map(gauge, range(3)),
        m.segments("Preset", presets, preset, lambda name: shot.weigh(PRESETS[name])),
        m.row(
            m.toggle(
                "Learn from my takes", console.learning, partial(setattr, console, "learning")
            ),
            el("span.grow.note", f"{m.counted(takes, 'take')} so far"),
            m.button("Reset", reset),
        ),
    ]


def _library(console: Console) -> Tree:
    shot, library = console.shots.active, console.shot_store.library

    def export() -> None:
        console.host.download("shots.json", dump_shots(library.values()))

    def line(key: str) -> Tree:
        saved = library[key]
        return el(
            "li.row",
            m.button(
                saved.name,
                partial(shot_list.start_saved, console, saved),
                "play",
                "quiet.grow",
            ),
            m.button(
                f"Delete {saved.name}", partial(shot_list.delete, console, key), "delete", "bare"
            ),
            key=key,
        )

    can_start = bool(console.venue.competitors)
    patterns = (
        m.button(label, partial(shot_list.start_pattern, console, name) if can_start else None)
        for name, label in PATTERN_NAMES.items()
    )
    saved = sorted(library, key=lambda key: library[key].name.casefold())
    return [
        el(".row.even", *patterns, role="group", aria_label="Patterns"),
        shot
        and m.row(
            m.text(
                "Name of this shot",
                shot.name,
                lambda name: setattr(shot, "name", name or shot.name),
            ),
            m.button("Save", partial(shot_list.save, console, shot), "save", "primary"),
        ),
        el("ul.lines", *map(line, saved))
        if saved
        else m.note("Shots that you save are listed here."),
        m.row(
            m.file_button(
                "Import", files_handler(console), accept=".json,.glb,.gltf,.bin,.obj,.mtl"
            ),
            m.button("Export", export if saved else None, "export"),
        ),
        m.note("Import takes exported shots, a query file, or a glTF scene with a camera."),
    ]


_OF_A_SHOT = {"objects": _objects, "conditions": _conditions, "weights": _weights}
_OF_THE_PAGE = {"library": _library, "renders": renders}
