"""A dataset's photos as FairFace-style crops."""

from pathlib import Path

from PIL import Image

from models.faces import CROP_SIDE, crop_face
from models.photos import open_photo, read_photo_bytes
from models.tags.errors import InputError

_LONGEST_SIDE = 960


def read_crop(path: Path) -> Image.Image:
    """As it is served. A square of FairFace's own size is taken to be its crop already."""
    data = read_photo_bytes(path)
    try:
        picture = open_photo(data, _LONGEST_SIDE)
        return picture if picture.size == (CROP_SIDE, CROP_SIDE) else crop_face(data).picture
    except InputError as error:
        if error.code == "no_face":
            return picture
        raise InputError(f"{path}: {error}", error.code) from None
