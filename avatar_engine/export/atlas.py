"""UV unwrapping: laying a mesh out flat on a square texture."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import xatlas
from scipy import ndimage

from avatar_engine.geometry.arrays import Floats, Indices
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.raster import Fragments, rasterise
from avatar_engine.geometry.texture import Pixels, eight_bit

_FACES_PER_PATCH = 1200
"""xatlas takes time with the square of a mesh's faces, so it is given patches."""
_GUTTER = 2


@dataclass(frozen=True, eq=False)
class Atlas:
    """Where a mesh's faces lie on a texture. It serves every mesh that has the same faces.

    To paint: `atlas.picture(colour_at(atlas.texels.interpolate(vertices, faces)))`.
    """

    uvs: Floats
    """The texture coordinates [faces, 3, 2], from the picture's top left corner, as in glTF."""
    size: int

    @cached_property
    def texels(self) -> Fragments:
        """The texels in use. A face too small to hold a texel's centre gets one all the same."""
        corners, size = self.uvs * self.size, self.size
        inner = rasterise(corners, size)
        missed = np.flatnonzero(np.bincount(inner.faces, minlength=len(corners)) == 0)
        columns, rows = corners[missed].mean(axis=1).astype(int).clip(0, size - 1).T
        return Fragments(
            np.concatenate([rows * size + columns, inner.pixels]),
            np.concatenate([missed, inner.faces]),
            np.concatenate([np.full((len(missed), 3), 1 / 3, np.float32), inner.barycentric]),
        )

    def picture(self, by_texel: Floats) -> Pixels:
        """Returns [size, size, channels], in which gaps take their nearest texel to hide seams."""
        return eight_bit(by_texel).take(self._nearest_texels, axis=0)

    @cached_property
    def _nearest_texels(self) -> Indices:
        owners = np.full((self.size, self.size), -1, np.int32)
        owners.flat[self.texels.pixels] = np.arange(len(self.texels.pixels))
        nearest = ndimage.distance_transform_edt(
            owners < 0, return_distances=False, return_indices=True
        )
        return owners[tuple(nearest)]


def unwrap(mesh: Mesh, detail: Floats | float, size: int) -> Atlas:
    """Unwraps a mesh with xatlas. `detail` [faces] scales each face's texel density."""
    atlas, centres = xatlas.Atlas(), mesh.vertices[mesh.faces].mean(axis=1)
    detail = np.broadcast_to(detail, len(mesh.faces))
    patches = [
        (patch, *np.unique(mesh.faces[patch], return_inverse=True))
        for level in np.unique(detail)
        for patch in _patches(np.flatnonzero(detail == level), centres)
    ]
    for patch, used, faces in patches:
        # In centimetres, because xatlas drops faces under a fixed area.
        vertices = mesh.vertices[used] * detail[patch[0]] * 100
        atlas.add_mesh(vertices.astype(np.float32), faces.reshape(-1, 3).astype(np.uint32))
    packing, charting = xatlas.PackOptions(), xatlas.ChartOptions()
    packing.resolution, packing.padding, packing.blockAlign = size * 7 // 8, _GUTTER, False
    charting.max_cost = 4
    atlas.generate(charting, packing)
    uvs = np.empty((len(mesh.faces), 3, 2), np.float32)
    for number, (patch, *_) in enumerate(patches):
        _, faces, patch_uvs = atlas[number]
        uvs[patch] = patch_uvs[faces]
    return Atlas(uvs, size)


def _patches(faces: Indices, centres: Floats) -> list[Indices]:
    if len(faces) <= _FACES_PER_PATCH:
        return [faces]
    order = faces[centres[faces, centres[faces].std(axis=0).argmax()].argsort()]
    return [patch for half in np.array_split(order, 2) for patch in _patches(half, centres)]
