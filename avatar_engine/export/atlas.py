"""UV unwrapping: laying a mesh out flat on a square texture."""

from dataclasses import dataclass

import numpy as np
import xatlas
from scipy import ndimage

from avatar_engine.geometry.arrays import Floats, Indices
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.raster import Fragments, rasterise

_FACES_PER_PATCH = 1200
"""xatlas takes time with the square of a mesh's faces, so it is given patches."""
_GUTTER = 2


@dataclass(frozen=True, eq=False)
class Atlas:
    """The mesh's faces in their own order, on vertices that are doubled along the seams."""

    sources: Indices
    """For each vertex, the index of the mesh's vertex that it is a copy of."""
    faces: Indices
    uvs: Floats
    """The texture coordinates [vertices, 2], from the picture's top left corner, as in glTF."""

    def texels(self, size: int) -> Fragments:
        """Rasterises the atlas. A face too small to hold a texel's centre gets one all the same."""
        corners = self.uvs[self.faces] * size
        inner = rasterise(corners, size)
        missed = np.setdiff1d(np.arange(len(corners)), inner.faces)
        columns, rows = corners[missed].mean(axis=1).astype(int).clip(0, size - 1).T
        return Fragments(
            np.concatenate([rows * size + columns, inner.pixels]),
            np.concatenate([missed, inner.faces]),
            np.concatenate([np.full((len(missed), 3), 1 / 3, np.float32), inner.barycentric]),
        )


def unwrap(mesh: Mesh, detail: Floats, size: int) -> Atlas:
    """Unwraps a mesh with xatlas. `detail` [faces] scales each face's texel density."""
    atlas, centres = xatlas.Atlas(), mesh.vertices[mesh.faces].mean(axis=1)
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
    sources: list[Indices] = []
    uvs, all_faces = [], np.empty_like(mesh.faces)
    for number, (patch, used, _) in enumerate(patches):
        source, faces, patch_uvs = atlas[number]
        all_faces[patch] = faces.astype(int) + sum(map(len, sources))
        sources.append(used[source])
        uvs.append(patch_uvs)
    return Atlas(np.concatenate(sources), all_faces, np.concatenate(uvs).astype(float))


def dilated(texels: Fragments, values: Floats, size: int) -> Floats:
    """Returns [size, size, channels], in which gaps take their nearest texel to hide seams."""
    owners = np.full((size, size), -1)
    owners.flat[texels.pixels] = np.arange(len(values))
    nearest = ndimage.distance_transform_edt(
        owners < 0, return_distances=False, return_indices=True
    )
    return values[owners[tuple(nearest)]]


def _patches(faces: Indices, centres: Floats) -> list[Indices]:
    if len(faces) <= _FACES_PER_PATCH:
        return [faces]
    order = faces[centres[faces, centres[faces].std(axis=0).argmax()].argsort()]
    return [patch for half in np.array_split(order, 2) for patch in _patches(half, centres)]
