"""What a tailor needs to know of a body.

It is scaled to one size, stood on Y = 0 and measured on its left, so that garments can be described
in metres, once, and mirrored. A level is a height on that standard figure, which `height` moves to
the same place on this one.
"""

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.spatial import KDTree

from avatar_engine.body.body import Body
from avatar_engine.geometry.arrays import (
    FORWARD,
    LEFT,
    UP,
    Floats,
    Mask,
    dot,
    mix,
    reject,
    smoothstep,
    unit,
)
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.wardrobe.tubes import (
    DIRECTIONS,
    Tube,
    centre_and_radii,
    interpolated,
    with_mirror_image,
)

ANKLE, KNEE, HIP, WAIST, ARMPIT, SHOULDER = 0.08, 0.51, 0.92, 1.04, 1.27, 1.54
MARGIN = 0.03
"""How far skin runs on under the cloth at an opening."""
MIRROR = np.array([-1.0, 1, 1])
NECK_AXIS = unit([0, 1, 0.5])
"""A neckline is square to this, so it is lower in front."""
LEVEL_STEP = 0.025
LEVELS = ARMPIT - LEVEL_STEP * np.arange(50)[::-1]
_NECK_HEIGHT = 1.49
_UPRIGHT = (FORWARD, LEFT, UP)
_NECK_FLARE = 1.25
"""The neck ends where it has grown this many times as wide as at its narrowest."""
_SEAT = 0.06
"""Cloth within this of the middle of the hips follows both legs."""
_STRIDE = 0.7
"""The sine of the widest swing of a leg that a skirt leaves room for."""

Follows = Literal["skin", "limb", "trunk", "legs", "spine"]
"""How cloth moves: exactly as the skin, with the limb near it, hanging across both legs, round each
leg, or stiffly with the back."""


class Measures:
    def __init__(self, body: Body) -> None:
        neck, floor = body.skeleton.joint("Neck"), body.mesh.vertices[:, 1].min()
        self.origin = np.array([body.skeleton.joints[0, 0], floor, 0])
        self.scale = float(neck[1] - floor) / _NECK_HEIGHT
        self.skeleton = replace(body.skeleton, joints=self.standard(body.skeleton.joints))
        self.skin = skin = Mesh(self.standard(body.mesh.vertices), body.mesh.faces)
        self.folded = np.column_stack([np.abs(skin.vertices[:, 0]), skin.vertices[:, 1:]])
        """The vertices, with those of the right side mirrored onto the left."""
        self.on_head = body.weight_of("Head") > 0.6
        arm, hand = (
            body.weight_of(f"Left{bone}") + body.weight_of(f"Right{bone}")
            for bone in ("Arm", "Hand")
        )
        self.on_arm = arm > 0.5
        self._measure_trunk(self.folded[np.abs(arm - 0.5) < 0.15])
        self._measure_arm((arm > 0.3) & (hand < 0.9))
        self._measure_neck()
        self._weigh(body)

    def standard(self, points: Floats) -> Floats:
        return (points - self.origin) / self.scale

    def world(self, points: Floats) -> Floats:
        return points * self.scale + self.origin

    def height(self, level: ArrayLike) -> Floats:
        return np.asarray(
            np.interp(np.asarray(level), (0, ANKLE, KNEE, HIP, ARMPIT), self._heights)
        )

    def edges(self, of: Mask) -> Floats:
        """Returns the folded edges [edges, 2, 3] of the faces whose corners are all marked."""
        faces = self.skin.faces[of[self.skin.faces].all(axis=1)]
        pairs = np.stack([faces.ravel(), np.roll(faces, 1, axis=1).ravel()], axis=1)
        return self.folded[pairs[pairs[:, 0] < pairs[:, 1]]]

    def above_skin(self, points: Floats) -> Floats:
        """Returns how far points [..., 3] on the left are outside the skin."""
        nearest = self._left[self._tree.query(points, 3)[1]]
        apart = points[..., None, :] - self.skin.vertices[nearest]
        return np.asarray(dot(apart, self.skin.normals[nearest]).mean(axis=-1))

    def weights(self, points: Floats, follows: Follows) -> Floats:
        """Returns skin weights [points, bones].

        Below the chest they come from the height and the side, and not from the nearest skin, so
        that layers of cloth move as one.
        """
        x, y, _ = points.T
        weights = interpolated(y, self.trunk.stations, self._weights_by_level)
        near_share = {"skin": 1.0, "limb": 1.0, "spine": 0.0}.get(follows)
        share = smoothstep(y, self._heights[-1] - 0.14, self._heights[-1] - 0.01)
        share = share if near_share is None else np.full(len(y), near_share)
        near = share > 0
        left = np.column_stack([np.abs(x), points[:, 1:]])[near]
        gaps, nearest = self._tree.query(left, 2 if follows == "skin" else 10)
        blend = np.exp(-(gaps - gaps[:, :1]) / (0.002 if follows == "skin" else 0.012))
        blend /= blend.sum(axis=1, keepdims=True)
        beneath = np.einsum("pn,pnb->pb", blend, self._left_weights[nearest])
        weights[near] = mix(weights[near], beneath, share[near])
        mirrored = weights[:, self._mirrored_bones]
        if follows != "trunk":
            middle = np.interp(y, (self.crotch - 0.09, self.crotch), (0.003, _SEAT))
            return mix(mirrored, weights, smoothstep(x / middle, -1, 1))
        leg = centre_and_radii(self.leg.at(y))[0][:, 1]
        middle = _SEAT + (leg - _SEAT) * smoothstep(y, self.crotch, self._heights[2])
        on_left = smoothstep(x / middle, -1, 1)
        return mix(mirrored, weights, on_left + (0.5 - on_left) * self._slack(points))

    def _slack(self, points: Floats) -> Floats:
        """Returns the share of a stride that a leg makes inside a skirt, without moving it."""
        outside = (points[:, [2, 0]] @ DIRECTIONS.T - self.trunk.at(points[:, 1])).max(axis=1)
        drop = self._heights[3] - points[:, 1]
        return np.asarray(((outside - 0.04) / (_STRIDE * drop.clip(0.2))).clip(0, 0.5) * (drop > 0))

    def _measure_trunk(self, armhole: Floats) -> None:
        joints = (self.skeleton.joint(f"Left{bone}")[1] for bone in ("Foot", "Leg", "UpLeg"))
        self._heights = np.array([0, *joints, armhole[:, 1].min() - 0.008])
        self.armpit = armhole[armhole[:, 1].argmin()]
        x, y, _ = self.folded.T
        self.crotch = max(float(y[x < 0.012].min()), float(self.height(HIP)) - 0.13)
        edges = self.edges(~self.on_arm & ~self.on_head & (y > self._heights[1]))
        self.leg = Tube.around(edges, (0, 0, 0), _UPRIGHT, self.height(LEVELS))
        self.trunk = replace(self.leg, support=with_mirror_image(self.leg.support))
        """Round the torso, and lower down round both legs."""
        self.foot_edges = self.edges(y < self._heights[1] + 0.06)
        self.foot = Tube.around(self.foot_edges, (0, 0, 0), _UPRIGHT, np.linspace(0, 0.12, 25))

    def _measure_arm(self, on_arm: Mask) -> None:
        shoulder, wrist = (self.skeleton.joint(f"Left{bone}") for bone in ("Arm", "Hand"))
        axis = unit(wrist - shoulder)
        over = unit(reject(UP, axis))
        self.arm_length = float(dot(wrist - shoulder, axis))
        stations = np.linspace(0.02, self.arm_length, 24)
        arm = Tube.around(
            self.edges(on_arm), shoulder, (over, np.cross(axis, over), axis), stations
        )
        smooth = ndimage.gaussian_filter1d(arm.support, 1.2, axis=0, mode="nearest")
        self.arm = replace(arm, support=smooth)

    def _measure_neck(self) -> None:
        joint = self.skeleton.joint("Neck") * (0, 1, 1)
        axes = (np.cross(LEFT, NECK_AXIS), LEFT, NECK_AXIS)
        edges = self.edges(~self.on_head & ~self.on_arm & (self.folded[:, 1] > joint[1] - 0.2))
        neck = Tube.around(edges, joint, axes, np.linspace(-0.05, 0.025, 26))
        support = with_mirror_image(neck.support)
        widths = np.minimum.accumulate(centre_and_radii(support)[1][:, 1])
        self.neck = replace(neck, support=support)
        self.neck_base = float(np.interp(-_NECK_FLARE * widths[-1], -widths, neck.stations))
        """The station of `neck` at which a close neckline lies."""

    def _weigh(self, body: Body) -> None:
        names = body.skeleton.names
        self._mirrored_bones = [
            names.index(name.replace(*(("Left", "Right") if "Left" in name else ("Right", "Left"))))
            for name in names
        ]
        self._left = np.flatnonzero((self.skin.vertices[:, 0] > -1e-3) & ~self.on_head)
        self._tree = KDTree(self.skin.vertices[self._left])
        self._left_weights = body.weights[self._left]
        heights = self.skin.vertices[self._left, 1]
        upright = ~self.on_arm[self._left] & (heights > self._heights[1] + 0.05)
        band = np.exp(-np.abs(self.trunk.stations[:, None] - heights[upright]) / 0.015)
        by_level = band @ self._left_weights[upright]
        by_level[:, body.skeleton.branch(names.index("LeftShoulder"))] = 0
        self._weights_by_level = by_level / by_level.sum(axis=1, keepdims=True)
