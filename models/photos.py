"""The one way that bytes become an upright RGB picture, within limits."""

import base64
import io
import struct
import warnings
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageColor

from models.tags.errors import InputError
from models.tags.files import MEGABYTE

MAX_PHOTO_BYTES = 100 * MEGABYTE
MAX_PHOTO_PIXELS = 210_000_000
"""The largest phone cameras write 200 megapixels."""
PHOTO_SUFFIXES = frozenset({".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif"})

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_DECODER_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
_TURN_OF_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Image.MAX_IMAGE_PIXELS = MAX_PHOTO_PIXELS
# Pillow warns of oversized pictures, refused below, and of odd metadata, which is dropped.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


def read_photo_bytes(path: Path) -> bytes:
    """A file's bytes, without reading far past the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_PHOTO_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "unreadable") from None
    check_photo_bytes(len(data))
    return data


def check_photo_bytes(size: int) -> None:
    if size > MAX_PHOTO_BYTES:
        raise InputError(f"The file is larger than {MAX_PHOTO_BYTES // MEGABYTE} MB.", "too_large")


def open_photo(data: bytes, longest_side: int | None = None) -> Image.Image:
    """An upright sRGB picture with no metadata, shrunk if it is over `longest_side` pixels.

    Raises InputError with the code `not_a_picture`, `truncated` or `too_large`.
    """
    check_photo_bytes(len(data))
    kind = _format_of(data)
    try:
        stored = Image.open(io.BytesIO(data), formats=[kind])
        if stored.width * stored.height > MAX_PHOTO_PIXELS:
            raise Image.DecompressionBombError
        size = _fitted(stored.size, longest_side)
        stored.draft(None, size)
        stored.load()
    except Image.DecompressionBombError:
        message = f"The picture has more than {MAX_PHOTO_PIXELS // 10**6} megapixels."
        raise InputError(message, "too_large") from None
    except _DECODER_ERRORS:
        raise InputError(f"This {kind} file is truncated or damaged.", "truncated") from None

    picture = _opaque_eight_bit(stored)
    if picture.size != size:
        picture = picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    picture = _in_srgb(picture, stored.info.get("icc_profile"))
    if (turn := _upright_turn(stored)) is not None:
        picture = picture.transpose(turn)
    picture.info = {}
    return picture


def encode_picture(picture: Image.Image, kind: Literal["JPEG", "PNG"] = "JPEG") -> bytes:
    out = io.BytesIO()
    picture.save(out, kind, quality=92)
    return out.getvalue()


def data_uri(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def hex_colour(text: str) -> str:
    """A CSS colour, or six hex digits, as `#rrggbb`."""
    for spelling in (text.strip(), f"#{text.strip()}"):
        try:
            red, green, blue = ImageColor.getrgb(spelling)[:3]
        except ValueError:
            continue
        if max(red, green, blue) <= 255:
            return f"#{red:02x}{green:02x}{blue:02x}"
    raise InputError(f"'{text[:40]}' is not a colour. Write it like #c68642.", "bad_colour")


@cache
def _load_decoders() -> None:
    """They take 8 MB, which a process that only passes pictures on is spared."""
    from pillow_heif import register_heif_opener

    Image.init()
    register_heif_opener()


def _format_of(data: bytes) -> str:
    _load_decoders()
    for kind in _FORMATS:
        _, recognises = Image.OPEN[kind]
        if recognises and recognises(data[:32]):
            return kind
    problem = "is not a JPEG, PNG, WebP or HEIC picture" if data else "is empty"
    raise InputError(f"The file {problem}.", "not_a_picture")


def _fitted(size: tuple[int, int], longest_side: int | None) -> tuple[int, int]:
    scale = min(1, longest_side / max(size)) if longest_side else 1
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _opaque_eight_bit(picture: Image.Image) -> Image.Image:
    """In mode L, RGB or CMYK, on white."""
    if picture.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey instead of scaling it.
        levels = np.asarray(picture)
        grey = (levels >> 8).astype(np.uint8)
        grey[levels == picture.info.get("transparency", -1)] = 255
        return Image.fromarray(grey)
    if picture.has_transparency_data:
        layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        white = Image.new("RGB", picture.size, "white")
        white.paste(layer, mask=layer)
        return white
    return picture if picture.mode in ("L", "RGB", "CMYK") else picture.convert("RGB")


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Always a new image, so that nothing of the file stays attached to it."""
    if profile:
        try:
            converted = ImageCms.profileToProfile(
                picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            assert converted is not None
            return converted
        except ImageCms.PyCMSError:
            pass  # Viewers also ignore a profile that is damaged or meant for another mode.
    return picture.convert("RGB")


def _upright_turn(stored: Image.Image) -> Image.Transpose | None:
    # Not ImageOps.exif_transpose: it also rewrites the EXIF block, and fails on damaged ones.
    try:
        return _TURN_OF_ORIENTATION.get(stored.getexif().get(ExifTags.Base.Orientation, 1))
    except (*_DECODER_ERRORS, TypeError):
        return None
