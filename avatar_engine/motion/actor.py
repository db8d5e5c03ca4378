"""A capture in the avatar's axes: Y up, facing +Z at first, with its left and right told apart."""

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.geometry.arrays import Floats, dot, length, project_out, unit
from avatar_engine.motion import axes
from avatar_engine.motion.anatomy import find_anatomy, find_toes
from avatar_engine.motion.axes import midpoint, span
from avatar_engine.motion.bvh import Capture
from avatar_engine.motion.hierarchy import Hierarchy
from avatar_engine.motion.names import side_of
from avatar_engine.motion.rotations import basis, inverse, rotate

_NEAR_REST = np.radians(25)


class Actor:
    """The performer of a capture. In `arms` and `legs` the left comes first.

    An upper body alone has no `legs`.
    """

    def __init__(self, capture: Capture) -> None:
        self.tree = Hierarchy(capture)
        anatomy = find_anatomy(self.tree)
        self.spine, self.neck = anatomy.spine, anatomy.neck
        self.arms, self.legs = anatomy.arms, anatomy.legs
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
        by_shape = axes.side_by_shape(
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
                ahead += project_out(unit(self.bone(limb.end, toes)), lower)
        return ahead

    def _world_axes(self, is_mirrored: bool) -> Floats:
        """Returns the avatar's left, up and forwards in the file's axes, as rows."""
        rise = unit(self.rise(self.positions))
        if self.legs:
            rest_up = self.rise(self.rest) if self.stands_at_rest else None
            up = axes.up_axis(self.positions, self.arms, self.legs, rest_up)
        else:
            up = axes.nearest_axis(rise.mean(axis=0))
        left = axes.first_left(rise[0], span(self.positions[0], self.legs or self.arms), up)
        up, left, back = basis(up, left).T
        return np.stack([left, up, back if is_mirrored else -back])
