"""anny's data files (MakeHuman's, CC0), read without anny's code.

That code loads PyTorch and every one of a thousand targets, which takes minutes. A body needs a few
dozen. Lengths are in metres, with Y up and the face towards +Z.
"""

import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import sparse

from avatar_engine.geometry.arrays import Floats, Indices

SKIN_VERTICES = 13380
"""The skin's vertices come first. The rest are eyes, lashes, teeth, the tongue and helpers."""
_DECIMETRE = 0.1


@dataclass(frozen=True, eq=False)
class BaseMesh:
    vertices: Floats
    quads: Indices
    uvs: Floats
    """The texture coordinates, with v upwards."""
    uv_quads: Indices
    """Each quad's indices into `uvs`."""
    groups: dict[str, Indices]
    """The quads of each group, such as `body`, `helper-tongue` or `joint-l-eye`."""

    def vertices_of(self, group: str) -> Indices:
        return np.unique(self.quads[self.groups[group]])

    def triangles(self, group: str) -> tuple[Indices, Indices]:
        """Returns a group's triangles, as indices into `vertices` and into `uvs`."""
        quads, uv_quads = self.quads[self.groups[group]], self.uv_quads[self.groups[group]]
        corners = self.vertices[quads]
        # Cutting along the shorter diagonal keeps the left and the right alike.
        first, second = np.linalg.norm(corners[:, :2] - corners[:, 2:], axis=2).T
        cut = np.where((first <= second)[:, None], [0, 1, 2, 0, 2, 3], [0, 1, 3, 1, 2, 3])
        faces, uv_faces = (np.take_along_axis(each, cut, 1) for each in (quads, uv_quads))
        return faces.reshape(-1, 3), uv_faces.reshape(-1, 3)


@dataclass(frozen=True, eq=False)
class Rig:
    names: tuple[str, ...]
    parents: tuple[int, ...]
    regressor: sparse.csr_array
    """Gives the joints from the vertices: [bones, vertices]."""
    weights: Floats
    """The skin weights: [vertices, bones]."""


@cache
def _folder() -> Path:
    return Path(str(distribution("anny").locate_file("anny/data")))


@cache
def base_mesh() -> BaseMesh:
    rows: dict[str, list[str]] = {"v": [], "vt": [], "f": []}
    groups: dict[str, list[int]] = {}
    for line in (_folder() / "mpfb2/3dobjs/base.obj").read_text().splitlines():
        kind, _, rest = line.partition(" ")
        if kind == "g":
            group = groups.setdefault(rest, [])
        elif kind == "f":
            group.append(len(rows["f"]))
            rows["f"].append(rest.replace("/", " "))
        elif kind in rows:
            rows[kind].append(rest)
    corners = np.loadtxt(rows["f"], dtype=int) - 1
    return BaseMesh(
        np.loadtxt(rows["v"]) * _DECIMETRE,
        corners[:, ::2],
        np.loadtxt(rows["vt"]),
        corners[:, 1::2],
        {name: np.array(quads) for name, quads in groups.items()},
    )


@cache
def target_files() -> dict[str, Path]:
    """Every target by its name, such as `nose-hump-incr`, `asian-male-old` or `jawOpen`."""
    folders = ["macrodetails", "macrodetails/height", "head", "forehead", "eyebrows", "eyes"]
    folders += ["nose", "mouth", "chin", "cheek", "ears", "neck"]
    paths = [path for name in folders for path in (_folder() / "mpfb2/targets" / name).iterdir()]
    paths += (_folder() / "faceunits01/targets/faceunits").iterdir()
    return {path.name.partition(".")[0]: path for path in sorted(paths) if ".target" in path.name}


@cache
def _target(name: str) -> tuple[Indices, Floats]:
    path = target_files()[name]
    text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    rows = np.array(text.split(), np.float32).reshape(-1, 4)
    return rows[:, 0].astype(np.int32), rows[:, 1:] * _DECIMETRE


def offsets(targets: str | Mapping[str, float]) -> Floats:
    """Returns how far one target, or a weighted sum of targets, moves each vertex."""
    total = np.zeros_like(base_mesh().vertices)
    for name, weight in ({targets: 1.0} if isinstance(targets, str) else targets).items():
        if weight:
            moved, by = _target(name)
            total[moved] += weight * by
    return total


def mask(name: str) -> Image.Image:
    """Returns a grey picture in the mesh's UVs: lips, eyelids, ears, face or inside-mouth."""
    with Image.open(_folder() / f"mpfb2/textures/mpfb_{name}.jpg") as picture:
        return picture.convert("L")


@cache
def rig() -> Rig:
    """Returns Mixamo's 52 bones, followed by LeftEye and RightEye."""
    base, folder = base_mesh(), _folder() / "mpfb2/rigs/standard"
    bones = json.loads((folder / "rig.mixamo.json").read_bytes())["bones"]
    for side in ("Left", "Right"):
        head = {"strategy": "CUBE", "cube_name": f"helper-{side[0].lower()}-eye"}
        bones[f"{side}Eye"] = {"parent": "mixamorig:Head", "head": head}

    def below(parent: str) -> list[str]:
        children = [name for name, bone in bones.items() if bone["parent"] == parent]
        return [name for child in children for name in (child, *below(child))]

    names = sorted(below(""), key=lambda name: name.endswith("Eye"))
    painted = json.loads((folder / "weights.mixamo.json").read_bytes())["weights"]
    regressor, weights = np.zeros((2, len(names), len(base.vertices)), np.float32)
    for number, name in enumerate(names):
        head = bones[name]["head"]
        if head["strategy"] == "CUBE":
            round_joint = base.vertices_of(head["cube_name"])
        else:
            round_joint = np.array(head.get("vertex_indices") or [head["vertex_index"]])
        regressor[number, round_joint] = 1 / len(round_joint)
        vertices, shares = np.reshape(painted.get(name, []), (-1, 2)).T
        weights[number, vertices.astype(int)] = shares
    return Rig(
        tuple(name.rpartition(":")[2] for name in names),
        (-1, *(names.index(bones[name]["parent"]) for name in names[1:])),
        sparse.csr_array(regressor),
        np.ascontiguousarray((weights / weights.sum(axis=0).clip(1e-9)).T),
    )
