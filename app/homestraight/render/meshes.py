"""Models on the graphics card, as the analysis draws them: many copies in one call."""

from __future__ import annotations

from typing import Any

import numpy as np

from homestraight.render.gl import Context
from homestraight.shots.geometry import VIEWS, Array
from homestraight.shots.model import Model

_VERTEX = {0: 4}  # a point measured from the model's centre, and the view of its triangle
_INSTANCE = {1: 4, 2: 4, 3: 4, 4: 4}  # the rows of a matrix, and a vector for the shader's own use
INSTANCE_FLOATS = sum(_INSTANCE.values())


class Mesh:
    def __init__(self, context: Context, model: Model) -> None:
        gl, self._context = context.gl, context
        vertices, indices = _indexed(model)
        self._count = indices.size
        self._array = gl.createVertexArray()
        gl.bindVertexArray(self._array)
        self._buffers = (
            context.buffer(vertices),
            context.buffer(indices, gl.ELEMENT_ARRAY_BUFFER),
        )
        context.attributes(self._buffers[0], _VERTEX)

    def draw(self, instances: Any, first: int, count: int) -> None:
        gl = self._context.gl
        gl.bindVertexArray(self._array)
        self._context.attributes(instances, _INSTANCE, divisor=1, first=first)
        gl.drawElementsInstanced(gl.TRIANGLES, self._count, gl.UNSIGNED_INT, 0, count)

    def delete(self) -> None:
        gl = self._context.gl
        gl.deleteVertexArray(self._array)
        for buffer in self._buffers:
            gl.deleteBuffer(buffer)


def _indexed(model: Model) -> tuple[Array, Array]:
    """A triangle's view is read from its last corner, so the others share any vertex in place."""
    points = (model.triangles - model.centre).astype(np.float32).reshape(-1, 3)
    by_place = np.lexsort(points.T)
    point_of: Array = np.zeros(len(points), int)
    point_of[by_place[1:]] = np.diff(points[by_place], axis=0).any(1).cumsum()
    point_of = point_of.reshape(-1, 3)
    view_at = np.zeros(len(points), int)
    view_at[point_of[:, 2]] = model.views
    keys = len(VIEWS) * point_of + view_at[point_of]
    keys[:, 2] = len(VIEWS) * point_of[:, 2] + model.views
    distinct, first, indices = np.unique(keys, return_index=True, return_inverse=True)
    order = first.argsort()  # vertices in order of first use stay in the vertex cache
    vertices = np.empty((len(order), 4), np.float32)
    vertices[:, :3], vertices[:, 3] = (
        points[first[order]],
        distinct[order] % len(VIEWS),
    )
    return vertices, order.argsort()[indices].astype(np.uint32)


def mesh_of(context: Context, model: Model) -> Mesh:
    return context.keep_for(model, lambda: Mesh(context, model))
