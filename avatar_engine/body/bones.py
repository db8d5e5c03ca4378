"""The skeleton, with Mixamo's names. At rest every bone has the world's axes."""

from dataclasses import dataclass

import numpy as np

from avatar_engine.geometry.arrays import Floats

PREFIX = "mixamorig:"
SIDES = ("Left", "Right")


@dataclass(frozen=True, eq=False)
class Skeleton:
    names: tuple[str, ...]
    """The bones' names, without the prefix. A parent comes before its children."""
    parents: tuple[int, ...]
    """The index of each bone's parent, or -1 for the root."""
    joints: Floats
    """The rest position of each bone's head: [bones, 3]."""

    def joint(self, name: str) -> Floats:
        return self.joints[self.names.index(name)]

    def branch(self, root: int) -> list[int]:
        """Returns the indices of a bone and its descendants."""
        bones = [root]
        for bone in range(root + 1, len(self.parents)):
            if self.parents[bone] in bones:
                bones.append(bone)
        return bones

    def posed_joints(self, rotations: Floats, root: Floats) -> Floats:
        """Returns the joints' positions [..., bones, 3] by forward kinematics.

        `rotations` [..., bones, 3, 3] are from rest, in the world, and `root` is the root's
        position.
        """
        joints = np.empty(rotations.shape[:-1])
        for bone, parent in enumerate(self.parents):
            if parent < 0:
                joints[..., bone, :] = root
            else:
                offset = rotations[..., parent, :, :] @ (self.joints[bone] - self.joints[parent])
                joints[..., bone, :] = joints[..., parent, :] + offset
        return joints

    def lowest_foot(self, rotations: Floats, root: Floats) -> Floats:
        """Returns how far the lowest heel or toe is above its rest height: [frames]."""
        feet = [self.names.index(side + bone) for side in SIDES for bone in ("Foot", "ToeBase")]
        return np.asarray(
            (self.posed_joints(rotations, root)[:, feet, 1] - self.joints[feet, 1]).min(1)
        )

    def skin(self, points: Floats, weights: Floats, rotations: Floats, root: Floats) -> Floats:
        """Poses points [points, 3] by linear blend skinning, with weights w [points, bones].

        p′ = Σ_b w_b (R_b (p − rest joint_b) + posed joint_b)
        """
        shifts = self.posed_joints(rotations, root) - np.einsum(
            "bij,bj->bi", rotations, self.joints
        )
        return skin_directions(points, weights, rotations) + weights @ shifts


def skin_directions(vectors: Floats, weights: Floats, rotations: Floats) -> Floats:
    """Rotates normals or tangents by each vertex's blend of its bones' rotations."""
    return np.einsum("vij,vj->vi", (weights @ rotations.reshape(-1, 9)).reshape(-1, 3, 3), vectors)
