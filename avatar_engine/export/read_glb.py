"""Reading back a GLB that tagbooth wrote."""

import io
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial.transform import Rotation

from avatar_engine.body.body import Skeleton
from avatar_engine.export.avatar import Avatar, NormalMap, Part
from avatar_engine.export.gltf_file import COMPONENTS, GENERATOR, WIDTHS, Json
from avatar_engine.export.rig import HUMANOID
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.texture import Texture
from avatar_engine.motion.clip import Clip
from models.common.errors import InputError
from models.common.files import MEGABYTE

_LARGEST = 500 * MEGABYTE
_OLD_PREFIX = "mixamorig:"
"""The bones of files from earlier releases have it."""
_MAX_TEXELS = 8192**2
_MAX_EXPANSION = 200
"""The most bytes of arrays for each byte of a file. Sparse shapes take far less than this."""
_DAMAGE = (
    *(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, SyntaxError),
    *(struct.error, Image.DecompressionBombError),
)


def read_glb(path: Path) -> tuple[Avatar, Clip | None]:
    if path.stat().st_size > _LARGEST:
        raise InputError(f"{path} is larger than {_LARGEST // MEGABYTE} MB.", "too_large")
    data = path.read_bytes()
    try:
        file = _Reader(data)
        if file.document["asset"].get("generator") != GENERATOR:
            raise InputError(
                f"{path} was saved by another program. Give the GLB that tagbooth wrote.", "bad_glb"
            )
        if "VRMC_vrm" in file.document.get("extensionsUsed", []):
            # It has lost its expression, and the built-in clips start from an A pose.
            raise InputError(f"{path} is a VRM file. Give the avatar's GLB.", "bad_glb")
        skeleton, axes = _skeleton(file)
        meshes = file.document["meshes"]
        _require(len(meshes) > 0)
        expression = {
            name: weight
            for mesh in meshes
            for name, weight in zip(_shape_names(mesh), mesh.get("weights", []), strict=True)
            if weight
        }
        avatar = Avatar([_part(file, mesh, skeleton) for mesh in meshes], skeleton, expression)
        return avatar, _clip(file, skeleton, axes) if file.document.get("animations") else None
    except _DAMAGE:
        raise InputError(f"{path} is no GLB file, or is damaged.", "bad_glb") from None


def _require(is_sound: bool | np.bool_) -> None:
    if not is_sound:
        raise ValueError


class _Reader:
    def __init__(self, data: bytes) -> None:
        magic, _, size, text_size = struct.unpack_from("<4sIII", data)
        _require(magic == b"glTF" and size <= len(data))
        self.document: Json = json.loads(data[20 : 20 + text_size])
        self._blob = memoryview(data)[28 + text_size :]
        self._room = _MAX_EXPANSION * len(data)

    def array(self, number: int) -> NDArray[Any]:
        accessor = self.document["accessors"][number]
        dtype, width = COMPONENTS[accessor["componentType"]], WIDTHS[accessor["type"]]
        self._room -= 4 * width * accessor["count"]
        _require(self._room > 0)
        values = np.zeros((accessor["count"], width), dtype)
        if "bufferView" in accessor:
            values[:] = np.frombuffer(self._view(accessor), dtype).reshape(values.shape)
        if sparse := accessor.get("sparse"):
            indices = sparse["indices"]
            rows = np.frombuffer(self._view(indices), COMPONENTS[indices["componentType"]])
            values[rows] = np.frombuffer(self._view(sparse["values"]), dtype).reshape(-1, width)
        _require(len(values) > 0 and np.isfinite(values).all())
        return values / (256**values.itemsize - 1) if accessor.get("normalized") else values

    def texture(self, reference: Json) -> Texture:
        image = self.document["images"][self.document["textures"][reference["index"]]["source"]]
        data = bytes(self._view(image))
        picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
        _require(picture.width * picture.height <= _MAX_TEXELS)
        return Texture(np.asarray(picture.convert("RGBA" if "A" in picture.mode else "RGB")), data)

    def _view(self, owner: Json) -> memoryview:
        view = self.document["bufferViews"][owner["bufferView"]]
        return self._blob[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]


def _skeleton(file: _Reader) -> tuple[Skeleton, Floats]:
    """Returns the skeleton, and its bones' axes at rest."""
    skin = file.document["skins"][0]
    nodes = [file.document["nodes"][bone] for bone in skin["joints"]]
    parents = {child: bone for bone, node in enumerate(nodes) for child in node.get("children", [])}
    inverse_binds = file.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).astype(float)
    axes = inverse_binds[:, :3, :3]
    skeleton = Skeleton(
        tuple(node["name"].removeprefix(_OLD_PREFIX) for node in nodes),
        tuple(parents.get(bone, -1) for bone in range(len(nodes))),
        -np.einsum("bij,bj->bi", axes, inverse_binds[:, 3, :3]),
    )
    _require(skeleton.parents[0] == -1 and len(skeleton.joints) == len(nodes))
    _require(all(0 <= parent < bone for bone, parent in enumerate(skeleton.parents[1:], 1)))
    _require(set(skeleton.names) | {"LeftEye", "RightEye"} == set(HUMANOID))
    _require(np.allclose(np.linalg.det(axes), 1, atol=1e-3))
    return skeleton, axes


def _shape_names(mesh: Json) -> list[str]:
    return list(mesh.get("extras", {}).get("targetNames", []))


def _part(file: _Reader, mesh: Json, skeleton: Skeleton) -> Part:
    (primitive,) = mesh["primitives"]
    arrays = {name: file.array(number) for name, number in primitive["attributes"].items()}
    vertices = arrays["POSITION"].astype(float)
    weights = np.zeros((len(vertices), len(skeleton.names)), np.float32)
    np.add.at(weights, (np.arange(len(vertices))[:, None], arrays["JOINTS_0"]), arrays["WEIGHTS_0"])
    targets = zip(_shape_names(mesh), primitive.get("targets", []), strict=True)
    shapes = {name: file.array(target["POSITION"]) for name, target in targets}
    faces = file.array(primitive["indices"]).reshape(-1, 3).astype(int)
    _require(all(len(each) == len(vertices) for each in (*arrays.values(), *shapes.values())))
    _require(faces.max() < len(vertices))
    material = file.document["materials"][primitive["material"]]
    surface, bumps = material["pbrMetallicRoughness"], material.get("normalTexture")
    return Part(
        mesh["name"],
        Mesh(vertices, faces),
        arrays["NORMAL"],
        arrays["TEXCOORD_0"],
        file.texture(surface["baseColorTexture"]),
        weights,
        shapes,
        NormalMap(file.texture(bumps), arrays["TANGENT"]) if bumps else None,
        surface["roughnessFactor"],
        surface["metallicFactor"],
        material.get("doubleSided", False),
    )


def _clip(file: _Reader, skeleton: Skeleton, axes: Floats) -> Clip:
    animation = file.document["animations"][0]
    root, *keys = (file.array(sampler["output"]) for sampler in animation["samplers"])
    turned = skeleton.world_rotations(Rotation.from_quat(own).as_matrix() for own in keys)
    times = file.array(animation["samplers"][0]["input"])[:, 0]
    _require(len(times) == len(root) == len(turned))
    return Clip(animation["name"], times, turned @ axes.swapaxes(1, 2), root)
