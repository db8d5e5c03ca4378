"""Wavefront OBJ, which has no skeleton."""

from pathlib import Path

from avatar_engine.export.avatar import Avatar
from models.common.files import write_atomically


def write_obj(avatar: Avatar, path: Path) -> None:
    lines = [
        *(f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in avatar.mesh.vertices.tolist()),
        *("f " + " ".join(map(str, face)) for face in (avatar.mesh.faces + 1).tolist()),
    ]
    write_atomically(path, "\n".join([*lines, ""]).encode())
