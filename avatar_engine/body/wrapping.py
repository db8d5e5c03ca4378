"""Giving one of anny's bodies the shape of another body model, or the joints of another rig."""

from dataclasses import replace

import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.spatial import KDTree

from avatar_engine.body.body import SIDES, Body, Skeleton
from avatar_engine.geometry.arrays import Floats, mix, smoothstep
from avatar_engine.geometry.mesh import AtPoints, Mesh

_LIMBS = [side + bone for side in SIDES for bone in ("Arm", "ForeArm", "Hand", "Leg", "Foot")]
"""The joints that body models put in the same places."""
_SPACING = 0.055
_SMOOTHING = (0.1, 0.03, 0.01)
_NORMAL_WEIGHT = 0.03
"""A match is as much worse for facing a radian away as for being so many metres off."""


def wrapped(body: Body, target: Body) -> Body:
    """Warps a body onto another in the same pose, by non-rigid iterative closest points."""
    joints = np.array([[one.skeleton.joint(name) for name in _LIMBS] for one in (body, target)])
    free = np.flatnonzero(sum(map(body.weight_of, ("Neck", "LeftHand", "RightHand"))) < 0.3)
    cells = np.rint(body.mesh.vertices[free] / _SPACING)
    samples = free[np.unique(cells, axis=0, return_index=True)[1]]
    starts, normals = body.mesh.vertices[samples], body.mesh.normals[samples]
    points, facing = target.mesh.sampled_points(0.01)
    surface = KDTree(np.hstack([points, _NORMAL_WEIGHT * facing]))
    shift = RBFInterpolator(joints[0], joints[1] - joints[0], kernel="linear")
    for smoothing in _SMOOTHING:
        _, nearest = surface.query(np.hstack([starts + shift(starts), _NORMAL_WEIGHT * normals]))
        sources, ends = np.vstack([starts, joints[0]]), np.vstack([points[nearest], joints[1]])
        shift = RBFInterpolator(sources, ends - sources, kernel="linear", smoothing=smoothing)
    neck = body.skeleton.joint("Neck")

    def warped(places: Floats) -> Floats:
        """The head moves as one with the neck."""
        on_head = smoothstep(places[:, 1] - neck[1], -0.05, 0)
        return places + mix(shift(places), shift(neck[None]), on_head)

    return _warped(body, warped)


def on_joints(body: Body, skeleton: Skeleton) -> Body:
    """Warps a body so that its joints are those of a skeleton with the same names."""
    names = [name for name in body.skeleton.names if name in skeleton.names]
    sources, ends = ([one.joint(name) for name in names] for one in (body.skeleton, skeleton))
    return _warped(body, RBFInterpolator(sources, ends, kernel="linear", degree=1))


def _warped(body: Body, warped: AtPoints) -> Body:
    return replace(
        body,
        mesh=Mesh(warped(body.mesh.vertices), body.mesh.faces),
        skeleton=replace(body.skeleton, joints=warped(body.skeleton.joints)),
        face=dict(zip(body.face, warped(np.array(list(body.face.values()))), strict=True)),
        helpers=warped(body.helpers),
    )
