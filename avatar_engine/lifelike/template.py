"""anny's average young head, and the ways in which a fit may change it."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from avatar_engine.geometry.arrays import Floats, Indices, Mask
from avatar_engine.geometry.mesh import Mesh

DATA = Path(str(distribution("anny").locate_file("anny/data")))
_TARGETS = DATA / "mpfb2/targets"
_METRES = 0.1

_WINDOW_CORNER, _WINDOW_SIDE = np.array([0.655, 0.656]), 0.345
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
    return ((anny_uvs - _WINDOW_CORNER) * (1, -1) / _WINDOW_SIDE).clip(0, 1)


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
    eyeballs: tuple[Indices, Indices]
    """The left and the right eyeball's vertices in the base mesh."""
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
    vertices, uvs, quads, uv_quads, groups = _base_mesh()
    sides = (uvs[uv_quads] - _WINDOW_CORNER) * (1, -1) / _WINDOW_SIDE
    is_skin = (groups == "body") & ((sides > 0) & (sides < 1)).all(axis=(1, 2))
    is_skin &= vertices[quads][..., 1].min(axis=1) > 0.5
    eyes = [groups == f"helper-{side}-eye" for side in "lr"]
    kept = is_skin | eyes[0] | eyes[1]
    used, corners = np.unique(quads[kept], return_inverse=True)
    own_uvs = np.zeros((len(used), 2))
    own_uvs[corners] = face_uvs(uvs[uv_quads[kept]])

    def average(ages: str, sexes: tuple[str, ...] = ("female", "male")) -> Floats:
        paths = (path for sex in sexes for path in _TARGETS.glob(f"macrodetails/*-{sex}-{ages}.*"))
        return np.mean([_offsets(path, len(vertices)) for path in sorted(paths)], axis=0)

    def summed(paths: list[Path]) -> Floats:
        return np.sum([_offsets(path, len(vertices))[used] for path in paths], axis=0)

    woman, man = average("young", ("female",)), average("young", ("male",))
    young = (woman + man) / 2
    body = vertices + young
    others = np.stack([average("child"), average("old"), woman, man]) + vertices
    heads = others[:, used] - others[:, used].mean(axis=1, keepdims=True)
    head = body[used] - body[used].mean(axis=0)
    heads *= (np.linalg.norm(head) / np.linalg.norm(heads, axis=(1, 2)))[:, None, None]

    pairs: dict[str, list[Path]] = {}
    for path in (path for folder in _FOLDERS for path in sorted((_TARGETS / folder).iterdir())):
        name = _name(path).removeprefix("l-").removeprefix("r-")
        if not name.startswith(_UNSEEN):
            pairs.setdefault(name, []).append(path)
    units = DATA / "faceunits01/targets/faceunits"
    return Template(
        body,
        used,
        Mesh(body[used], corners[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)),
        own_uvs,
        is_skin[kept].repeat(2),
        (np.unique(quads[eyes[0]]), np.unique(quads[eyes[1]])),
        tuple(tuple(map(_name, paths)) for paths in pairs.values()),
        np.stack([summed(paths) for paths in pairs.values()]),
        (heads - head).astype(np.float32),
        np.stack([summed(list(units.glob(f"{name}*"))) for name in EXPRESSIONS]),
    )


def _name(path: Path) -> str:
    return path.name.partition(".")[0]


def _offsets(path: Path, count: int) -> Floats:
    rows = np.loadtxt(path, ndmin=2)
    offsets = np.zeros((count, 3), np.float32)
    offsets[rows[:, 0].astype(int)] = rows[:, 1:] * _METRES
    return offsets


def _base_mesh() -> tuple[Floats, Floats, Indices, Indices, np.ndarray]:
    rows: dict[str, list[str]] = {"v": [], "vt": [], "f": []}
    groups, group = [], ""
    for line in (DATA / "mpfb2/3dobjs/base.obj").read_text().splitlines():
        kind, _, rest = line.partition(" ")
        if kind == "g":
            group = rest.strip()
        elif kind in rows:
            rows[kind].append(rest.replace("/", " "))
            if kind == "f":
                groups.append(group)
    corners = np.loadtxt(rows["f"], int) - 1
    vertices, uvs = np.loadtxt(rows["v"]) * _METRES, np.loadtxt(rows["vt"])
    return vertices, uvs, corners[:, ::2], corners[:, 1::2], np.array(groups)
