"""Wavefront OBJ, which has no skeleton."""

import re
from pathlib import Path

from avatar_engine.export.avatar import Avatar
from avatar_engine.export.glb import png_of
from models.common.files import write_atomically


def write_obj(avatar: Avatar, path: Path) -> None:
    """Writes the OBJ file, with its material and two pictures beside it."""
    stem = re.sub(r"\s", "_", path.stem)  # a space ends a file's name in these formats
    write_atomically(path.with_name(f"{stem}-colour.png"), png_of(avatar.texture))
    write_atomically(path.with_name(f"{stem}-normal.png"), png_of(avatar.normal_map))
    material = (
        f"newmtl avatar\nKd 1 1 1\nKs 0 0 0\nmap_Kd {stem}-colour.png\nnorm {stem}-normal.png\n"
    )
    write_atomically(path.with_name(f"{stem}.mtl"), material.encode())
    lines = [
        f"mtllib {stem}.mtl\nusemtl avatar",
        *(f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in avatar.mesh.vertices.tolist()),
        *(f"vt {u:.6f} {1 - v:.6f}" for u, v in avatar.uvs.tolist()),
        *(f"vn {x:.4f} {y:.4f} {z:.4f}" for x, y, z in avatar.normals.tolist()),
        *(
            "f " + " ".join(f"{n}/{n}/{n}" for n in face)
            for face in (avatar.mesh.faces + 1).tolist()
        ),
    ]
    write_atomically(path, "\n".join([*lines, ""]).encode())
