"""Coarse stand-ins for detailed models, which a software renderer would take seconds to analyse."""

from __future__ import annotations

from dataclasses import replace
from weakref import WeakKeyDictionary

from homestraight.shots.detail import at_most
from homestraight.shots.query import Query
from homestraight.shots.scene import Scene

#: The most that a model is analysed with where there is no graphics card.
SOFTWARE_TRIANGLES = 5000


class StandIns:
    """With `triangles` of None, every model stays as it is."""

    def __init__(self, triangles: int | None) -> None:
        self._triangles = triangles
        # The analyser measures an example once, for as long as that very example lives.
        self._examples: WeakKeyDictionary[Scene, Scene] = WeakKeyDictionary()

    def scene(self, scene: Scene) -> Scene:
        most = self._triangles
        if most is None or all(len(item.model.triangles) <= most for item in scene.objects):
            return scene
        objects = (replace(item, model=at_most(item.model, most)) for item in scene.objects)
        return replace(scene, objects=tuple(objects))

    def query(self, query: Query) -> Query:
        if query.example is None or (example := self.scene(query.example)) is query.example:
            return query
        return replace(query, example=self._examples.setdefault(query.example, example))
