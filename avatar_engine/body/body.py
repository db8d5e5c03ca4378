"""A body model's mesh and skeleton, and the pose that every avatar is built in."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.body.face_shapes import STILL_FACE, FaceShapes
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import Mesh

SIDES = ("Left", "Right")

FACE_KEYPOINTS = ("nose", "left_eye", "right_eye", "left_ear", "right_ear")
_JOINT_KEYPOINTS = {
    "shoulder": "Arm",
    "elbow": "ForeArm",
    "wrist": "Hand",
    "hip": "UpLeg",
    "knee": "Leg",
    "ankle": "Foot",
}
_ARM_DROP, _LEG_SPREAD = math.radians(38), math.radians(4.5)
_ELBOW_BEND = 0.12


@dataclass(frozen=True, eq=False)
class Skeleton:
    """The bones, with Mixamo's names. At rest every bone has the world's axes."""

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

    def world_rotations(self, local: Iterable[Floats]) -> Floats:
        """Chains each bone's rotations [frames, 3, 3] to its parent's: [frames, bones, 3, 3]."""
        rotations: list[Floats] = []
        for own, parent in zip(local, self.parents, strict=True):
            rotations.append((rotations[parent] if parent >= 0 else np.eye(3)) @ own)
        return np.stack(rotations, axis=1)

    def lowest_foot(self, rotations: Floats, root: Floats) -> Floats:
        """Returns how far the lowest heel or toe is above its rest height: [frames]."""
        feet = [self.names.index(side + bone) for side in SIDES for bone in ("Foot", "ToeBase")]
        heights = self.posed_joints(rotations, root)[:, feet, 1] - self.joints[feet, 1]
        return np.asarray(heights.min(1))

    def skin(self, points: Floats, weights: Floats, rotations: Floats, root: Floats) -> Floats:
        """Poses points [points, 3] by linear blend skinning, with weights w [points, bones].

        p′ = Σ_b w_b (R_b (p − rest joint_b) + posed joint_b)
        """
        rotated = np.einsum("bij,bj->bi", rotations, self.joints)
        shifts = self.posed_joints(rotations, root) - rotated
        return skin_directions(points, weights, rotations) + weights @ shifts


def skin_directions(vectors: Floats, weights: Floats, rotations: Floats) -> Floats:
    """Rotates normals or tangents by each vertex's blend of its bones' rotations."""
    return np.einsum("vij,vj->vi", (weights @ rotations.reshape(-1, 9)).reshape(-1, 3, 3), vectors)


@dataclass(frozen=True, eq=False)
class Body:
    mesh: Mesh
    skeleton: Skeleton
    weights: Floats
    """The skin weights: [vertices, bones]."""
    face: dict[str, Floats]
    """The position of each of FACE_KEYPOINTS."""
    helpers: Floats = field(default_factory=lambda: np.empty((0, 3)))
    """anny's vertices beyond the skin, such as those of the eyes, teeth and tongue."""
    shapes: FaceShapes = STILL_FACE

    @cached_property
    def points(self) -> Floats:
        """The skin's vertices and the helpers, as `anny_data.base_mesh` numbers them."""
        return np.concatenate([self.mesh.vertices, self.helpers])

    @property
    def keypoints(self) -> dict[str, Floats]:
        """The positions of the seventeen COCO keypoints, by name."""
        return self.face | {
            f"{side.lower()}_{name}": self.skeleton.joint(side + bone)
            for side in SIDES
            for name, bone in _JOINT_KEYPOINTS.items()
        }

    def weight_of(self, bone: str) -> Floats:
        """Returns each vertex's total skin weight for a bone and its descendants."""
        return self.weights[:, self.skeleton.branch(self.skeleton.names.index(bone))].sum(axis=1)

    def moved(self, by: Floats) -> "Body":
        return replace(
            self,
            mesh=Mesh(self.mesh.vertices + by, self.mesh.faces),
            skeleton=replace(self.skeleton, joints=self.skeleton.joints + by),
            face={name: point + by for name, point in self.face.items()},
            helpers=self.helpers + by,
        )


def standing(body: Body) -> Body:
    """Puts a body on the ground in an A pose, with limbs so far apart that clothes do not join
    them. Helpers stay with the head.
    """
    skeleton = body.skeleton
    rotations = np.tile(np.eye(3), (len(skeleton.names), 1, 1))
    for side, sign in zip(SIDES, (1, -1), strict=True):
        arm = np.array([sign * math.cos(_ARM_DROP), -math.sin(_ARM_DROP), 0])
        leg = np.array([sign * math.sin(_LEG_SPREAD), -math.cos(_LEG_SPREAD), 0])
        for bone, end, aim in (
            ("Arm", "ForeArm", arm),
            ("ForeArm", "Hand", np.add(arm, [0, 0, _ELBOW_BEND])),
            ("UpLeg", "Foot", leg),
        ):
            start = skeleton.names.index(side + bone)
            now = rotations[start] @ (skeleton.joint(side + end) - skeleton.joints[start])
            branch = skeleton.branch(start)
            rotations[branch] = Rotation.align_vectors(aim, now)[0].as_matrix() @ rotations[branch]
        rotations[skeleton.branch(skeleton.names.index(side + "Foot"))] = np.eye(3)
    root = skeleton.joints[0]
    vertices = skeleton.skin(body.mesh.vertices, body.weights, rotations, root)
    joints = skeleton.posed_joints(rotations, root)
    posed = replace(
        body, mesh=Mesh(vertices, body.mesh.faces), skeleton=replace(skeleton, joints=joints)
    )
    return posed.moved(-np.array([root[0], vertices[:, 1].min(), root[2]]))
