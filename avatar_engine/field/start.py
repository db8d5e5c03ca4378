"""Initialising a field from a figure."""

import numpy as np
from scipy import ndimage

from avatar_engine.field.grid import GridField
from avatar_engine.field.mlp import MlpField
from avatar_engine.field.neus import Field
from avatar_engine.figure.figure import Figure
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import joined
from avatar_engine.geometry.raster import Fragments
from avatar_engine.geometry.volume import Volume
from avatar_engine.presets import Settings

_ROOM_BELOW, _ROOM_ABOVE = (0.08, 0.06, 0.22), (0.08, 0.2, 0.16)
"""How far hair, hats and clothes may grow past the figure, along X, Y and Z."""
_MAX_WEAR = 0.008


def starting_field(figure: Figure, settings: Settings) -> Field:
    """Returns the preset's field for a figure. An `MlpField` has still to be fitted to it."""
    mesh = joined([piece.mesh for piece in figure.pieces])
    low, high = mesh.vertices.min(axis=0) - _ROOM_BELOW, mesh.vertices.max(axis=0) + _ROOM_ABOVE
    volume = Volume.empty(low, high, settings.voxel).distances_to(mesh)
    colours = _nearest_colours(figure, volume)
    if settings.field == "mlp":
        return MlpField(volume, colours)
    # Noisy guidance wears thin limbs away. Clothes and hair may go, and the body may not.
    core = np.maximum(volume.distances_to(figure.body.mesh).values, volume.values) + _MAX_WEAR
    return GridField(volume, colours, core, settings.shape_lr_scale)


def _nearest_colours(figure: Figure, volume: Volume) -> Floats:
    """Gives each voxel the colour of the nearest surface: [RGB, x, y, z]."""
    sums = np.zeros((*volume.values.shape, 4), np.float32)
    for piece in figure.pieces:
        faces, barycentric = piece.mesh.samples(volume.step)
        samples = Fragments(np.zeros_like(faces), faces, barycentric)
        points = samples.interpolate(piece.mesh.vertices, piece.mesh.faces)
        outer = volume.at(points) > -volume.step / 2
        points, (colours, _) = points[outer], piece.material(samples.take(outer))
        voxels = tuple(np.rint((points - volume.origin) / volume.step).astype(int).T)
        np.add.at(sums, voxels, np.column_stack([colours, np.ones(len(points))]))
    empty = sums[..., 3] == 0
    nearest = ndimage.distance_transform_edt(empty, return_distances=False, return_indices=True)
    sums = np.moveaxis(sums[tuple(nearest)], -1, 0)
    return np.ascontiguousarray(sums[:3] / sums[3]).clip(0, 1)
