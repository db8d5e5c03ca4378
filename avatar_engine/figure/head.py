"""The stylised head.

It has a frame of its own: the origin is at eye level between the ears, and lengths are those of a
life-size head. Hair, face and headwear are all described in that frame.
"""

from dataclasses import dataclass

import numpy as np

from avatar_engine.body.body import Body
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.shapes import XYZ, capsule, ellipsoid, mirrored, smooth_max, smooth_min
from avatar_engine.geometry.volume import Volume

SKULL_CENTRE = np.array([0, 0.018, -0.002])
SKULL_RADII = (0.082, 0.094, 0.094)
CHIN = -0.104
EYE = (0.034, -0.004)
_EYES_AHEAD = 0.076
_NECK_RADIUS = 0.047
_KEYPOINTS = {
    "nose": (0, -0.03, 0.1),
    "left_eye": (*EYE, 0.082),
    "right_eye": (-EYE[0], EYE[1], 0.082),
    "left_ear": (0.086, -0.012, 0),
    "right_ear": (-0.086, -0.012, 0),
}


@dataclass(frozen=True, eq=False)
class HeadFrame:
    origin: Floats
    scale: float

    @classmethod
    def on(cls, body: Body, scale: float) -> "HeadFrame":
        """Places a head on a body. A larger head grows upwards from the chin."""
        _, height, ahead = (body.face["left_eye"] + body.face["right_eye"]) / 2
        return cls(np.array([0, height - 0.012 - CHIN * (scale - 1), ahead - _EYES_AHEAD]), scale)

    def local(self, points: Floats) -> Floats:
        return ((points - self.origin) / self.scale).astype(np.float32)

    def world(self, points: Floats) -> Floats:
        return self.origin + points * self.scale

    def world_mesh(self, mesh: Mesh) -> Mesh:
        return Mesh(self.world(mesh.vertices), mesh.faces)

    @property
    def keypoints(self) -> dict[str, Floats]:
        return {name: self.world(np.array(point)) for name, point in _KEYPOINTS.items()}


def skull(xyz: XYZ) -> Floats:
    return ellipsoid(xyz, SKULL_CENTRE, SKULL_RADII)


def skull_and_jaw(xyz: XYZ) -> Floats:
    cheeks = ellipsoid(xyz, (0, -0.036, 0.02), (0.068, 0.062, 0.067))
    jaw = smooth_min(cheeks, ellipsoid(xyz, (0, -0.078, 0.048), (0.027, 0.025, 0.027)), 0.02)
    return smooth_min(skull(xyz), jaw, 0.015)


def head_volume(frame: HeadFrame, neck_root: Floats, *, ears: bool) -> Volume:
    root = frame.local(neck_root - np.array([0, 0.04, 0]))
    volume = Volume.empty((-0.102, root[1] - 0.02, -0.11), (0.102, 0.12, 0.114), 0.003)
    xyz = mirrored(volume.xyz)
    nose = smooth_min(
        ellipsoid(xyz, (0, -0.032, 0.09), (0.0135, 0.0095, 0.013)),
        capsule(xyz, (0, 0, 0.081), (0, -0.029, 0.094), (0.006, 0.0075)),
        0.005,
    )
    head = smooth_min(skull_and_jaw(xyz), nose, 0.007)
    if ears:
        ear = ellipsoid(xyz, (0.082, -0.014, -0.002), (0.013, 0.022, 0.014))
        hollow = ellipsoid(xyz, (0.092, -0.014, 0.006), (0.008, 0.013, 0.009))
        head = smooth_min(head, smooth_max(ear, -hollow, 0.004), 0.004)
    radius = _NECK_RADIUS / frame.scale
    neck = capsule(xyz, (0, -0.04, -0.016), root, (radius, radius * 1.12))
    return volume.with_values(smooth_min(head, neck, 0.012))
