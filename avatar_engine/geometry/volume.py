"""Signed distances on a regular grid."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.spatial import KDTree
from skimage.measure import marching_cubes

from avatar_engine.geometry.arrays import Floats, dot, unit
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.shapes import XYZ

FAR = 1.0
_EXACT_WITHIN = 2.5
"""Beyond this many voxels from a mesh, distances are to its voxels and not to its faces."""


@dataclass(frozen=True, eq=False)
class Volume:
    values: Floats
    """The signed distances [x, y, z], which are negative inside."""
    origin: Floats
    """The position of values[0, 0, 0]."""
    step: float

    @classmethod
    def empty(cls, low: ArrayLike, high: ArrayLike, step: float) -> "Volume":
        shape = np.ceil(np.subtract(high, low) / step).astype(int) + 1
        return cls(np.full(shape, FAR, np.float32), np.asarray(low, float), step)

    @property
    def xyz(self) -> XYZ:
        axes = zip(self.origin, self.values.shape, strict=True)
        return np.ix_(*((low + self.step * np.arange(n)).astype(np.float32) for low, n in axes))

    @property
    def far_corner(self) -> Floats:
        return self.origin + self.step * np.subtract(self.values.shape, 1)

    def with_values(self, values: Floats) -> "Volume":
        return replace(self, values=np.broadcast_to(values, self.values.shape).astype(np.float32))

    def blurred(self, width: float) -> "Volume":
        blurred = ndimage.gaussian_filter(self.values, width / self.step, truncate=2.5)
        return replace(self, values=blurred)

    def at(self, points: Floats) -> Floats:
        """Interpolates the values at points [points, 3]."""
        indices = ((points - self.origin) / self.step).T
        return ndimage.map_coordinates(self.values, indices, order=1, mode="nearest")

    def normals_at(self, points: Floats) -> Floats:
        # Four corners of a tetrahedron do the work of six neighbours.
        corners = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
        heights = np.stack([self.at(points + corner * self.step / 2) for corner in corners], 1)
        return unit(heights @ corners)

    def surface(self) -> Mesh:
        """Extracts a mesh by marching cubes. It is closed even where it meets the grid's edge."""
        values = np.pad(self.values, 1, constant_values=self.step)
        if values.min() >= 0:
            return Mesh(np.empty((0, 3)), np.empty((0, 3), int))
        # An exact zero would put several vertices in one spot.
        values[np.abs(values) < self.step / 100] = self.step / 100
        vertices, faces, *_ = marching_cubes(values, 0)
        return Mesh(self.origin + (vertices - 1) * self.step, faces)

    def distances_to(self, mesh: Mesh) -> "Volume":
        """Returns signed distances to a mesh's outside.

        Its parts may overlap and have small holes.
        """
        points, normals = mesh.sampled_points(self.step * 0.6)
        shape = np.array(self.values.shape)

        def voxels(points: Floats) -> tuple[np.ndarray, ...]:
            indices = np.rint((points - self.origin) / self.step)
            return tuple(indices.clip(0, shape - 1).astype(int).T)

        shell = np.zeros(shape, bool)
        shell[voxels(points)] = True
        regions, _ = ndimage.label(np.pad(~shell, 1, constant_values=True))
        outside = regions[1:-1, 1:-1, 1:-1] == regions[0, 0, 0]
        # Cavities and covered parts are no surface: nothing outside lies next to them.
        exposed = ndimage.maximum_filter(outside, 3)
        seen = exposed[voxels(points)]
        points, normals = points[seen], normals[seen]
        reach = ndimage.distance_transform_edt(~(shell & exposed))
        values = np.where(outside, reach, -reach) * self.step
        near = np.nonzero(reach <= _EXACT_WITHIN)
        centres = self.origin + np.stack(near, axis=1) * self.step
        gaps, nearest = KDTree(points, balanced_tree=False).query(centres, eps=0.1, workers=-1)
        height = dot(centres - points[nearest], normals[nearest])
        within_shell = (shell & exposed)[near]
        values[near] = np.where(within_shell, height, np.where(outside[near], gaps, -gaps))
        return self.with_values(values)
