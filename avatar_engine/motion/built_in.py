"""Two simple loops, so that an avatar can move before anyone has found a capture."""

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.body.body import SIDES, Skeleton
from avatar_engine.geometry.arrays import UP, Floats
from avatar_engine.motion.clip import Clip

_FRAMES = 37
_SECONDS = {"walk": 1.15, "wave": 1.6}
NAMES = tuple(_SECONDS)
_ARMS_DOWN = 39
"""The degrees by which an arm rotates from the A pose to hanging clear of a skirt or coat."""

Angles = dict[str, list[tuple[str, Floats | float]]]
"""By bone: rotations about the world's axes at rest, in degrees, in the order that they apply."""


def built_in_clip(name: str, skeleton: Skeleton) -> Clip:
    phase = np.linspace(0, 2 * np.pi, _FRAMES)
    angles = _walk(phase) if name == "walk" else _wave(phase)
    local = []
    for bone in skeleton.names:
        own = Rotation.identity(_FRAMES)
        for axis, degrees in angles.get(bone, []):
            by_frame = np.broadcast_to(degrees, _FRAMES)[:, None]
            own = Rotation.from_euler(axis, by_frame, degrees=True) * own
        local.append(own.as_matrix())
    posed = skeleton.world_rotations(local)
    root = skeleton.joints[0] - skeleton.lowest_foot(posed, skeleton.joints[0])[:, None] * UP
    return Clip(name, np.linspace(0, _SECONDS[name], _FRAMES), posed, root)


def _walk(phase: Floats) -> Angles:
    angles: Angles = {"Hips": [("y", -4 * np.sin(phase))], "Spine1": [("y", 7 * np.sin(phase))]}
    angles["Neck"] = [("y", -3 * np.sin(phase))]
    for side, sign in zip(SIDES, (1, -1), strict=True):
        ahead, swinging = sign * np.sin(phase), (sign * np.cos(phase + 0.45)).clip(0)
        angles[f"{side}UpLeg"] = [("z", -3.5 * sign), ("x", -5 - 21 * ahead - 9 * swinging)]
        angles[f"{side}Leg"] = [("x", 6 + 52 * swinging**2)]
        angles[f"{side}Foot"] = [("x", 4 * ahead)]
        angles[f"{side}Arm"] = [("z", -_ARMS_DOWN * sign), ("x", 17 * ahead)]
        angles[f"{side}ForeArm"] = [("y", -sign * (14 - 8 * ahead))]
    return angles


def _wave(phase: Floats) -> Angles:
    return {
        "Spine1": [("z", -2.5)],
        "Head": [("z", 4 + 2 * np.sin(phase))],
        "LeftArm": [("z", -_ARMS_DOWN)],
        "RightShoulder": [("z", -10)],
        "RightArm": [("z", -38), ("x", -70), ("z", 18)],
        "RightForeArm": [("z", -38), ("y", 88 + 18 * np.sin(2 * phase)), ("z", 38)],
    }
