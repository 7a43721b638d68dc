"""Opens scenes and queries on disk. Models are named relative to the file that names them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from homestraight.errors import InputError
from homestraight.shots.builtin import PREFIX, builtin_model
from homestraight.shots.documents import Models, parse_json, query_from_json, scene_from_json
from homestraight.shots.importing import query_from_gltf
from homestraight.shots.loading import MAX_BYTES, Read, load_model
from homestraight.shots.model import Model
from homestraight.shots.query import Query
from homestraight.shots.scene import Scene

T = TypeVar("T")


def open_scene(path: Path) -> Scene:
    scene = _open(path, scene_from_json)
    if not scene.cameras:
        raise InputError(f"{path}: the scene has no camera")
    return scene


def open_query(path: Path, scene: Scene) -> Query:
    """JSON, or a glTF file, whose unrecognised objects stand for the scene's commonest kind."""
    if path.suffix.lower() not in (".gltf", ".glb"):
        return _open(path, query_from_json)
    kinds = Counter(item.kind for item in scene.objects) or Counter(["object"])
    return query_from_gltf(path.name, _reader(path.parent), kinds.most_common(1)[0][0], scene)


def _open(path: Path, from_json: Callable[[Any, Models], T]) -> T:
    read = _reader(path.parent)
    try:
        return from_json(parse_json(read(path.name)), lambda name: _model(name, read))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _model(name: str, read: Read) -> Model:
    if name.startswith(PREFIX):
        return builtin_model(name)
    return load_model(name.replace("\\", "/"), read)


def _reader(folder: Path) -> Read:
    def read(name: str) -> bytes:
        with (folder / name).open("rb") as file:
            return file.read(MAX_BYTES + 1)  # enough to know that it is too large

    return read
