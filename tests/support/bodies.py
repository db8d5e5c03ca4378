"""A made-up SMPL-X file: anny's shape in SMPL-X's layout, T pose and order of joints."""

import numpy as np
from scipy.spatial.transform import Rotation
from smplx.joint_names import JOINT_NAMES

_MIXAMO = {
    **{"pelvis": "Hips", "spine1": "Spine", "spine2": "Spine1", "spine3": "Spine2"},
    **{"neck": "Neck", "head": "Head", "hip": "UpLeg", "knee": "Leg", "ankle": "Foot"},
    **{"foot": "ToeBase", "collar": "Shoulder", "shoulder": "Arm", "elbow": "ForeArm"},
    **{"wrist": "Hand", "eye": "Eye"},
}


def made_up_smplx(body):
    skeleton = body.skeleton
    turns = np.tile(np.eye(3), (len(skeleton.names), 1, 1))
    for side, degrees in (("Left", 38), ("Right", -38)):
        arm = skeleton.branch(skeleton.names.index(f"{side}Arm"))
        turns[arm] = Rotation.from_euler("z", degrees, degrees=True).as_matrix()
    root = np.array([0, -0.35, 0])
    vertices = skeleton.skin(body.mesh.vertices, body.weights, turns, root)
    joints = skeleton.posed_joints(turns, root)
    bones = [_bone(name, skeleton) for name in JOINT_NAMES[:55]]
    places = np.array([joints[skeleton.names.index("Head") if b is None else b] for b in bones])
    parents = [15 if b is None else bones.index(skeleton.parents[b]) for b in bones[1:]]
    with_ones = np.column_stack([vertices, np.ones(len(vertices))])
    count, nothing = len(vertices), np.zeros(len(vertices))
    return {
        "v_template": vertices,
        "f": body.mesh.faces.astype(np.uint32),
        "shapedirs": np.zeros((count, 3, 20), np.float32),
        "posedirs": np.zeros((count, 3, 486), np.float16),
        "J_regressor": np.column_stack([places, np.ones(55)]) @ np.linalg.pinv(with_ones),
        "kintree_table": np.array([[2**32 - 1, *parents], range(55)], np.uint32),
        "weights": np.stack([nothing if b is None else body.weights[:, b] for b in bones], axis=1),
        **{f"hands_components{side}": np.eye(45) for side in "lr"},
        **{f"hands_mean{side}": np.zeros(45) for side in "lr"},
        "lmk_faces_idx": np.arange(51),
        "lmk_bary_coords": np.full((51, 3), 1 / 3),
    }


def _bone(name, skeleton):
    if name == "jaw":
        return None
    name = name.removesuffix("_smplhf")
    side, _, part = name.rpartition("_")
    return skeleton.names.index(side.title() + _MIXAMO.get(part, f"Hand{part.title()}"))
