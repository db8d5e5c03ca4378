"""Reading back a GLB that tagbooth wrote."""

import struct
from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gltf
from scipy.spatial.transform import Rotation

from avatar_engine.body.body import PREFIX, Skeleton
from avatar_engine.export.avatar import Avatar
from avatar_engine.export.glb import COMPONENTS, GENERATOR, WIDTHS
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.motion.clip import Clip
from models.common.errors import InputError
from models.common.files import MEGABYTE
from models.vision.photos import open_photo

_LARGEST = 500 * MEGABYTE
_DAMAGE = (OSError, ValueError, KeyError, IndexError, TypeError, AttributeError, struct.error)


def read_glb(path: Path) -> tuple[Avatar, Clip | None]:
    if path.stat().st_size > _LARGEST:
        raise InputError(f"{path} is larger than {_LARGEST // MEGABYTE} MB.", "too_large")
    data = path.read_bytes()
    try:
        document = gltf.GLTF2.load_from_bytes(data)
        if document.asset.generator != GENERATOR:
            raise InputError(
                f"{path} was saved by another program. Give the GLB that tagbooth wrote.", "bad_glb"
            )
        avatar = _avatar(document)
        return avatar, _clip(document, avatar.skeleton) if document.animations else None
    except _DAMAGE:
        raise InputError(f"{path} is no GLB file, or is damaged.", "bad_glb") from None


def _bytes(document: gltf.GLTF2, number: int) -> bytes:
    view = document.bufferViews[number]
    return document.binary_blob()[view.byteOffset : view.byteOffset + view.byteLength]


def _array(document: gltf.GLTF2, number: int) -> Any:
    accessor = document.accessors[number]
    data = _bytes(document, accessor.bufferView)
    values = np.frombuffer(data, COMPONENTS[accessor.componentType])
    return values.reshape(accessor.count, WIDTHS[accessor.type])


def _avatar(document: gltf.GLTF2) -> Avatar:
    def picture(number: int) -> Floats:
        pixels = open_photo(_bytes(document, document.images[number].bufferView))
        return np.asarray(pixels, np.float32) / 255

    primitive, nodes = document.meshes[0].primitives[0], document.nodes[:-1]
    vertices, normals, tangents, uvs, bones, influences = (
        _array(document, getattr(primitive.attributes, name))
        for name in ("POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "JOINTS_0", "WEIGHTS_0")
    )
    weights = np.zeros((len(vertices), len(nodes)), np.float32)
    np.add.at(weights, (np.arange(len(vertices))[:, None], bones), influences)
    parents = {child: bone for bone, node in enumerate(nodes) for child in node.children}
    skeleton = Skeleton(
        tuple(node.name.removeprefix(PREFIX) for node in nodes),
        tuple(parents.get(bone, -1) for bone in range(len(nodes))),
        -_array(document, document.skins[0].inverseBindMatrices)[:, 12:15].astype(float),
    )
    mesh = Mesh(vertices.astype(float), _array(document, primitive.indices).reshape(-1, 3))
    return Avatar(mesh, normals, tangents, uvs, picture(0), picture(1), skeleton, weights)


def _clip(document: gltf.GLTF2, skeleton: Skeleton) -> Clip:
    animation = document.animations[0]
    root, *keys = (_array(document, sampler.output) for sampler in animation.samplers)
    rotations = skeleton.world_rotations(Rotation.from_quat(own).as_matrix() for own in keys)
    times = _array(document, animation.samplers[0].input)[:, 0]
    return Clip(animation.name, times, rotations, root)
