"""A 3D model as the analysis sees it: opaque, two-sided triangles in the body frame."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from homestraight.errors import InputError
from homestraight.shots.geometry import CORNERS, Array

MAX_TRIANGLES = 1_000_000
MAX_METRES = 1e8
GREY = (0.6, 0.6, 0.6)
#: glTF and OBJ points (left, up, front) to body points (right, forward, up).
FILE_TO_BODY = np.array([[-1.0, 0, 0], [0, 0, 1], [0, 1, 0]])
_TIE = 1e-4
_HULL_CELLS = 3


class NoTriangle(InputError):
    def __init__(self) -> None:
        super().__init__("the model has no triangle")


class Model:
    """Immutable, and equal only to itself, so that what is derived from it can be cached.

    `triangles` is (T, 3, 3). Per triangle, `normals` follow the winding, `colours` are linear RGB,
    `material_of` indexes the names in `materials`, and `views` indexes `VIEWS` for the front side.
    """

    def __init__(
        self,
        name: str,
        triangles: ArrayLike,
        colours: ArrayLike | None = None,
        materials: Sequence[str] = ("",),
        material_of: ArrayLike = 0,
    ) -> None:
        corners = np.asarray(triangles, float).reshape(-1, 3, 3)
        check_size(len(corners))
        if not (np.abs(corners) <= MAX_METRES).all():
            raise InputError(f"a vertex is not a finite number within {MAX_METRES:g} m")
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        lengths = np.linalg.norm(normals, axis=1)
        kept = lengths > 1e-12 * np.square(np.ptp(corners, axis=1)).sum(1)
        if not kept.any():
            raise NoTriangle

        self.name = name
        self.triangles: Array = corners[kept]
        self.normals: Array = normals[kept] / lengths[kept, None]
        self.views = _views_of(self.normals)
        paint = np.asarray(GREY if colours is None else colours, np.float32)
        self.colours: Array = np.broadcast_to(paint, normals.shape)[kept]
        self.materials = tuple(materials)
        self.material_of: Array = np.broadcast_to(material_of, kept.shape)[kept]
        self.low: Array = self.triangles.min((0, 1))
        self.high: Array = self.triangles.max((0, 1))
        self.centre: Array = (self.low + self.high) / 2
        self.radius = float(np.linalg.norm(self.triangles - self.centre, axis=2).max())

    @cached_property
    def hull(self) -> Array:
        """At most a few hundred points, from the centre, that enclose the model closely.

        They are the corners of a box round the vertices in each cell of a coarse grid.
        """
        points = self.triangles.reshape(-1, 3) - self.centre
        size = np.maximum(self.high - self.low, 1e-9)
        cells = np.clip(_HULL_CELLS * (points / size + 0.5), 0, _HULL_CELLS - 1).astype(int)
        cell_of = cells @ _HULL_CELLS ** np.arange(3)
        groups = [points[cell_of == cell] for cell in np.unique(cell_of)]
        boxes = [np.where(CORNERS < 0, group.min(0), group.max(0)) for group in groups]
        return np.unique(np.concatenate(boxes), axis=0)

    def __repr__(self) -> str:
        return f"<Model {self.name!r}, {len(self.triangles)} triangles>"


def check_size(triangles: int) -> None:
    if triangles > MAX_TRIANGLES:
        raise InputError(f"more than the limit of {MAX_TRIANGLES:,} triangles")


def _views_of(normals: Array) -> Array:
    """The largest component names the view; ties go to forward, then right, then up."""
    components = normals[:, [1, 0, 2]]
    sizes = np.abs(components)
    axis = (sizes >= sizes.max(1, keepdims=True) - _TIE).argmax(1)
    views: Array = 2 * axis + (components[np.arange(len(axis)), axis] < 0)
    return views
