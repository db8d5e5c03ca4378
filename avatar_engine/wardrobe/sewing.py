"""Sewing panels into one skinned mesh, and laying their cloths out on one texture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, Mask, dot, length, mix, smoothstep
from avatar_engine.geometry.mesh import Mesh, joined
from avatar_engine.geometry.texture import Pixels
from avatar_engine.wardrobe.canvas import Canvas, Cloth
from avatar_engine.wardrobe.measures import Measures
from avatar_engine.wardrobe.panels import SLIVER, Panel

_GUTTER = 4
_SWATCH = 4
"""The side in texels of a cloth that is all one colour."""
_STITCH = 2e-5
"""Vertices nearer than this many metres are sewn together."""


@dataclass(frozen=True, eq=False)
class _Place:
    box: Floats
    """The lower left and upper right corners on the cloth."""
    shape: tuple[int, int]
    """Its rows and columns of texels, without the gutter."""
    corner: tuple[int, int]
    """The row and column of its first texel."""


@dataclass(frozen=True, eq=False)
class Sewn:
    """A garment on one body, which can be painted in any style."""

    mesh: Mesh
    uvs: Floats
    """Each face's texture coordinates: [faces, 3, 2]."""
    weights: Floats
    places: dict[Cloth, _Place]
    shape: tuple[int, int]

    def painted(self, style: Style) -> Pixels:
        texture = np.full((*self.shape, 3), 128, np.uint8)
        for cloth, place in self.places.items():
            pixels = Canvas(cloth, style, place.box, place.shape).pixels
            padded = np.pad(pixels, ((_GUTTER,) * 2, (_GUTTER,) * 2, (0, 0)), "edge")
            row, column = np.subtract(place.corner, _GUTTER)
            texture[row : row + len(padded), column : column + padded.shape[1]] = padded
        return texture


def sewn(panels: Sequence[Panel], measures: Measures, texels_per_metre: float) -> Sewn:
    places, shape = _laid_out(panels, texels_per_metre)
    whole = joined([panel.mesh for panel in panels])
    counts = [len(panel.chart) for panel in panels]
    uvs = np.concatenate([_texels(panel.chart, places[panel.cloth]) for panel in panels])
    linings = np.repeat([panel.is_lining * (n + 1) for n, panel in enumerate(panels)], counts)
    keys = np.column_stack([np.rint(whole.vertices / _STITCH).astype(int), linings])
    _, firsts, merged = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    has_area = length(Mesh(whole.vertices[firsts], merged[whole.faces]).face_vectors) > SLIVER
    used, faces = np.unique(firsts[merged[whole.faces[has_area]]], return_inverse=True)
    vertices = whole.vertices[used]
    follows = np.repeat([panel.follows for panel in panels], counts)[used]
    weights: Floats = np.empty((len(used), len(measures.skeleton.names)))
    for kind in {panel.follows for panel in panels}:
        weights[follows == kind] = measures.weights(vertices[follows == kind], kind)
    mesh = Mesh(measures.world(vertices), faces.reshape(-1, 3))
    if "limb" in follows:
        weights = _eased_at_armpits(weights, mesh, linings[used] > 0, measures)
    return Sewn(mesh, uvs[whole.faces[has_area]] / shape[::-1], weights, places, shape)


def _eased_at_armpits(weights: Floats, mesh: Mesh, is_lining: Mask, measures: Measures) -> Floats:
    """Spreads the change from trunk to sleeve, which would otherwise stretch one row of faces."""
    x, y, z = measures.standard(mesh.vertices).T
    from_armpit = np.stack([np.abs(x), y, z], axis=1) - measures.armpit
    down_arm = dot(from_armpit, measures.arm.axes[2])
    # The end of a short sleeve, where its lining is, must move as the arm in it does.
    cuff = down_arm[is_lining & (length(from_armpit) < 0.2)].min(initial=1)
    nearness = smoothstep(length(from_armpit), 0.13, 0.06) * smoothstep(cuff - down_arm, 0, 0.04)
    near = nearness > 0
    neighbours = mesh.neighbours[near]
    for _ in range(round(0.06 * near.sum())):
        weights[near] = mix(weights[near], neighbours @ weights, nearness[near])
    return weights


def _laid_out(
    panels: Sequence[Panel], density: float
) -> tuple[dict[Cloth, _Place], tuple[int, int]]:
    """Packs the cloths on shelves, the tallest first. Returns their places and the shape of all."""
    boxes, shapes = {}, {}
    for cloth in dict.fromkeys(panel.cloth for panel in panels):
        chart = np.concatenate([panel.chart for panel in panels if panel.cloth == cloth])
        boxes[cloth] = np.stack([chart.min(axis=0), chart.max(axis=0) + 1e-4])
        size = (boxes[cloth][1] - boxes[cloth][0]) * density * cloth.sharpness * bool(cloth.marks)
        columns, rows = np.maximum(np.ceil(size), _SWATCH).astype(int).tolist()
        shapes[cloth] = rows, columns
    padded = np.array([*shapes.values()]) + 2 * _GUTTER
    width = max(int(np.sqrt(1.3 * padded.prod(axis=1).sum())), int(padded[:, 1].max()))
    places: dict[Cloth, _Place] = {}
    top = bottom = left = right = 0
    for cloth, (rows, columns) in sorted(shapes.items(), key=lambda item: -item[1][0]):
        if left + columns + 2 * _GUTTER > width:
            top, left = bottom, 0
        places[cloth] = _Place(boxes[cloth], (rows, columns), (top + _GUTTER, left + _GUTTER))
        left += columns + 2 * _GUTTER
        bottom, right = max(bottom, top + rows + 2 * _GUTTER), max(right, left)
    return places, (bottom, right)


def _texels(chart: Floats, place: _Place) -> Floats:
    """Returns the column and row of places on a cloth."""
    (left, bottom), (right, top) = place.box
    fractions = (chart - (left, top)) / (right - left, bottom - top)
    return np.asarray(fractions * place.shape[::-1] + place.corner[::-1])
