"""The axes that Mixamo gives its bones, which programs that pose its skeletons count on.

A bone's Y runs along it. Its Z points forward on the spine and legs, up on the feet, and to the
palm's side on the arms and hands, so that a finger curls about its X.
"""

from itertools import pairwise

import numpy as np

from avatar_engine.body.body import SIDES, Skeleton
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, reject, unit

_FINGERS = ("Thumb", "Index", "Middle", "Ring", "Pinky")

_TRUNK = {
    "Hips": "hips",
    "Spine": "spine",
    "Spine1": "chest",
    "Spine2": "upperChest",
    "Neck": "neck",
    "Head": "head",
}
_PAIRED = {
    "Eye": "Eye",
    "Shoulder": "Shoulder",
    "Arm": "UpperArm",
    "ForeArm": "LowerArm",
    "Hand": "Hand",
    "UpLeg": "UpperLeg",
    "Leg": "LowerLeg",
    "Foot": "Foot",
    "ToeBase": "Toes",
} | {
    f"Hand{finger}{number}": finger.replace("Pinky", "Little") + phalanx
    for finger in _FINGERS
    for number, phalanx in enumerate(
        ("Metacarpal", "Proximal", "Distal")
        if finger == "Thumb"
        else ("Proximal", "Intermediate", "Distal"),
        start=1,
    )
}
HUMANOID = _TRUNK | {
    side + ours: side.lower() + theirs for side in SIDES for ours, theirs in _PAIRED.items()
}
"""Every bone of an avatar, with the name that VRM gives it."""

# Poses give a bone's rotation within its parent, not from its rest. So where our joints lie
# otherwise than Mixamo's, a bone that followed them would shrug, stoop or stand on its toes.
_INSTEP_DROP, _SPINE_CURVE, _HEAD_LEAN = 0.53, 0.4, 0.08


def mixamo_axes(skeleton: Skeleton) -> Floats:
    """Returns each bone's X, Y and Z at rest, as the columns of [bones, 3, 3]."""

    def along(bone: str, to: str) -> Floats:
        return unit(skeleton.joint(to) - skeleton.joint(bone))

    spine = ("Spine", "Spine1", "Spine2", "Neck", "Head")
    axes = {
        bone: _frame(UP + _SPINE_CURVE * (along(bone, above) - UP), FORWARD)
        for bone, above in pairwise(spine)
    } | {"Head": _frame(UP + _HEAD_LEAN * FORWARD, FORWARD)}
    for side, outwards in zip(SIDES, (LEFT, -LEFT), strict=True):
        hand, toes = f"{side}Hand", unit(reject(along(f"{side}Foot", f"{side}ToeBase"), UP))
        to_knuckles = along(hand, f"{hand}Middle1")
        hinge = along(f"{hand}Index1", f"{hand}Pinky1") * outwards[0]
        palm = np.cross(hinge, to_knuckles)
        axes |= {
            f"{side}Shoulder": _frame(outwards, -UP),
            f"{side}Arm": _frame(along(f"{side}Arm", f"{side}ForeArm"), -UP),
            f"{side}ForeArm": _frame(along(f"{side}ForeArm", hand), -UP),
            hand: _frame(to_knuckles, palm),
            f"{side}UpLeg": _frame(along(f"{side}UpLeg", f"{side}Leg"), FORWARD),
            f"{side}Leg": _frame(along(f"{side}Leg", f"{side}Foot"), FORWARD),
            f"{side}Foot": _frame(toes - _INSTEP_DROP * UP, UP),
            f"{side}ToeBase": _frame(toes, UP),
        }
        for finger in _FINGERS:
            first, second, third = (f"{hand}{finger}{number}" for number in (1, 2, 3))
            for bone, end in ((first, second), (second, third)):
                length = along(bone, end)
                axes[bone] = _frame(length, palm if finger == "Thumb" else np.cross(hinge, length))
            axes[third] = axes[second]
    return np.stack([axes.get(name, np.eye(3)) for name in skeleton.names])


def t_pose(skeleton: Skeleton) -> Floats:
    """Returns the rotations [bones, 3, 3] that level the arms, palms down, and close the legs."""
    axes, rotations = mixamo_axes(skeleton), np.tile(np.eye(3), (len(skeleton.names), 1, 1))
    for side, outwards in zip(SIDES, (LEFT, -LEFT), strict=True):
        fingers = [f"Hand{finger}{number}" for finger in _FINGERS[1:] for number in (1, 2, 3)]
        aims = dict.fromkeys(("Arm", "ForeArm", "Hand", *fingers), _frame(outwards, -UP))
        for name, aim in (
            aims | {"UpLeg": _frame(-UP, FORWARD), "Leg": _frame(-UP, FORWARD)}
        ).items():
            bone = skeleton.names.index(side + name)
            rotations[skeleton.branch(bone)] = aim @ axes[bone].T
        rotations[skeleton.branch(skeleton.names.index(f"{side}Foot"))] = np.eye(3)
    return rotations


def arms_lowered(skeleton: Skeleton) -> Floats:
    """Returns the rotations [bones, 3, 3] that let the arms hang by the sides."""
    axes, rotations = mixamo_axes(skeleton), np.tile(np.eye(3), (len(skeleton.names), 1, 1))
    for side, outwards in zip(SIDES, (LEFT, -LEFT), strict=True):
        for name, aim in (("Shoulder", outwards - 0.12 * UP), ("Arm", 0.33 * outwards - UP)):
            bone = skeleton.names.index(side + name)
            rotations[skeleton.branch(bone)] = _frame(aim, -UP) @ axes[bone].T
    return rotations


def _frame(y: Floats, towards_z: Floats) -> Floats:
    y = unit(y)
    z = unit(reject(towards_z, y))
    return np.stack([np.cross(y, z), y, z], axis=1)
