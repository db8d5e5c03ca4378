"""SMPL-X, from the user's own `.npz`. Its licence and that of `smplx` are non-commercial."""

import contextlib
import io
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from avatar_engine.body.body import SIDES, Body, Skeleton, standing
from avatar_engine.geometry.mesh import Mesh
from models.common.errors import InputError, require_extra
from models.common.files import MEGABYTE
from models.common.wording import listing

_JOINTS = 55
_SHAPES: dict[str, tuple[int | str | None, ...]] = {
    "v_template": ("vertices", 3),
    "f": (None, 3),
    "shapedirs": ("vertices", 3, None),
    "posedirs": ("vertices", 3, 9 * (_JOINTS - 1)),
    "J_regressor": (_JOINTS, "vertices"),
    "kintree_table": (2, _JOINTS),
    "weights": ("vertices", _JOINTS),
    "hands_componentsl": (None, 45),
    "hands_componentsr": (None, 45),
    "hands_meanl": (45,),
    "hands_meanr": (45,),
    "lmk_faces_idx": (None,),
    "lmk_bary_coords": (None, 3),
}
_LARGEST = 1000 * MEGABYTE
_HEIGHTS = (0.5, 2.5)
_HEAD, _JAW, _LEFT_EYE, _RIGHT_EYE = 15, 22, 23, 24
_BONES = (
    *("Hips", "LeftUpLeg", "RightUpLeg", "Spine", "LeftLeg", "RightLeg", "Spine1", "LeftFoot"),
    *("RightFoot", "Spine2", "LeftToeBase", "RightToeBase", "Neck", "LeftShoulder"),
    *("RightShoulder", "Head", "LeftArm", "RightArm", "LeftForeArm", "RightForeArm", "LeftHand"),
    *("RightHand", "LeftEye", "RightEye"),
    *(
        f"{side}Hand{finger}{number}"
        for side in SIDES
        for finger in ("Index", "Middle", "Pinky", "Ring", "Thumb")
        for number in (1, 2, 3)
    ),
)
"""Mixamo's names for SMPL-X's joints, in order, without the jaw, which Mixamo lacks."""
_FROM_BETWEEN_EYES = {
    "nose": (0, -0.035, 0.045),
    "left_ear": (0.075, -0.02, -0.075),
    "right_ear": (-0.075, -0.02, -0.075),
}


def smplx_body(path: Path) -> Body:
    arrays = _checked_arrays(path)
    vertices, joints, weights, parents = _through_smplx(arrays)
    if not _HEIGHTS[0] < (height := np.ptp(vertices[:, 1])) < _HEIGHTS[1]:
        raise InputError(f"The body in {path} is {height:.2f} m high along Y.", "bad_body")
    kept = [joint for joint in range(_JOINTS) if joint != _JAW]
    weights[:, _HEAD] += weights[:, _JAW]
    parents = [_HEAD if parents[joint] == _JAW else parents[joint] for joint in kept]
    skeleton = Skeleton(_BONES, (-1, *map(kept.index, parents[1:])), joints[kept])
    eyes = {"left_eye": joints[_LEFT_EYE], "right_eye": joints[_RIGHT_EYE]}
    between = (joints[_LEFT_EYE] + joints[_RIGHT_EYE]) / 2
    face = eyes | {name: between + offset for name, offset in _FROM_BETWEEN_EYES.items()}
    return standing(Body(Mesh(vertices, arrays["f"].astype(int)), skeleton, weights[:, kept], face))


def _checked_arrays(path: Path) -> dict[str, Any]:
    def refuse(cause: str) -> InputError:
        return InputError(f"{path} is no SMPL-X .npz file: {cause}.", "bad_body")

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _LARGEST:
                raise refuse(f"it unpacks to over {_LARGEST // MEGABYTE} MB")
        with np.load(path) as file:
            if missing := [key for key in _SHAPES if key not in file]:
                raise refuse(f"it lacks the key {listing(missing, len(missing))}")
            arrays = {key: file[key] for key in _SHAPES}
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError):
        raise refuse("it is damaged, or holds something else, such as a pickle") from None
    count = len(np.atleast_1d(arrays["v_template"]))
    for key, shape in _SHAPES.items():
        found, wanted = arrays[key], [count if size == "vertices" else size for size in shape]
        sizes = zip(wanted, found.shape, strict=False)
        if found.ndim != len(wanted) or any(size not in (None, has) for size, has in sizes):
            needed = ", ".join(str(size or "any") for size in wanted)
            raise refuse(f"{key} has the shape {found.shape}, not ({needed})")
        if found.dtype.kind not in "fiu" or not found.size or not np.isfinite(found).all():
            raise refuse(f"{key} does not hold finite numbers")
    for key, numbers, ends in (
        ("f", arrays["f"], count),
        ("lmk_faces_idx", arrays["lmk_faces_idx"], len(arrays["f"])),
        ("kintree_table", arrays["kintree_table"][0, 1:], np.arange(1, _JOINTS)),
    ):
        if ((numbers < 0) | (numbers >= ends)).any():
            raise refuse(f"{key} has a number that is out of range")
    return arrays


def _through_smplx(arrays: dict[str, Any]) -> tuple[Any, Any, Any, list[int]]:
    require_extra("smplx", "smplx", "SMPL-X")
    import smplx
    import torch

    # smplx would unpickle whatever else the user's file holds, so it gets a copy with only these.
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        np.savez(copy := Path(folder, "body.npz"), **arrays)
        model = smplx.SMPLX(str(copy), use_pca=False, flat_hand_mean=True)
    model.vertex_joint_selector.extra_joints_idxs = torch.empty(0, dtype=torch.long)
    with torch.no_grad():
        rest = model()
    vertices, joints = (part[0].double().numpy() for part in (rest.vertices, rest.joints))
    return vertices, joints, model.lbs_weights.numpy(), model.parents.tolist()
