"""The layout of the skin's texture.

It holds anny's island for the head, stretched so that the face has most of the texels. A strip
below that has the plain colour of the rest of the body, and the inside of the mouth.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import ndimage, sparse

from avatar_engine.body.anny_data import SKIN_VERTICES, base_mesh
from avatar_engine.body.regions import regions, skin_triangles
from avatar_engine.body.rings import mouth_rings
from avatar_engine.geometry.arrays import Floats, Indices
from avatar_engine.geometry.raster import rasterise
from avatar_engine.geometry.texture import eight_bit

WIDTH, HEIGHT, STRIP = 576, 768, 16
_COLUMNS = ((0.635, 0.79, 0.96, 0.997), (0, 140, 530, WIDTH))
_ROWS = ((0.145, 0.3, 0.39, 0.577, 0.667, 0.822), (HEIGHT - STRIP, 672, 580, 172, 80, 0))
"""Pairs of anny's U or V, and the column or row where it lies."""
PLAIN, SOCKET, MOUTH = slice(0, 192), slice(192, 256), slice(256, WIDTH)
"""The strip's columns."""


@dataclass(frozen=True, eq=False)
class Texels:
    """The texels that the head covers."""

    from_vertices: sparse.csr_array
    """Interpolates what the skin's vertices have: [texels, vertices]."""
    anny_uvs: Floats
    pixels: Indices
    """Each texel's place, as row × WIDTH + column."""
    nearest: Indices
    """The texel that fills each pixel above the strip."""

    def picture(self, colours: Floats) -> np.ndarray:
        """Returns the texture, with an empty strip."""
        picture = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
        picture[:-STRIP] = eight_bit(colours).take(self.nearest, 0)
        return picture


@cache
def atlas_uvs() -> Floats:
    """Returns where each of the base mesh's UVs lies in the texture, with V downwards."""
    (faces, uv_faces), (u, v) = skin_triangles(), base_mesh().uvs.T
    vertex = np.zeros(len(u), int)
    vertex[uv_faces] = faces
    pixels = np.tile([PLAIN.stop / 2, HEIGHT - STRIP / 2], (len(u), 1))
    head = np.unique(uv_faces[regions().head_faces])
    pixels[head] = np.stack([np.interp(u[head], *_COLUMNS), np.interp(v[head], *_ROWS)], axis=1)
    socket = uv_faces[(regions().hidden & regions().eye_sockets)[faces].any(axis=1)]
    pixels[socket, 0] = (SOCKET.start + SOCKET.stop) / 2
    mouth = uv_faces[(mouth_rings() < 0)[faces].any(axis=1)]
    pixels[mouth, 0] = np.interp(
        -mouth_rings()[vertex[mouth]], (0, 5), (MOUTH.start + 8, WIDTH - 8)
    )
    return pixels / (WIDTH, HEIGHT)


@cache
def texels() -> Texels:
    faces, uv_faces = (each[regions().head_faces] for each in skin_triangles())
    found = rasterise(atlas_uvs()[uv_faces] * (WIDTH, HEIGHT), HEIGHT)
    numbers = np.full((HEIGHT, HEIGHT), -1, np.int32)
    numbers.flat[found.pixels] = np.arange(len(found.pixels))
    numbers = numbers[:-STRIP, :WIDTH]
    nearest = ndimage.distance_transform_edt(
        numbers < 0, return_distances=False, return_indices=True
    )
    rows = (found.barycentric.ravel(), faces[found.faces].ravel().astype(np.int32))
    starts = np.arange(len(found.pixels) + 1, dtype=np.int32) * 3
    return Texels(
        sparse.csr_array((*rows, starts), (len(found.pixels), SKIN_VERTICES)),
        found.interpolate(base_mesh().uvs, uv_faces),
        found.pixels // HEIGHT * WIDTH + found.pixels % HEIGHT,
        numbers[tuple(nearest)],
    )
