"""Saving an avatar in the format that a file's name asks for."""

from collections.abc import Callable, Sequence
from pathlib import Path

from avatar_engine.export.avatar import Avatar
from avatar_engine.export.glb import glb_of
from avatar_engine.export.obj import obj_files
from avatar_engine.export.turntable import portrait, turntable
from avatar_engine.export.vrm import vrm_of
from avatar_engine.motion.clip import Clip
from models.common.errors import InputError
from models.common.files import write_atomically
from models.vision.photos import encode_picture

Writer = Callable[[Avatar, Path, Clip | None, int], None]
"""Saves an avatar at a path, given any clip and the size of a film in pixels."""


def bytes_of(avatar: Avatar, ending: str, name: str = "avatar") -> bytes:
    """Returns an avatar at rest as a `.glb`, a `.vrm` or a `.png`."""
    if ending == ".png":
        return encode_picture(portrait(avatar), "PNG")
    return vrm_of(avatar, name) if ending == ".vrm" else glb_of(avatar)


def _write_still(avatar: Avatar, path: Path, *_: object) -> None:
    write_atomically(path, bytes_of(avatar, path.suffix.lower(), path.stem))


def _write_film(avatar: Avatar, path: Path, clip: Clip | None, size: int) -> None:
    write_atomically(path, turntable(avatar, clip, path.suffix[1:].upper(), size))


def _write_obj(avatar: Avatar, path: Path, *_: object) -> None:
    for name, data in obj_files(avatar, path.name).items():
        write_atomically(path.with_name(name), data)


WRITERS: dict[str, Writer] = {
    ".glb": lambda avatar, path, clip, _: write_atomically(path, glb_of(avatar, clip)),
    ".vrm": _write_still,
    ".png": _write_still,
    ".webp": _write_film,
    ".gif": _write_film,
    ".obj": _write_obj,
}
MOVING = (".glb", ".webp", ".gif")
"""The formats that can hold a clip."""


def check_outputs(paths: Sequence[Path], endings: Sequence[str] = tuple(WRITERS)) -> None:
    for path in paths:
        if path.suffix.lower() not in endings or path.is_dir():
            raise InputError(
                f"Cannot save as {path}. Name a file that ends in {', '.join(endings)}."
            )


def save_avatar(avatar: Avatar, path: Path, clip: Clip | None = None, film_size: int = 384) -> None:
    WRITERS[path.suffix.lower()](avatar, path, clip, film_size)
