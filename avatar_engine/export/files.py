"""Saving an avatar in the format that a file's name asks for."""

from collections.abc import Sequence
from pathlib import Path

from avatar_engine.export.avatar import Avatar
from avatar_engine.export.glb import glb_of
from avatar_engine.export.obj import write_obj
from avatar_engine.export.turntable import turntable
from avatar_engine.motion.clip import Clip
from models.common.errors import InputError
from models.common.files import write_atomically

MOVING = (".glb", ".webp", ".gif")
ENDINGS = (*MOVING, ".obj")


def check_outputs(paths: Sequence[Path], endings: Sequence[str] = ENDINGS) -> None:
    for path in paths:
        if path.suffix.lower() not in endings or path.is_dir():
            raise InputError(
                f"Cannot save as {path}. Name a file that ends in {', '.join(endings)}."
            )


def save_avatar(avatar: Avatar, path: Path, clip: Clip | None = None, film_size: int = 384) -> None:
    ending = path.suffix.lower()
    if ending == ".obj":
        write_obj(avatar, path)
    elif ending == ".glb":
        write_atomically(path, glb_of(avatar, clip))
    else:
        write_atomically(path, turntable(avatar, clip, ending[1:].upper(), film_size))
