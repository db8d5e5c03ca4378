"""A capture in the avatar's axes: Y up, facing +Z at first, with its left and right told apart.

A BVH file does not say which way is up, ahead or left, so these are inferred from its motion.
"""

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.geometry.arrays import Floats, dot, length, reject, unit
from avatar_engine.motion.anatomy import find_anatomy, find_toes
from avatar_engine.motion.bvh import Capture
from avatar_engine.motion.hierarchy import Hierarchy, side_of
from avatar_engine.motion.limbs import Pair
from avatar_engine.motion.rotations import basis, inverse, rotate

_NEAR_REST = np.radians(25)

_AXES = np.array([[0, 1, 0], [0, 0, 1], [1, 0, 0], [-1, 0, 0], [0, -1, 0], [0, 0, -1]], float)
_AXIS_PRIOR = np.array([1, 0, -1.75, -1.75, -1.75, -1.75])
"""The format has Y up, and some programs write Z up. Anything else needs strong evidence."""
_UPRIGHT = np.cos(np.radians(35))
_MIN_EVIDENCE = 0.1


class Actor:
    """The performer of a capture. In `arms` and `legs` the left comes first.

    An upper body alone has no `legs`.
    """

    def __init__(self, capture: Capture) -> None:
        self.tree = Hierarchy(capture)
        self.spine, self.neck, self.arms, self.legs = find_anatomy(self.tree)
        self.toes = {leg.end: find_toes(self.tree, leg) for leg in self.legs or ()}
        """Maps each ankle to the ball of its foot."""
        self.frame_seconds = capture.frame_seconds
        self.rotations, self.positions = capture.rotations, capture.positions
        self.rest = self._rest_positions()
        is_mirrored = self._put_left_first()
        self.stands_at_rest = self._stands_at_rest()
        """Whether the rest pose is a standing pose, and not only a set of bone lengths."""
        world = self._world_axes(is_mirrored)
        self.positions, self.rest = self.positions @ world.T, self.rest @ world.T
        self.rotations = world @ self.rotations @ world.T
        self.torso, self.rest_torso = (
            basis(self.rise(pose), span(pose, self.legs or self.arms))
            for pose in (self.positions, self.rest)
        )
        """The torso's axes, as columns: up, to its left, and to its back."""

    def hips(self, positions: Floats) -> Floats:
        return midpoint(positions, self.legs) if self.legs else positions[..., self.spine[0], :]

    def rise(self, positions: Floats) -> Floats:
        """Returns the way from the hips to the shoulders."""
        rise = midpoint(positions, self.arms) - self.hips(positions)
        if self.neck and np.median(length(rise)) < self.arms[0].length / 4:
            # A skeleton that starts at the chest has only its neck to show the way.
            return positions[..., self.neck[-1], :] - self.hips(positions)
        return rise

    def bone(self, start: int, end: int) -> Floats:
        return self.positions[:, end] - self.positions[:, start]

    def local(self, joint: int, vectors: Floats) -> Floats:
        """Returns world vectors [frames, 3] in a joint's own axes."""
        return rotate(inverse(self.rotations[:, joint]), vectors)

    def follow_torso(self, joint: int) -> Floats:
        """Returns the torso's axes as a joint of the spine, neck or collar carries them."""
        return self._carried(joint, self.torso, self.rest_torso)

    def follow_parent(self, joint: int, parent: int, parent_bone: Floats) -> Floats:
        """Returns the rotations of a bone that moves against its parent as the joint does."""
        above = self.rotations[:, parent]
        return self._carried(joint, above, np.eye(3)) @ inverse(above) @ parent_bone

    def _carried(self, joint: int, reference: Floats, at_rest: Floats) -> Floats:
        """Fixes axes to a joint, so that they are `reference` in the joint's neutral pose.

        That is the rest pose if it can be trusted, and otherwise the clip's mean pose.
        """
        rotations = self.rotations[:, joint]
        if self.stands_at_rest:
            return rotations @ at_rest
        mean = Rotation.from_matrix(inverse(rotations) @ reference).mean()
        is_near = (mean.inv() * Rotation.from_matrix(at_rest)).magnitude() < _NEAR_REST
        return rotations @ (at_rest if is_near else mean.as_matrix())

    def _rest_positions(self) -> Floats:
        """Reads the offsets from the frames, since position channels may have replaced them."""
        rest = np.zeros(self.positions.shape[1:])
        for joint, parent in list(enumerate(self.tree.parents))[1:]:
            offset = np.median(self.local(parent, self.bone(parent, joint)), axis=0)
            rest[joint] = rest[parent] + offset
        return rest

    def _stands_at_rest(self) -> bool:
        up, shoulders = unit(self.rise(self.rest)), span(self.rest, self.arms)
        width = np.median(length(span(self.positions, self.arms)))
        if length(shoulders) < 0.75 * width or abs(dot(unit(shoulders), up)) > 0.2:
            return False
        if not self.legs:
            return True
        downwards = [unit(self.rest[leg.end] - self.rest[leg.upper]) @ -up for leg in self.legs]
        is_square = unit(span(self.rest, self.legs)) @ unit(shoulders) > 0.9
        return bool(is_square and min(downwards) > 0.8)

    def _put_left_first(self) -> bool:
        """Orders each pair, and returns whether the file's axes are left-handed."""
        pair = self.legs or self.arms
        if dot(span(self.positions, pair), span(self.positions, self.arms)).mean() < 0:
            self.arms = self.arms[::-1]
        by_shape = side_by_shape(
            self._ahead(), self.rise(self.positions), span(self.positions, pair)
        )
        by_name = side_of(self.tree.names[pair[0].lower])
        if (by_name or by_shape) < 0:
            self.arms, self.legs = self.arms[::-1], self.legs and self.legs[::-1]
        # Arms alone are too free to overrule their names.
        return bool(self.legs) and by_name * by_shape < 0

    def _ahead(self) -> Floats:
        """Returns a rough way forwards: where knees and toes point, or else where elbows bend."""
        ahead = np.zeros_like(self.positions[:, 0])
        for limb in self.legs or self.arms:
            lower = unit(self.bone(limb.lower, limb.end))
            bend = unit(self.bone(limb.upper, limb.lower)) - lower
            ahead += bend if self.legs else -bend
            if (toes := self.toes.get(limb.end)) is not None:
                ahead += reject(unit(self.bone(limb.end, toes)), lower)
        return ahead

    def _world_axes(self, is_mirrored: bool) -> Floats:
        """Returns the avatar's left, up and forwards in the file's axes, as rows."""
        rise = unit(self.rise(self.positions))
        if self.legs:
            rest_up = self.rise(self.rest) if self.stands_at_rest else None
            up = up_axis(self.positions, self.arms, self.legs, rest_up)
        else:
            up = nearest_axis(rise.mean(axis=0))
        left = first_left(rise[0], span(self.positions[0], self.legs or self.arms), up)
        up, left, back = basis(up, left).T
        return np.stack([left, up, back if is_mirrored else -back])


def midpoint(positions: Floats, pair: Pair) -> Floats:
    return positions[..., [limb.upper for limb in pair], :].mean(axis=-2)


def span(positions: Floats, pair: Pair) -> Floats:
    """Returns the way from the second limb's shoulder or hip to the first one's."""
    return positions[..., pair[0].upper, :] - positions[..., pair[1].upper, :]


def nearest_axis(direction: Floats) -> Floats:
    return _AXES[(_AXES @ direction).argmax()]


def up_axis(positions: Floats, arms: Pair, legs: Pair, rest_up: Floats | None) -> Floats:
    """Returns the axis with the most signs of being vertical.

    The body's own direction is only one sign, since an actor may lie down for the whole clip. The
    others are the rest pose, and a floor: a level that the body keeps touching, usually at zero.
    """
    leg = legs[0].length
    joints = [joint for limb in (*arms, *legs) for joint in (limb.upper, limb.lower, limb.end)]
    lowest = (positions[:, joints] @ _AXES.T).min(axis=1) / leg
    hips = midpoint(positions, legs)
    on_floor = (lowest > -0.08) & (lowest < 0.25) & (hips @ _AXES.T > 0.03 * leg)
    rise = unit(midpoint(positions, arms) - hips) @ _AXES.T
    upright = (rise > _UPRIGHT) & (hips @ _AXES.T / leg - lowest > 0.3)
    drift = np.subtract(*np.quantile(lowest, [0.9, 0.1], axis=0)).clip(0, 1)
    scores = _AXIS_PRIOR + 1.75 * on_floor.mean(axis=0) - 2 * drift
    scores += 2 * upright.any(axis=0) + 2 * (upright & on_floor).any(axis=0)
    scores -= 3 * (rise < -_UPRIGHT).mean(axis=0)
    if rest_up is not None:
        scores += 1.5 * (_AXES @ nearest_axis(rest_up) > 0)
    return _AXES[scores.argmax()]


def first_left(torso: Floats, left: Floats, up: Floats) -> Floats:
    """Returns the level direction that is to the actor's left, given one frame's torso."""
    level = reject(unit(left), up)
    # An actor who lies on one side has no level left, but faces a level way.
    return unit(level if length(level) > 0.3 else np.cross(up, np.cross(left, torso)))


def side_by_shape(ahead: Floats, torso: Floats, across_body: Floats) -> int:
    """Returns 1 if `across_body` points left, -1 if right, and 0 if `ahead` does not tell."""
    evidence = dot(np.cross(unit(torso), ahead), unit(across_body)).mean()
    return int(np.sign(evidence)) if abs(evidence) > _MIN_EVIDENCE else 0
