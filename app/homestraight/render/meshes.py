"""Models on the graphics card, as the analysis draws them: many copies in one call."""

from __future__ import annotations

from typing import Any

import numpy as np

from homestraight.render.gl import Context
from homestraight.shots.model import Model

_VERTEX = {0: 4}  # a point measured from the model's centre, and the view of its triangle
_INSTANCE = {1: 4, 2: 4, 3: 4, 4: 4}  # the rows of a matrix, and a vector for the shader's own use
INSTANCE_FLOATS = sum(_INSTANCE.values())


class Mesh:
    def __init__(self, context: Context, model: Model) -> None:
        gl, self._context = context.gl, context
        corners = np.empty((len(model.triangles), 3, 4), np.float32)
        corners[..., :3], corners[..., 3] = model.triangles - model.centre, model.views[:, None]
        rows = corners.reshape(-1, 4)
        _, first, indices = np.unique(rows.view("V16"), return_index=True, return_inverse=True)
        order = first.argsort()  # vertices in order of first use stay in the vertex cache
        self._count = len(rows)
        self._array = gl.createVertexArray()
        gl.bindVertexArray(self._array)
        self._buffers = (
            context.buffer(rows[first[order]]),
            context.buffer(order.argsort()[indices].astype(np.uint32), gl.ELEMENT_ARRAY_BUFFER),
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


def mesh_of(context: Context, model: Model) -> Mesh:
    return context.keep_for(model, lambda: Mesh(context, model))
