"""Reads the faces of a Wavefront OBJ file, and their diffuse colours from its MTL files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from homestraight.errors import InputError
from homestraight.shots.geometry import Array
from homestraight.shots.model import FILE_TO_BODY, GREY, Model, check_size

MAX_CORNERS = 1000


def read_obj(name: str, data: bytes, neighbour: Callable[[str], bytes]) -> Model:
    points: list[tuple[float, float, float]] = []
    polygons: list[tuple[list[int], int]] = []
    materials, material = {"": 0}, 0
    palette: dict[str, list[float]] = {}
    count = 0
    for line, keyword, words in _statements(data):
        try:
            if keyword == "v":
                x, y, z = map(float, words[:3])
                points.append((x, y, z))
            elif keyword == "f" and len(words) >= 3:
                polygons.append(([_index(word, len(points)) for word in words], material))
                count += len(words) - 2
                check_size(count)
                if len(words) > MAX_CORNERS:
                    raise InputError(f"a face has more than the limit of {MAX_CORNERS} corners")
        except InputError as error:
            raise InputError(f"line {line}: {error}") from error
        except ValueError as error:
            raise InputError(f"line {line}: `{keyword}` needs three numbers") from error
        if keyword == "usemtl":
            material = materials.setdefault(" ".join(words), len(materials))
        elif keyword == "mtllib":
            # The shape is whole without its colours, and people often send the OBJ alone.
            with suppress(ValueError):
                palette |= _diffuse_colours(neighbour(" ".join(words)))

    vertices = np.array(points).reshape(-1, 3) @ FILE_TO_BODY.T
    faces = [(*face, paint) for corners, paint in polygons for face in _split(corners, vertices)]
    table = np.array(faces, int).reshape(-1, 4)
    colours = np.array([palette.get(material, GREY) for material in materials])
    return Model(name, vertices[table[:, :3]], colours[table[:, 3]], list(materials), table[:, 3])


def _statements(data: bytes) -> Iterator[tuple[int, str, list[str]]]:
    text = re.sub(r"\\\r?\n", " ", data.decode("utf-8-sig", "replace"))
    for number, line in enumerate(text.splitlines(), 1):
        if words := line.partition("#")[0].split():
            yield number, words[0].lower(), words[1:]


def _index(word: str, defined: int) -> int:
    """Indices count from 1, or back from the latest vertex."""
    index = int(word.partition("/")[0])
    if not 1 <= abs(index) <= defined:
        raise InputError(f"a face uses vertex {index}, but {defined} are defined")
    return index - 1 if index > 0 else defined + index


def _diffuse_colours(data: bytes) -> dict[str, list[float]]:
    colours, material = {}, ""
    for _, keyword, words in _statements(data):
        if keyword == "newmtl":
            material = " ".join(words)
        elif keyword == "kd" and len(words) == 3:
            colours[material] = [float(word) for word in words]
    return colours


def _split(corners: list[int], vertices: Array) -> Iterator[list[int]]:
    """A polygon's triangles, by clipping ears: a fan would cover the notch of a concave one."""
    if len(corners) > 3:
        ring = vertices[corners] - vertices[corners[0]]
        normal = ring[:-1].T @ ring[1:]
        normal -= normal.T  # Newell's: each entry is twice the area seen along the third axis
        across, up = divmod(int(normal.argmax()), 3)
        flat = dict(zip(corners, (ring[:, across] + 1j * ring[:, up]).tolist(), strict=True))
        at = misses = 0
        while len(corners) > 3 and misses < len(corners):
            ear = [corners[(at + step) % len(corners)] for step in range(3)]
            a, b, c = (flat[corner] for corner in ear)
            others = (point for point in map(flat.__getitem__, corners) if point not in (a, b, c))
            if _turn(a, b, c) >= 0 and not any(
                _turn(a, b, p) >= 0 and _turn(b, c, p) >= 0 and _turn(c, a, p) >= 0 for p in others
            ):
                yield ear
                del corners[(at + 1) % len(corners)]
                misses = 0
            else:
                at, misses = (at + 1) % len(corners), misses + 1
    for at in range(1, len(corners) - 1):
        yield [corners[0], corners[at], corners[at + 1]]


def _turn(a: complex, b: complex, c: complex) -> float:
    return ((b - a).conjugate() * (c - a)).imag
