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
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.texture import Texture
from avatar_engine.motion.clip import Clip
from models.common.errors import InputError
from models.common.files import MEGABYTE

_LARGEST = 500 * MEGABYTE
_OLD_PREFIX = "mixamorig:"
"""The bones of files from earlier releases have it."""
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, struct.error)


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
        skeleton, axes = _skeleton(file)
        meshes = file.document["meshes"]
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


class _Reader:
    def __init__(self, data: bytes) -> None:
        magic, _, size, text_size = struct.unpack_from("<4sIII", data)
        if magic != b"glTF" or size > len(data):
            raise ValueError
        self.document: Json = json.loads(data[20 : 20 + text_size])
        self._blob = memoryview(data)[28 + text_size :]

    def array(self, number: int) -> NDArray[Any]:
        accessor = self.document["accessors"][number]
        dtype, width = COMPONENTS[accessor["componentType"]], WIDTHS[accessor["type"]]
        if "bufferView" in accessor:
            return np.frombuffer(self._view(accessor), dtype).reshape(accessor["count"], width)
        values = np.zeros((accessor["count"], width), dtype)
        if sparse := accessor.get("sparse"):
            indices = sparse["indices"]
            rows = np.frombuffer(self._view(indices), COMPONENTS[indices["componentType"]])
            values[rows] = np.frombuffer(self._view(sparse["values"]), dtype).reshape(-1, width)
        return values

    def texture(self, reference: Json) -> Texture:
        image = self.document["images"][self.document["textures"][reference["index"]]["source"]]
        data = bytes(self._view(image))
        picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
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
    material = file.document["materials"][primitive["material"]]
    surface, bumps = material["pbrMetallicRoughness"], material.get("normalTexture")
    return Part(
        mesh["name"],
        Mesh(vertices, file.array(primitive["indices"]).reshape(-1, 3).astype(int)),
        arrays["NORMAL"],
        arrays["TEXCOORD_0"],
        file.texture(surface["baseColorTexture"]),
        weights,
        {name: file.array(target["POSITION"]) for name, target in targets},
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
    return Clip(animation["name"], times, turned @ axes.swapaxes(1, 2), root)
