"""How far the page's coarse stand-ins move a ranking. docs/directing.md gives these bounds."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import trimesh

from homestraight.director.shots.stand_ins import SOFTWARE_TRIANGLES, StandIns
from homestraight.director.venue.disk import open_venue
from homestraight.director.venue.stage import span
from homestraight.sample.venues import VENUES
from homestraight.shots.builtin import builtin_model
from homestraight.shots.model import Model
from homestraight.shots.patterns import pattern
from homestraight.shots.scene import Scene, SceneObject

SCORE, VISIBLE, SHARE_OF_FILL = 0.03, 0.05, 0.3


@cache
def finely_divided(model):
    """The same shape, with too many triangles to be analysed whole."""
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(model.triangles))
    while len(mesh.faces) <= SOFTWARE_TRIANGLES:
        mesh = mesh.subdivide()
    return Model(model.name, mesh.triangles)


def check_stand_ins(analysis, plain, ids):
    """`plain` has the detailed models' very shapes, so its answers are the right ones."""
    objects = tuple(replace(item, model=finely_divided(item.model)) for item in plain.objects)
    detailed, stand_ins = replace(plain, objects=objects), StandIns(SOFTWARE_TRIANGLES)
    coarse = stand_ins.scene(detailed)
    assert max(len(item.model.triangles) for item in coarse.objects) <= SOFTWARE_TRIANGLES

    def scores(scene, query):
        ranking = analysis.rank(scene, query)["ranking"]
        return {entry["camera"]: entry["similarity"] for entry in ranking}

    right = scores(plain, pattern("side", plain, ids[0]))
    found = scores(coarse, stand_ins.query(pattern("side", detailed, ids[0])))
    assert any(right.values())
    assert found == pytest.approx(right, abs=SCORE)
    whole, rough = analysis.measure([plain, coarse], ids)
    assert rough.visible == pytest.approx(whole.visible, abs=VISIBLE)
    assert rough.fill[whole.seen] == pytest.approx(whole.fill[whole.seen], rel=SHARE_OF_FILL)


@pytest.mark.parametrize("venue", VENUES, ids=lambda path: path.parent.name)
def test_in_the_sample_venues_with_every_model_detailed(analysis, venue):
    bundle = open_venue(venue)
    scene = bundle.stage(np.mean(span(bundle.tracks))).scene
    check_stand_ins(analysis, scene, [item.id for item in bundle.venue.competitors])


@pytest.mark.parametrize("name", ["rowing-boat", "dinghy", "player"])
def test_close_up_from_six_sides(analysis, name):
    it = SceneObject("it", "competitor", builtin_model(f"builtin:{name}"))
    cameras = [
        replace(pattern(shot, Scene([it]), "it").example.cameras[0], id=shot)
        for shot in ("side", "head-on", "field")
    ]
    for heading in (0, 135):
        check_stand_ins(analysis, Scene([replace(it, heading=heading)], cameras), ["it"])
