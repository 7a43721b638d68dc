"""The running shots, and the editor's picture with its tools."""

from __future__ import annotations

from functools import partial

from homestraight.director import shooting
from homestraight.director.asking import PATTERN_NAMES, Ask
from homestraight.director.console import Console
from homestraight.director.views import markup as m
from homestraight.director.views.answer import score
from homestraight.director.views.markup import Tree, el

_TOOLS = {
    "move": "Move objects",
    "turn": "Turn objects",
    "orbit": "Orbit the camera",
    "frame": "Aim the camera",
}


def shots(console: Console) -> list[Tree | None]:
    async def start(what: str) -> None:
        kind, _, name = what.partition(":")
        if rig := console.venue.rig(name):
            await shooting.use_view(console, rig)
        elif kind == "conditions":
            shooting.start_conditions(console)
        else:
            shooting.start_pattern(console, kind)

    offers = PATTERN_NAMES | {"conditions": "Conditions only"}
    offers |= {f"view:{rig.id}": f"What {rig.label} sees" for rig in console.venue.cameras}
    new = console.venue.competitors and m.menu("New shot…", offers, start)
    active, targets = (
        console.asks.active,
        {item.id: item.label for item in console.venue.competitors},
    )
    reaim = (
        active
        and targets
        and m.menu("Re-aim at…", targets, lambda id: active.reaim(console.stage.scene, id))
    )
    running = (_running(console, ask) for ask in console.asks.running)
    return [el(".heading", el("h2", "Shots"), reaim, new), el("ul.running", *running)]


def _running(console: Console, ask: Ask) -> Tree:
    best = next((entry for entry in ask.entries.values() if entry.passes and entry.matches), None)
    rig = console.venue.rig(best.camera) if best else None
    subject = console.venue.entrant(ask.subject)
    chooser = el(
        "button",
        m.swatch(subject.colour if subject else "transparent"),
        el("span.name", ask.name, subject and el("small", f" {subject.label}")),
        el("span.leader", rig.label if rig else "No camera" if ask.ranking or ask.problem else ""),
        el("b", score(best, ask)),
        type="button",
        aria_pressed=ask is console.asks.active,
        onClick=lambda _: setattr(console.asks, "active", ask),
    )
    close = m.button(f"Stop {ask.name}", partial(shooting.stop, console, ask), "close", "bare")
    return el("li", chooser, close, key=id(ask))


def example(console: Console) -> list[Tree | None]:
    ask, editor = console.asks.active, console.editor
    if ask is None:
        words = "Choose New shot." if console.venue.competitors else "Add competitors in Set-up."
        return [el(".picture.blank", m.note(f"No shot is running. {words}"))]
    if ask.example is None:
        add = m.button("Add an example", partial(shooting.add_example, console, ask))
        return [
            el(".picture.blank", m.note("This shot is conditions only."), add),
            _toolbar(console, ask),
        ]
    fault = ask.problem or "; ".join(ask.ranking.warnings if ask.ranking else ())
    picture = el(
        ".picture.editor",
        el("i.thirds"),
        el("span.badge.title", "Example"),
        fault and el("span.badge.stale.problem", fault[0].upper() + fault[1:], role="status"),
        data_view="example",
        tabIndex=0,
        role="application",
        aria_label="Example shot. N selects the next object, arrows use the tool, plus and minus zoom.",
        onKeyDown=partial(editor.press, ask),
        **m.surface(partial(editor.point, ask)),
    )
    return [picture, _toolbar(console, ask)]


def _toolbar(console: Console, ask: Ask) -> Tree:
    editor, history, scene = console.editor, ask.history, ask.example
    tools = (
        m.button(
            label,
            m.assign(editor, "tool", tool) if scene else None,
            tool,
            "bare",
            aria_pressed=tool == editor.tool,
        )
        for tool, label in _TOOLS.items()
    )
    zooms = (
        m.button(label, partial(ask.zoom, factor) if scene else None, symbol, "bare")
        for label, symbol, factor in (("Zoom out", "less", 1 / 1.2), ("Zoom in", "add", 1.2))
    )
    return el(
        ".toolbar",
        el(".segments", *tools, role="group", aria_label="Tool"),
        *zooms,
        el("span.grow"),
        m.button("Undo", history.undo if history.past else None, "undo", "bare"),
        m.button("Redo", history.redo if history.future else None, "redo", "bare"),
    )
