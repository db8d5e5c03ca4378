"""The skeleton, with Mixamo's names. At rest every bone has the world's axes."""

from dataclasses import dataclass

import numpy as np

from avatar_engine.geometry.arrays import Floats

PREFIX = "mixamorig:"
SIDES = ("Left", "Right")


@dataclass(frozen=True, eq=False)
class Skeleton:
    names: tuple[str, ...]
    """Without the prefix. A parent comes before its children."""
    parents: tuple[int, ...]
    """-1 for the root."""
    joints: Floats
    """[bones, 3]: where each bone starts."""

    def joint(self, name: str) -> Floats:
        return self.joints[self.names.index(name)]

    def branch(self, root: int) -> list[int]:
        """A bone and all that hang from it."""
        bones = [root]
        for bone in range(root + 1, len(self.parents)):
            if self.parents[bone] in bones:
                bones.append(bone)
        return bones

    def posed_joints(self, turns: Floats, root: Floats) -> Floats:
        """World turns from rest [..., bones, 3, 3] and the root's place → [..., bones, 3]"""
        joints = np.empty(turns.shape[:-1])
        for bone, parent in enumerate(self.parents):
            if parent < 0:
                joints[..., bone, :] = root
            else:
                reach = turns[..., parent, :, :] @ (self.joints[bone] - self.joints[parent])
                joints[..., bone, :] = joints[..., parent, :] + reach
        return joints

    def lowest_foot(self, turns: Floats, root: Floats) -> Floats:
        """How far the lowest heel or toe is above its place at rest: [frames]"""
        feet = [self.names.index(side + bone) for side in SIDES for bone in ("Foot", "ToeBase")]
        return np.asarray(
            (self.posed_joints(turns, root)[:, feet, 1] - self.joints[feet, 1]).min(1)
        )

    def skin(self, points: Floats, weights: Floats, turns: Floats, root: Floats) -> Floats:
        """Linear blend skinning of points [points, 3] with weights [points, bones]."""
        shifts = self.posed_joints(turns, root) - np.einsum("bij,bj->bi", turns, self.joints)
        return turned(points, weights, turns) + weights @ shifts


def turned(vectors: Floats, weights: Floats, turns: Floats) -> Floats:
    return np.einsum("vij,vj->vi", (weights @ turns.reshape(-1, 9)).reshape(-1, 3, 3), vectors)
