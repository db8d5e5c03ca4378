"""Keeping a draft's head on a distilled body, so that it has its face, blinks and talks."""

import re
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from avatar_engine.body.body import Body
from avatar_engine.export.avatar import Avatar, Part
from avatar_engine.geometry.arrays import Floats, Mask, length
from avatar_engine.geometry.mesh import Mesh

BODY = "Body"
"""The name of the part that is meshed from the field."""
_HEAD_PARTS = (
    *("Skin", "Eyes", "Lashes", "Mouth"),
    *("Hair", "Beard", "Hat", "Glasses", "Earrings", "Headphones"),
)
_WORDS_OF_PART = {
    "Skin": r"faces?|facial|skin\w*|make-?up|scar(s|red)?|tattoo\w*|freckle\w*|wrinkle\w*|"
    r"lips?|lipstick|cheeks?|nose|forehead|(eye)?brows?|eye(shadow|liner)|clown|zombie",
    "Hair": r"\w*hair\w*|curls|braids?|locks|highlights",
    "Hat": r"hats?|caps?|helmet|hood|crown|\w*scarf|hijab|turban|beanie",
    "Beard": r"beard\w*|mo?ustache|goatee",
}
_NECKLINE = 0.16
"""The skin within this many metres of the neck is kept with the head."""
_ON_THE_HEAD, _GROWN = 0.03, 0.05
"""The field's surface this near to the head is its copy of it, unless it joins what is further."""
_SPACING, _MIN_AREA = 0.01, 0.004
_FACE_RADIUS = 0.075


def head_of(avatar: Avatar) -> list[Part]:
    """Returns the parts of the head, without the skin of the limbs. A single mesh has none."""
    parts = [part for part in avatar.parts if part.name in _HEAD_PARTS]
    neck = avatar.skeleton.joint("Neck")

    def without_limbs(skin: Part) -> Part:
        points = skin.mesh.vertices
        is_kept = (points[:, 1] > neck[1]) | (length(points - neck) < _NECKLINE)
        return _with_faces(skin, np.asarray(is_kept[skin.mesh.faces].any(axis=1)))

    return [without_limbs(part) if part.name == "Skin" else part for part in parts]


def without_head(mesh: Mesh, start: Avatar, body: Body, voxel: float) -> Mesh:
    """Cuts the field's copy of the head out of its mesh. Horns and the like that grew on it stay.

    Nothing stays in front of the face.
    """
    head, rest = head_of(start), [part for part in start.parts if part.name not in _HEAD_PARTS]
    if not head:
        return mesh
    to_head, to_rest = (_distances(mesh.vertices, parts) for parts in (head, rest))
    is_copy = (to_head < to_rest) & (to_head < _ON_THE_HEAD + voxel)
    if (grown := (to_head < to_rest) & (to_head > _GROWN + voxel)).any():
        is_copy &= KDTree(mesh.vertices[grown]).query(mesh.vertices)[0] > _GROWN
    from_nose = mesh.vertices - body.face["nose"]
    is_copy |= (length(from_nose[:, :2]) < _FACE_RADIUS) & (from_nose[:, 2] > -_FACE_RADIUS)
    return mesh.touching(~is_copy).without_small_islands(_MIN_AREA)


def repainted_parts(prompt: str, *, has_person: bool) -> set[str]:
    """Names the parts that the diffusion model may repaint. A person's only if the prompt asks."""
    return {BODY} | {
        part
        for part, words in _WORDS_OF_PART.items()
        if not has_person or re.search(rf"\b({words})\b", prompt, re.I)
    }


def _distances(points: Floats, parts: list[Part]) -> Floats:
    surface = []
    for part in parts:
        faces, barycentric = part.mesh.samples(_SPACING)
        corners = part.mesh.vertices[part.mesh.faces[faces]]
        surface.append(np.einsum("pc,pcv->pv", barycentric, corners))
    return np.asarray(KDTree(np.concatenate(surface)).query(points)[0])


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
