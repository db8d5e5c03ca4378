"""What the engine needs of a body model, and the pose that every avatar is built in."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.body.bones import SIDES, Skeleton
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import Mesh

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
class Body:
    mesh: Mesh
    skeleton: Skeleton
    weights: Floats
    """The skin weights: [vertices, bones]."""
    face: dict[str, Floats]
    """The position of each of FACE_KEYPOINTS."""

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
        return Body(
            Mesh(self.mesh.vertices + by, self.mesh.faces),
            replace(self.skeleton, joints=self.skeleton.joints + by),
            self.weights,
            {name: point + by for name, point in self.face.items()},
        )


def standing(body: Body) -> Body:
    """Puts a body on the ground in an A pose, with limbs so far apart that clothes do not join
    them.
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
