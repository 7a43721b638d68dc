"""Starting, stopping and saving shots."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from homestraight.director.asking import Ask
from homestraight.director.console import Console
from homestraight.director.library import Shot
from homestraight.director.venue import Rig
from homestraight.errors import InputError
from homestraight.shots.patterns import from_view, pattern
from homestraight.shots.query import Constraint, Query


def start_pattern(console: Console, name: str) -> None:
    console.asks.add_pattern(name, console.stage.scene, _subject(console))


def start_conditions(console: Console) -> None:
    bound = Constraint(_subject(console), visible=0.5, views=(("front", 0.75),))
    console.asks.add(Ask("Conditions", Query(constraints=(bound,))))
    console.panel = "conditions"


def start_saved(console: Console, shot: Shot) -> None:
    console.asks.add(Ask.from_shot(shot, console.bench.bundle))


async def use_view(console: Console, rig: Rig) -> None:
    """Makes a camera's present picture the example, leaving the scenery out."""
    analyser, stage = console.analysis.analyser, console.stage
    if analyser is None:
        raise InputError(console.analysis.paused)
    cast = {rig.mount, *(item.id for item in console.venue.objects if item.role != "scenery")}
    objects = tuple(item for item in stage.scene.objects if item.id in cast)
    scene = replace(stage.scene, objects=objects, cameras=(stage.cameras[rig.id],))
    try:
        query = from_view(scene, rig.id, await analyser.measure(scene))
    except InputError as error:
        raise InputError(f"{rig.label} shows no competitor just now.") from error
    console.asks.add(Ask(f"Like {rig.label}", query))


def add_example(console: Console, ask: Ask) -> None:
    ask.change(example=pattern("side", console.stage.scene, _subject(console)).example)


def stop(console: Console, ask: Ask) -> None:
    console.asks.close(ask)
    console.notices.tell(f"Stopped {ask.name}.", undo=partial(console.asks.add, ask))


async def save(console: Console, ask: Ask) -> None:
    await console.shelf.save_shots([ask.to_shot(console.bench.bundle.files)])
    console.notices.tell(f"Saved {ask.name}.")


async def delete(console: Console, key: str) -> None:
    shot = console.shelf.shots[key]
    await console.shelf.delete_shot(key)
    console.notices.tell(f"Deleted {shot.name}.", undo=partial(console.shelf.save_shots, [shot]))


def _subject(console: Console) -> str:
    """Whom a new shot is of: the same competitor as the present one."""
    competitors = [item.id for item in console.venue.competitors]
    if not competitors:
        raise InputError("The venue has no competitor yet.")
    present = console.asks.active.subject if console.asks.active else None
    return present if present and present in competitors else competitors[0]
