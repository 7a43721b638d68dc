"""Files that are dropped on the page or chosen in it: what each one is, and where it goes."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from homestraight.director.console import Console
from homestraight.director.shots.running import RunningShot
from homestraight.director.shots.saved import SavedShot, import_gltf, parse_shots
from homestraight.director.venue import edits
from homestraight.director.venue.bundle import Bundle, encode_files, unpack
from homestraight.director.venue.format import Venue, parse_venue
from homestraight.errors import InputError
from homestraight.shots.documents import parse_json
from homestraight.tracking import FrameRateNeeded


async def receive(console: Console, dropped: Mapping[str, Any]) -> None:
    """While setting up, tracks and models join the venue. While directing, tracks start a new
    venue and a glTF file is an example. Whatever fails changes nothing.
    """
    files: dict[str, bytes] = {}
    for name, data in dropped.items():
        if not isinstance(data, bytes):
            raise InputError(f"{name}: to show a video, choose it as a camera's picture in Set-up")
        files |= unpack(data, name) if name.lower().endswith(".zip") else {name: data}
    documents = {name: files.pop(name) for name in list(files) if name.lower().endswith(".json")}
    for name, text in documents.items():
        await _receive_document(console, name, text, files)
    if documents or not files:
        return
    examples = [name for name in files if name.lower().endswith((".glb", ".gltf"))]
    if examples and console.screen == "direct" and not any(map(edits.is_track_file, files)):
        kind = next((item.kind for item in console.venue.competitors), "object")
        for name in examples:
            console.shots.add(
                RunningShot(_stem(name), *import_gltf(name, files, kind, console.stage.scene))
            )
        return
    try:
        add_files(console, files)
    except FrameRateNeeded:
        console.unmeasured, console.dialog = files, "units"


def add_files(
    console: Console, files: Mapping[str, bytes], pitch: bool = False, **units: Any
) -> None:
    """With `pitch`, x and y are hundredths of a football pitch's length and width."""
    recordings = list(filter(edits.is_track_file, files))
    models = [name for name in files if name.lower().endswith(edits.MODEL_SUFFIXES)]
    if not recordings and not models:
        raise InputError(f"{', '.join(files)}: drop it together with the model that needs it")
    if recordings and console.live:
        raise InputError(
            f"{recordings[0]}: to replay a recording, first leave Live for another venue"
        )
    if pitch:
        units |= {"scale": (1.05, 0.68), "shift": (-52.5, -34.0)}
    is_new = bool(recordings) and console.screen == "direct"
    base = Bundle(Venue(_stem(recordings[0])), {}) if is_new else console.bench.bundle
    bundle = edits.with_files(base, files, **units)
    if pitch:
        bundle = bundle.changed(replace(bundle.venue, ground="pitch"))
    if is_new:
        console.create(bundle)
    else:
        console.bench.history.push(bundle)
    console.screen, console.dialog, console.unmeasured = "setup", "", {}
    if recordings:
        console.bench.plan.fitted = False
    if models:
        console.notices.tell(f"{', '.join(models)} can now be chosen as an object's model.")


async def _receive_document(
    console: Console, name: str, text: bytes, files: dict[str, bytes]
) -> None:
    try:
        data = parse_json(text) if b'"shots"' not in text[:100] else {"shots": ()}
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if not isinstance(data, dict):
        raise InputError(f"{name}: not a venue, a query or a library of shots")
    if "shots" in data:
        shots = parse_shots(text, name)
        for saved in shots:
            saved.open(console.bench.bundle)
        console.panel = "library"
        await console.store.save_shots(shots)
        console.notices.tell(f"{name}: its shots are in the library.")
    elif "format" in data:
        venue = parse_venue(text, name)
        # A browser gives dropped files no folders.
        named = [source.file for source in venue.tracks] + [item.model for item in venue.objects]
        places = {posixpath.basename(path): path for path in named}
        bundle = Bundle(venue, {places.get(n, n): data for n, data in files.items()})
        if console.live:
            console.bench.history.push(edits.for_live(bundle))
            console.notices.tell(f"The live venue is now {venue.name}.", console.bench.history.undo)
        else:
            console.create(bundle)
    else:
        shot = RunningShot.from_shot(
            SavedShot(name, data, encode_files(files)), console.bench.bundle
        )
        shot.name = _stem(name)
        console.shots.add(shot)


def _stem(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name))[0]
