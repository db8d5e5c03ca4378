"""anny's average young head, and the ways in which a fit may change it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from avatar_engine.body.anny_body import Physique
from avatar_engine.body.anny_data import base_mesh, offsets, target_files
from avatar_engine.body.regions import regions
from avatar_engine.geometry.arrays import Floats, Indices, Mask
from avatar_engine.geometry.mesh import Mesh

WINDOW_CORNER, WINDOW_SIDE = np.array([0.655, 0.656]), 0.345
_NECK = 0.5
"""Other parts of the body lie in that square of the UVs too, and all are lower than this."""
_IN_THE_MOUTH = ("upper-teeth", "lower-teeth", "tongue")
_FOLDERS = ("head", "forehead", "eyebrows", "eyes", "nose", "mouth", "chin", "cheek")
_UNSEEN = (
    "head-trans", "head-angle", "head-back", "head-age", "head-scale-depth", "forehead-nubian",
    "forehead-scale", "nose-trans-in", "nose-trans-out", "mouth-trans-in", "mouth-trans-out",
    "mouth-dimples", "mouth-laugh", "chin-cleft", "eye-bag", "eye-eyefold",
)  # fmt: skip
"""These targets are lopsided, or only move the head, or change what no landmark shows."""
EXPRESSIONS = (
    "mouthSmileLeft", "mouthSmileRight", "jawOpen", "mouthUpperUp", "mouthLowerDown",
    "eyeBlinkLeft", "eyeBlinkRight", "browInnerUp", "browOuterUp", "browDown",
)  # fmt: skip
"""These are ARKit's. A name that has a left and a right shape moves both."""


def face_uvs(anny_uvs: Floats) -> Floats:
    """Maps anny's own UVs [..., 2] into the face's texture, as fractions across and down it."""
    return ((anny_uvs - WINDOW_CORNER) * (1, -1) / WINDOW_SIDE).clip(0, 1)


@dataclass(frozen=True, eq=False)
class Template:
    body: Floats
    """Every vertex of anny's base mesh: [19158, 3], in metres."""
    used: Indices
    """Which of those the head has."""
    mesh: Mesh
    """The skin that the face's texture covers, and the eyeballs."""
    uvs: Floats
    """Each vertex's place in that texture: [vertices, 2]."""
    is_skin: Mask
    """Which faces are skin."""
    is_cheek: Mask
    """Which of those are in front of the ears and the neck's sides, and behind the eyes."""
    eyeballs: tuple[Indices, Indices]
    """The left and the right eyeball's vertices in the base mesh."""
    teeth: Indices
    """The vertices of the teeth and the tongue in the base mesh."""
    target_names: tuple[tuple[str, ...], ...]
    """Each target's names: two where it has a left and a right side."""
    targets: Floats
    """[targets, vertices, 3]"""
    phenotypes: Floats
    """The changes to a child, an old person, a woman and a man: [4, vertices, 3]."""
    expressions: Floats
    """[expressions, vertices, 3]"""


@cache
def template() -> Template:
    base, body = base_mesh(), Physique().points()
    skin, skin_uvs = base.triangles("body")
    places = face_uvs(base.uvs[skin_uvs])
    is_covered = ((places > 0) & (places < 1)).all(axis=(1, 2))
    is_covered &= base.vertices[skin][..., 1].min(axis=1) > _NECK
    eyes = [base.triangles(f"helper-{side}-eye")[0] for side in "lr"]
    used, faces = np.unique(np.concatenate([skin[is_covered], *eyes]), return_inverse=True)
    is_skin = np.arange(len(faces)) < is_covered.sum()
    uvs = np.zeros((len(used), 2))
    uvs[faces[is_skin]] = places[is_covered]

    behind = body[eyes[0], 2].mean() - body[used[faces], 2]
    is_ear = np.isin(used[faces], np.flatnonzero(regions().ears))

    others = Physique(years=7), Physique(years=80), Physique(build=1), Physique(build=0)
    heads = np.stack([body, *(physique.points() for physique in others)])[:, used]
    heads -= heads.mean(axis=1, keepdims=True)
    heads *= np.linalg.norm(heads[0]) / np.linalg.norm(heads, axis=(1, 2), keepdims=True)

    def stacked(groups: Iterable[Iterable[str]]) -> Floats:
        return np.array([offsets(dict.fromkeys(names, 1))[used] for names in groups], np.float32)

    pairs: dict[str, list[str]] = {}
    for name, path in target_files().items():
        pair = name.removeprefix("l-").removeprefix("r-")
        if path.parent.name in _FOLDERS and not pair.startswith(_UNSEEN):
            pairs.setdefault(pair, []).append(name)
    return Template(
        body,
        used,
        Mesh(body[used], faces),
        uvs,
        is_skin,
        is_skin & ((behind > 0.01) & (behind < 0.066)).all(axis=1) & ~is_ear.any(axis=1),
        (np.unique(eyes[0]), np.unique(eyes[1])),
        np.concatenate([base.vertices_of(f"helper-{name}") for name in _IN_THE_MOUTH]),
        tuple(map(tuple, pairs.values())),
        stacked(pairs.values()),
        (heads[1:] - heads[0]).astype(np.float32),
        stacked([name for name in target_files() if name.startswith(one)] for one in EXPRESSIONS),
    )
