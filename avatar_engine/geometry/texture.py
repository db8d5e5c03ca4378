"""Textures: looking colours up in them, and storing them in files."""

import io
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from avatar_engine.geometry.arrays import Floats, Mask

Pixels = NDArray[np.uint8]

CUTOFF = 0.5
"""A surface has a hole where its texture's alpha is under this."""
_MAX_PNG_TEXELS = 256 * 256
"""A larger PNG takes too long to compress, and too much of a GLB."""
_LARGE, _BUSY_BITS = 150_000, 1.5
"""A JPEG of more bytes, and more bits a texel, holds a busy pattern that hides a lower quality."""


@dataclass(frozen=True, eq=False)
class Texture:
    pixels: Pixels
    """[rows, columns, RGB or RGBA]"""
    original: bytes | None = None
    """The file that it was read from. Saving that again loses nothing, even if it is a JPEG."""

    @classmethod
    def of(cls, picture: Floats | Pixels) -> "Texture":
        return cls(eight_bit(picture))

    @property
    def has_holes(self) -> bool:
        return self.pixels.shape[2] == 4

    @cached_property
    def file(self) -> bytes:
        """A PNG if the texture is small or has holes, and otherwise a JPEG."""
        if self.original:
            return self.original
        if self.has_holes or self.pixels[..., 0].size <= _MAX_PNG_TEXELS:
            return self._encoded("PNG", compress_level=2)
        fine = self._encoded("JPEG", quality=93, subsampling="4:4:4")
        is_busy = len(fine) * 8 > _BUSY_BITS * self.pixels[..., 0].size and len(fine) > _LARGE
        return self._encoded("JPEG", quality=82) if is_busy else fine

    def _encoded(self, kind: str, **options: Any) -> bytes:
        data = io.BytesIO()
        Image.fromarray(self.pixels).save(data, kind, **options)
        return data.getvalue()

    @property
    def media_type(self) -> str:
        return "image/png" if self.file.startswith(b"\x89PNG") else "image/jpeg"


def eight_bit(values: Floats | Pixels) -> Pixels:
    """Rounds values from 0 to 1 to eight bits, unless they have eight already."""
    if values.dtype != np.uint8:
        values = values.clip(0, 1) * 255 + 0.5
    return values.astype(np.uint8, copy=False)


def sampled(picture: Floats | Pixels, uvs: Floats) -> Floats:
    """Returns a picture's values from 0 to 1 at `uvs` [points, 2]. It repeats, as in glTF."""
    rows, columns, channels = picture.shape
    x, y = uvs[:, 0] * columns - 0.5, uvs[:, 1] * rows - 0.5
    left, top = np.floor(x), np.floor(y)
    across, down = ((steps[:, None]).astype(np.float32) for steps in (x - left, y - top))
    first, second = ((left.astype(np.int32) + step) % columns for step in (0, 1))
    texels = picture.reshape(-1, channels)

    def in_row(row: Floats) -> Floats:
        start = row.astype(np.int32) % rows * columns
        a, b = (texels.take(start + at, axis=0).astype(np.float32) for at in (first, second))
        return a + (b - a) * across

    upper = in_row(top)
    values = upper + (in_row(top + 1) - upper) * down
    return values / 255 if picture.dtype == np.uint8 else values


def is_solid(picture: Floats | Pixels, uvs: Floats) -> Mask:
    return sampled(picture[..., 3:], uvs)[:, 0] >= CUTOFF
