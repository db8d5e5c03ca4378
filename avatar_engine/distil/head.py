"""Keeping a draft's head on a distilled body, so that it has its face, blinks and talks."""

import re
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from avatar_engine.body.body import Body
from avatar_engine.distil.run import Request
from avatar_engine.export.avatar import Avatar, Part
from avatar_engine.geometry.arrays import Floats, Mask, length
from avatar_engine.geometry.mesh import Mesh, joined
from avatar_engine.geometry.volume import Volume

BODY = "Body"
"""The name of the part that is meshed from the field."""
_HEAD_PARTS = (
    *("Skin", "Eyes", "Lashes", "Mouth"),
    *("Hair", "Beard", "Hat", "Glasses", "Earrings", "Headphones"),
)
_WORDS_OF_PART = {
    "Skin": r"faces?|facial|skin(ned)?(?![\s-]*tight)|make-?up|scar(s|red)?|"
    r"tattoo\w*|freckle\w*|wrinkle\w*|"
    r"lips?|lipstick|cheeks?|nose|forehead|(eye)?brows?|eye(shadow|liner)|clown|zombie",
    "Hair": r"hair\w*|curls|braids?|locks|highlights",
    "Hat": r"hats?|caps?|helmet|hood|crown|\w*scarf|hijab|turban|beanie",
    "Beard": r"beard\w*|mo?ustache|goatee",
}
_NECKLINE = 0.16
"""The skin within this many metres of the neck is kept with the head."""
_GROWN, _ROOT = 0.04, 0.09
"""What has grown this far from the head is a thing of its own, and keeps a root this deep."""
_SPACING, _SINKING = 0.01, 0.008
_FACE_RADIUS = 0.075


def head_of(avatar: Avatar) -> list[Part]:
    """Returns the parts of the head, without the skin of the limbs. A single mesh has none."""
    return [
        _with_faces(part, _is_head_skin(part, avatar)) if part.name == "Skin" else part
        for part in avatar.parts
        if part.name in _HEAD_PARTS
    ]


def without_head(shape: Volume, first: Volume, start: Avatar, body: Body) -> Mesh:
    """Meshes a field's `shape` without its copy of the head. `first` is the shape that it began as.

    That copy is carved back to the clothes, and to just inside the skin, so that no hole opens
    at the neck or under long hair. Horns and the like stay, unless they are before the face.
    """
    head = [part.mesh for part in head_of(start)]
    rest = [part.mesh for part in start.parts if part.name not in _HEAD_PARTS]
    skins = (part for part in start.parts if part.name == "Skin")
    limbs = [skin.mesh.only(~_is_head_skin(skin, start)) for skin in skins]
    voxels = np.argwhere(shape.values < shape.step)
    points, from_first = shape.origin + voxels * shape.step, first.values[tuple(voxels.T)]
    is_copy = _distances(points, head) < _distances(points, [*rest, *limbs])
    if (grown := is_copy & (from_first > _GROWN + shape.step)).any():
        is_copy &= KDTree(points[grown]).query(points, distance_upper_bound=_ROOT)[0] > _ROOT
    from_nose = points - body.face["nose"]
    is_copy |= (length(from_nose[:, :2]) < _FACE_RADIUS) & (from_nose[:, 2] > -_FACE_RADIUS)

    sunk = Mesh(body.mesh.vertices - _SINKING * body.mesh.normals, body.mesh.faces)
    headless = shape.distances_to(joined([sunk, *rest]))
    values, carved = shape.values.copy(), tuple(voxels[is_copy].T)
    values[carved] = np.maximum(values[carved], headless.values[carved] + shape.step / 4)
    mesh = shape.with_values(values).surface()
    # What is left inside the skull would show in an open mouth.
    nearest = KDTree(body.mesh.vertices).query(mesh.vertices)[1]
    in_skull = (body.weight_of("Head")[nearest] > 0.2) & (headless.at(mesh.vertices) < _SINKING)
    return mesh.only(np.asarray(~in_skull[mesh.faces].any(axis=1)))


def repainted_parts(request: Request) -> set[str]:
    """Names the parts that the diffusion model may repaint. A person's only if the prompt asks."""
    if not request.identity:
        return {BODY, *_WORDS_OF_PART}
    named = {
        part
        for part, words in _WORDS_OF_PART.items()
        if re.search(rf"\b({words})\b", request.prompt, re.I)
    }
    # The model has learnt the person, and would paint their own face on a stylised head.
    return {BODY} | (named if request.look == "lifelike" else named - {"Skin"})


def _is_head_skin(skin: Part, avatar: Avatar) -> Mask:
    points, neck = skin.mesh.vertices, avatar.skeleton.joint("Neck")
    is_near = (points[:, 1] > neck[1]) | (length(points - neck) < _NECKLINE)
    return np.asarray(is_near[skin.mesh.faces].any(axis=1))


def _distances(points: Floats, meshes: list[Mesh]) -> Floats:
    surface, _ = joined(meshes).sampled_points(_SPACING)
    return np.asarray(KDTree(surface).query(points)[0])


def _with_faces(part: Part, kept: Mask) -> Part:
    used = np.unique(part.mesh.faces[kept])
    return replace(
        part,
        mesh=part.mesh.only(kept),
        normals=part.normals[used],
        uvs=part.uvs[used],
        weights=part.weights[used],
        shapes={name: offsets[used] for name, offsets in part.shapes.items()},
    )
