"""Wavefront OBJ, which has no skeleton and no blend shapes."""

import re

import numpy as np
from PIL import Image

from avatar_engine.export.avatar import Avatar, Part
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.texture import CUTOFF, Pixels
from models.vision.photos import encode_picture


def obj_files(avatar: Avatar, name: str) -> dict[str, bytes]:
    """Returns the materials, their pictures and lastly the OBJ file called `name`, by file name.

    It is one object, in which faces that meet share their vertices, even across a texture's seams.
    """
    avatar = avatar.frozen()
    files: dict[str, bytes] = {}
    stem = re.sub(r"[\s#]", "_", name.rpartition(".")[0])  # these end a name in both formats
    welded, copies = Mesh(avatar.mesh.vertices.round(5), avatar.mesh.faces).welded
    lines = [f"mtllib {stem}.mtl", f"o {stem}"]
    lines += [f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in welded.vertices.tolist()]
    materials, start = [], 0
    labels = [re.sub(r"\W", "_", part.name.lower()) for part in avatar.parts]
    for number, (part, label) in enumerate(zip(avatar.parts, labels, strict=True)):
        label += "" if labels.index(label) == number else str(number)
        pictures, material = _material(part, stem if len(avatar.parts) == 1 else f"{stem}-{label}")
        files |= {file: encode_picture(Image.fromarray(p), "PNG") for file, p in pictures.items()}
        materials += [f"newmtl {label}", *material]
        lines += [f"vt {u:.6f} {1 - v:.6f}" for u, v in part.uvs.tolist()]
        lines += [f"vn {x:.4f} {y:.4f} {z:.4f}" for x, y, z in part.normals.tolist()]
        corners = part.mesh.faces + start
        # Welding can leave a sliver with two corners in one place.
        corners = corners[(copies[corners] != np.roll(copies[corners], 1, axis=1)).all(axis=1)]
        rows = np.stack([copies[corners], corners, corners], axis=2).reshape(-1, 9) + 1
        lines += [f"usemtl {label}"]
        lines += ["f {}/{}/{} {}/{}/{} {}/{}/{}".format(*row) for row in rows.tolist()]
        start += len(part.uvs)
    return files | {f"{stem}.mtl": _text(materials), name: _text(lines)}


def _material(part: Part, stem: str) -> tuple[dict[str, Pixels], list[str]]:
    """Returns a part's pictures by their file names, and its material's lines."""
    colour, alpha, normal = (f"{stem}-{kind}.png" for kind in ("colour", "alpha", "normal"))
    pictures = {colour: part.texture.pixels[..., :3]}
    shine = 1000 * (1 - part.roughness) ** 2  # as Blender maps it to roughness
    lines = ["Kd 1 1 1", "Ks 0.2 0.2 0.2", f"Ns {shine:.0f}", f"Pm {part.metallic:g}"]
    lines += [f"map_Kd {colour}"]
    if part.texture.has_holes:
        # Blender reads this picture's alpha, and other programs its grey.
        solid = part.texture.pixels[..., [3, 3]] >= 255 * CUTOFF
        pictures[alpha] = solid.astype(np.uint8) * np.uint8(255)
        lines += [f"map_d {alpha}"]
    if part.normal_map:
        pictures[normal] = part.normal_map.texture.pixels
        lines += [f"norm {normal}", f"map_Bump {normal}"]  # Blender reads only the second
    return pictures, lines


def _text(lines: list[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()
