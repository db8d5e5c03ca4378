"""The default body: NAVER's anny (Apache-2.0, on MakeHuman's CC0 data)."""

import io
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
from filelock import FileLock

from avatar_engine.body.body import FACE_KEYPOINTS, Body, Skeleton, standing
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import Mesh
from models.common.files import cache_folder, write_atomically
from models.common.processes import Child

_BUILDS, _WEIGHTS = (0.0, 1.0), (0.0, 0.5, 1.0)
"""anny's shape is linear between these values, so only their shapes need to be stored."""
_ADULT = {"age": 0.7, "height": 0.42, "muscle": 0.55, "proportions": 0.5}
_Y_UP = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])


def anny_body(build: float = 0.5, weight: float = 0.5) -> Body:
    """Returns a body.

    `build` runs from masculine (0) to feminine (1), and `weight` from thin to heavy.
    """
    with np.load(baked_file()) as baked:
        blend = np.outer(_lerp_weights(build, _BUILDS), _lerp_weights(weight, _WEIGHTS)).ravel()
        vertices, joints, face = (
            np.tensordot(blend, baked[key], 1) for key in ("vertices", "joints", "face")
        )
        skeleton = Skeleton(
            tuple(baked["names"].tolist()), tuple(baked["parents"].tolist()), joints
        )
        keypoints = dict(zip(FACE_KEYPOINTS, face, strict=True))
        return standing(Body(Mesh(vertices, baked["faces"]), skeleton, baked["weights"], keypoints))


def _lerp_weights(value: float, anchors: tuple[float, ...]) -> Floats:
    return np.array([np.interp(value, anchors, row) for row in np.eye(len(anchors))])


def body_is_ready(seconds: float) -> bool:
    """Bakes the body in another process if need be, and waits for it at most `seconds`."""
    if not _cache_file().is_file():
        with suppress(subprocess.TimeoutExpired):
            _preparation().wait(seconds)
            _preparation.cache_clear()
    return _cache_file().is_file()


@cache
def _preparation() -> Child:
    return Child(__name__)


def _cache_file() -> Path:
    return cache_folder("bodies") / f"anny-{version('anny')}-1.npz"


def baked_file() -> Path:
    """Returns the cached file of what is needed from anny, which the first call builds."""
    path = _cache_file()
    with FileLock(path.with_suffix(".lock")):
        if not path.is_file():
            print("Preparing the body. This happens once, and takes minutes.", file=sys.stderr)
            # anny's own cache is 776 MB, of which 1 MB is needed afterwards.
            scratch = path.with_suffix(".scratch")
            shutil.rmtree(scratch, ignore_errors=True)
            try:
                write_atomically(path, _bake(scratch))
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return path


def _bake(scratch: Path) -> bytes:
    import anny
    import torch

    anny.paths.set_anny_cache_path(scratch)
    model = anny.Anny(rig="mixamo", skinning_method="lbs", phenotype_blendshapes="original")
    builds, weights = torch.cartesian_prod(torch.tensor(_BUILDS), torch.tensor(_WEIGHTS)).T
    shapes = model(phenotype_kwargs={"gender": builds, "weight": weights, **_ADULT})
    vertices = shapes["rest_vertices"]
    face = anny.KeypointsRegressor.coco(model, list(FACE_KEYPOINTS))({"vertices": vertices})
    skin = torch.zeros(vertices.shape[1], len(model.bone_labels), dtype=vertices.dtype)
    skin.scatter_add_(1, model.vertex_bone_indices, model.vertex_bone_weights)
    data = io.BytesIO()
    np.savez_compressed(
        data,
        vertices=(vertices.numpy() @ _Y_UP).astype(np.float32),
        joints=shapes["rest_bone_heads"].numpy() @ _Y_UP,
        face=face.numpy() @ _Y_UP,
        faces=model.faces.numpy().astype(np.int32),
        weights=skin.float().numpy(),
        names=[label.rpartition(":")[2] for label in model.bone_labels],
        parents=list(model.bone_parents),
    )
    return data.getvalue()


if __name__ == "__main__":
    baked_file()
