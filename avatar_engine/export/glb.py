"""Writing an avatar, and a clip for it, as binary glTF 2.0."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from scipy.spatial.transform import Rotation

from avatar_engine.body.body import Skeleton
from avatar_engine.export.avatar import Avatar, Part
from avatar_engine.export.gltf_file import INDICES, VERTICES, GltfFile, Json, index_type
from avatar_engine.export.rig import mixamo_axes
from avatar_engine.export.skin import MAX_BONES
from avatar_engine.geometry.arrays import Floats, length, smoothstep
from avatar_engine.motion.clip import Clip

ROOT = "Armature"
_FULL_WEIGHT = 255
_LEAST_TURN = (0.15, 0.3)
"""A blend shape stores a normal's change only from this size, as on a closing eyelid."""


def glb_of(avatar: Avatar, clip: Clip | None = None) -> bytes:
    axes = mixamo_axes(avatar.skeleton)
    file = gltf_of(avatar, axes)
    if clip:
        file.add("animations", _animation(file, clip, avatar.skeleton, axes))
    return file.finished()


def gltf_of(avatar: Avatar, axes: Floats) -> GltfFile:
    """Returns a file whose nodes are the bones in their order, then the parts, then the root.

    `axes` [bones, 3, 3] are the bones' orientations at rest.
    """
    file = GltfFile()
    _add_skeleton(file, avatar.skeleton, axes)
    parts = [
        file.add(
            "nodes", {"name": part.name, "skin": 0, "mesh": _mesh(file, part, avatar.expression)}
        )
        for part in avatar.parts
    ]
    root = file.add("nodes", {"name": ROOT, "children": [0]})
    # glTF wants skinned meshes to have no parent, and TalkingHead looks for them under whatever
    # is called Armature. A scene of that name satisfies both.
    file.document["scene"] = file.add("scenes", {"name": ROOT, "nodes": [root, *parts]})
    return file


def _add_skeleton(file: GltfFile, skeleton: Skeleton, axes: Floats) -> None:
    bones = list(range(len(skeleton.names)))
    rotations = Rotation.from_matrix(_local(axes, skeleton)).as_quat()
    for bone, parent in enumerate(skeleton.parents):
        offset = skeleton.joints[bone]
        if parent >= 0:
            offset = (offset - skeleton.joints[parent]) @ axes[parent]
        node = {
            "name": skeleton.names[bone],
            "translation": offset.tolist(),
            "rotation": rotations[bone].tolist(),
        }
        children = [child for child in bones if skeleton.parents[child] == bone]
        file.add("nodes", node | ({"children": children} if children else {}))
    # glTF stores a matrix by columns, so these are the transposes.
    inverse_binds = np.tile(np.eye(4), (len(bones), 1, 1))
    inverse_binds[:, :3, :3] = axes
    inverse_binds[:, 3, :3] = -np.einsum("bi,bij->bj", skeleton.joints, axes)
    accessor = file.array(inverse_binds.reshape(-1, 16))
    file.add("skins", {"name": ROOT, "joints": bones, "inverseBindMatrices": accessor})


def _local(orientations: Floats, skeleton: Skeleton) -> Floats:
    """Turns orientations in the world [..., bones, 3, 3] into those within each bone's parent."""
    above = orientations[..., skeleton.parents, :, :]
    above[..., 0, :, :] = np.eye(3)
    return above.swapaxes(-1, -2) @ orientations


def _mesh(file: GltfFile, part: Part, expression: Mapping[str, float]) -> int:
    def attribute(values: ArrayLike, dtype: DTypeLike = np.float32) -> int:
        return file.array(values, dtype, VERTICES)

    bones = np.argsort(-part.weights, axis=1, kind="stable")[:, :MAX_BONES]
    weights = np.rint(np.take_along_axis(part.weights, bones, axis=1) * _FULL_WEIGHT).astype(int)
    weights[:, 0] += _FULL_WEIGHT - weights.sum(axis=1)
    attributes = {
        "POSITION": attribute(part.mesh.vertices),
        "NORMAL": attribute(part.normals),
        "TEXCOORD_0": attribute(part.uvs),
        "JOINTS_0": attribute(bones * (weights > 0), np.uint8),
        "WEIGHTS_0": attribute(weights, np.uint8),
    }
    file.document["accessors"][attributes["WEIGHTS_0"]]["normalized"] = True
    if part.normal_map:
        attributes["TANGENT"] = attribute(part.normal_map.tangents)
    primitive: Json = {
        "attributes": attributes,
        "indices": file.array(part.mesh.faces.ravel(), index_type(len(weights)), INDICES),
        "material": _material(file, part),
    }
    mesh: Json = {"name": part.name, "primitives": [primitive]}
    if part.shapes:
        primitive["targets"] = [_target(file, part, offsets) for offsets in part.shapes.values()]
        mesh["weights"] = [float(expression.get(name, 0)) for name in part.shapes]
        mesh["extras"] = {"targetNames": list(part.shapes)}
    return file.add("meshes", mesh)


def _target(file: GltfFile, part: Part, offsets: Floats) -> Json:
    if part.texture.has_holes:  # the cards of a beard are lit as one mass, however they bend
        return {"POSITION": file.sparse_array(offsets)}
    turns = part.normal_offsets(offsets)
    turns *= smoothstep(length(turns), *_LEAST_TURN)[:, None]
    return {"POSITION": file.sparse_array(offsets), "NORMAL": file.sparse_array(turns)}


def _material(file: GltfFile, part: Part) -> int:
    material: Json = {
        "name": part.name,
        "pbrMetallicRoughness": {
            "baseColorTexture": file.texture(part.texture),
            "metallicFactor": float(part.metallic),
            "roughnessFactor": float(part.roughness),
        },
        "alphaMode": "MASK" if part.texture.has_holes else "OPAQUE",
        "doubleSided": part.two_sided,
    }
    if part.normal_map:
        material["normalTexture"] = file.texture(part.normal_map.texture)
    return file.add("materials", material)


def _animation(file: GltfFile, clip: Clip, skeleton: Skeleton, axes: Floats) -> Json:
    tracks = [(0, "translation", clip.root)]
    for bone, turns in enumerate(_local(clip.rotations @ axes, skeleton).swapaxes(0, 1)):
        quats = Rotation.from_matrix(turns).as_quat()
        # q and -q are one rotation. A player that blends between them would spin the bone.
        quats[1:] *= np.where((quats[1:] * quats[:-1]).sum(axis=1) < 0, -1, 1).cumprod()[:, None]
        tracks.append((bone, "rotation", quats))
    times = file.array(clip.times)
    return {
        "name": clip.name,
        "samplers": [{"input": times, "output": file.array(keys)} for *_, keys in tracks],
        "channels": [
            {"sampler": number, "target": {"node": bone, "path": path}}
            for number, (bone, path, _) in enumerate(tracks)
        ],
    }
