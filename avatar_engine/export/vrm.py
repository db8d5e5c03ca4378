"""VRM 1.0: a GLB in a T pose, which says what its bones and blend shapes mean."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from avatar_engine.body.body import Skeleton
from avatar_engine.body.face_shapes import ARKIT, on_both_sides
from avatar_engine.export.avatar import Avatar, grounded
from avatar_engine.export.glb import gltf_of
from avatar_engine.export.gltf_file import Json
from avatar_engine.export.rig import HUMANOID, t_pose
from avatar_engine.export.turntable import portrait
from avatar_engine.figure.expressions import EXPRESSIONS
from avatar_engine.geometry.texture import Texture

_THUMBNAIL_SIZE = 256
_TERMS = {
    "licenseUrl": "https://vrm.dev/licenses/1.0/",
    "avatarPermission": "onlyAuthor",
    "commercialUsage": "personalNonProfit",
    "creditNotation": "unnecessary",
    "modification": "prohibited",
    "allowRedistribution": False,
    "allowExcessivelyViolentUsage": False,
    "allowExcessivelySexualUsage": False,
    "allowPoliticalOrReligiousUsage": False,
    "allowAntisocialOrHateUsage": False,
}
"""The file may hold a person's face, so it grants others nothing."""

_PRESETS: dict[str, dict[str, float]] = {
    "happy": EXPRESSIONS["grin"],
    "relaxed": EXPRESSIONS["smile"],
    **{mood: EXPRESSIONS[mood] for mood in ("neutral", "angry", "sad", "surprised")},
    "aa": {"viseme_aa": 1},
    "ih": {"viseme_I": 1},
    "ou": {"viseme_U": 1},
    "ee": {"viseme_E": 1},
    "oh": {"viseme_O": 1},
    "blink": {"eyeBlink": 1},
    "blinkLeft": {"eyeBlinkLeft": 1},
    "blinkRight": {"eyeBlinkRight": 1},
    "lookUp": {"eyeLookUp": 1},
    "lookDown": {"eyeLookDown": 1},
    "lookLeft": {"eyeLookOutLeft": 1, "eyeLookInRight": 1},
    "lookRight": {"eyeLookInLeft": 1, "eyeLookOutRight": 1},
}
_EYE_DEGREES = {"HorizontalInner": 18, "HorizontalOuter": 22, "VerticalDown": 12, "VerticalUp": 10}
"""How far an eye turns towards something that is 45° or more away."""


def vrm_of(avatar: Avatar, name: str = "Avatar") -> bytes:
    thumbnail = Texture(np.asarray(portrait(avatar, size=_THUMBNAIL_SIZE)))
    # Players add expressions to the face at rest, so that face must have none.
    avatar = replace(avatar, expression={})
    avatar = grounded(avatar.posed(t_pose(avatar.skeleton), avatar.skeleton.joints[0]))
    names = avatar.skeleton.names
    file = gltf_of(avatar, np.tile(np.eye(3), (len(names), 1, 1)))
    vrm: Json = {
        "specVersion": "1.0",
        "meta": {
            "name": name,
            "authors": ["The avatar's owner"],
            "thumbnailImage": file.image(thumbnail),
            **_TERMS,
        },
        "humanoid": {
            "humanBones": {HUMANOID[bone]: {"node": node} for node, bone in enumerate(names)}
        },
    }
    if avatar.shape_names:
        vrm["expressions"] = {
            "preset": {key: _expression(avatar, on_both_sides(of)) for key, of in _PRESETS.items()},
            # Face trackers drive ARKit's shapes through expressions of the same names.
            "custom": {shape: _expression(avatar, {shape: 1}) for shape in ARKIT},
        }
    if "LeftEye" in names:
        vrm["lookAt"] = _look_at(avatar.skeleton)
    file.document |= {"extensionsUsed": ["VRMC_vrm"], "extensions": {"VRMC_vrm": vrm}}
    return file.finished()


def _expression(avatar: Avatar, weights: Mapping[str, float]) -> Json:
    binds = [
        {"node": node, "index": index, "weight": weights[shape]}
        for node, part in enumerate(avatar.parts, start=len(avatar.skeleton.names))
        for index, shape in enumerate(part.shapes)
        if shape in weights
    ]
    return {"morphTargetBinds": binds} if binds else {}


def _look_at(skeleton: Skeleton) -> Json:
    between_eyes = (skeleton.joint("LeftEye") + skeleton.joint("RightEye")) / 2
    return {
        "type": "bone",
        "offsetFromHeadBone": (between_eyes - skeleton.joint("Head")).tolist(),
    } | {
        f"rangeMap{way}": {"inputMaxValue": 45, "outputScale": degrees}
        for way, degrees in _EYE_DEGREES.items()
    }
