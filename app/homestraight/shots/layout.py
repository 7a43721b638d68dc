"""A scene as arrays: where every object stands in every camera's frame."""

from __future__ import annotations

import numpy as np

from homestraight.shots.geometry import CORNERS, NEAR, Array, half_tangents, rotation
from homestraight.shots.scene import Scene

_EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]).T


class Layout:
    """Arrays are indexed [camera], [object] or [camera, object].

    `transforms` (3 x 4) take a model's points, measured from its centre, to the camera's
    (right, forward, up). They are worked out in float64, so a venue far from the origin is as
    exact as one near it.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        objects, cameras = scene.objects, scene.cameras
        self.models = list(dict.fromkeys(item.model for item in objects))
        self.model_of = np.array([self.models.index(item.model) for item in objects], int)
        index = {item.id: at for at, item in enumerate(objects)}
        world = len(objects)  # what an unmounted camera is mounted on
        mounts = np.array([world if c.mount is None else index[c.mount] for c in cameras], int)
        poses = np.array(
            [(*item.position, item.heading, item.pitch, item.roll) for item in objects]
            + [(0.0,) * 6]
            + [(*camera.position, camera.pan, camera.tilt, camera.roll) for camera in cameras]
        )
        places, turns = poses[:, :3], rotation(*poses[:, 3:].T)
        middles = np.array([model.centre for model in self.models]).reshape(-1, 3)[self.model_of]

        self.centres: Array = places[:world] + _apply(turns[:world], middles)
        self.eyes: Array = places[mounts] + _apply(turns[mounts], places[world + 1 :])
        self.fovs = np.array([camera.fov for camera in cameras], float).reshape(-1, 2)
        self.frames = half_tangents(self.fovs)
        self.is_mount: Array = mounts[:, None] == np.arange(world)
        to_camera = (turns[mounts] @ turns[world + 1 :]).transpose(0, 2, 1)
        placed = np.empty((len(cameras), world, 3, 4))
        placed[..., :3], placed[..., 3] = turns[:world], self.centres - self.eyes[:, None]
        self.transforms: Array = to_camera[:, None] @ placed

    def bounds(self, cameras: slice = slice(None)) -> tuple[Array, Array]:
        """The least and greatest (x, y, depth) of each object, x and y on the image plane.

        For what a camera cannot see at all, the least is above the greatest.
        """
        halves = np.array([model.high - model.centre for model in self.models]).reshape(-1, 3)
        corners = np.ones((len(halves), 4, 8))
        corners[:, :3] = halves[:, :, None] * CORNERS.T
        transforms, frames = self.transforms[cameras], self.frames[cameras, None]
        low, high = _box_bounds(transforms @ corners[self.model_of])
        low[self.is_mount[cameras]], high[self.is_mount[cameras]] = np.inf, -np.inf

        # A box is loose. What it puts in frame is worth a closer look.
        overlap = np.minimum(high[..., :2], frames) - np.maximum(low[..., :2], -frames)
        in_frame = overlap.min(2) > 0
        for at, model in enumerate(self.models):
            pairs = (in_frame & (self.model_of == at)).nonzero()
            placed = transforms[pairs]
            points = (placed[..., :3].reshape(-1, 3) @ model.hull.T).reshape(-1, 3, len(model.hull))
            right, depth, up = (points + placed[..., 3:]).transpose(1, 0, 2)
            clear = depth.min(1, keepdims=True) >= NEAR
            depth = np.maximum(depth, NEAR)
            image = np.stack([right / depth, up / depth, depth], 1)
            low[pairs] = np.where(clear, image.min(2), low[pairs])
            high[pairs] = np.where(clear, image.max(2), high[pairs])
        return low, high


def _box_bounds(corners: Array) -> tuple[Array, Array]:
    """From (..., 3, 8) corners in a camera's frame, the range of (x, y, depth) in front of it."""
    depths = corners[..., 1, :]
    ahead = depths >= NEAR
    low, high = _range(corners, ahead)
    # Corners behind the eye would flip sign, so a box that passes it is cut at the near plane.
    cut = ahead.any(-1) & ~ahead.all(-1)
    if cut.any():
        start, end = corners[cut][..., _EDGES[0]], corners[cut][..., _EDGES[1]]
        crosses = (start[:, 1] >= NEAR) != (end[:, 1] >= NEAR)
        along = (NEAR - start[:, 1]) / np.where(crosses, end[:, 1] - start[:, 1], 1)
        cut_low, cut_high = _range(start + along[:, None] * (end - start), crosses)
        low[cut], high[cut] = np.minimum(low[cut], cut_low), np.maximum(high[cut], cut_high)
    return low, high


def _range(points: Array, counted: Array) -> tuple[Array, Array]:
    image = points[..., [0, 2, 1], :]
    image[..., :2, :] /= np.maximum(image[..., 2:, :], NEAR)
    counted = counted[..., None, :]
    return np.where(counted, image, np.inf).min(-1), np.where(counted, image, -np.inf).max(-1)


def _apply(turns: Array, points: Array) -> Array:
    turned: Array = (turns @ points[..., None])[..., 0]
    return turned
