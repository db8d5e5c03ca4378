"""Dressing a body."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from scipy.spatial import KDTree

from avatar_engine.body.body import Body
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, Mask, dot, smoothstep, unit
from avatar_engine.geometry.mesh import Piece
from avatar_engine.wardrobe.garments import TOPS
from avatar_engine.wardrobe.layering import TAGS, layered, shoe_of
from avatar_engine.wardrobe.measures import WAIST, Measures
from avatar_engine.wardrobe.sewing import Sewn, sewn

TRIANGLES = {"low": 1_800, "medium": 8_000, "high": 18_000}
_FINENESS = {"low": 0.5, "medium": 1.15, "high": 1.7}
_TEXELS_PER_METRE = {"low": 350, "medium": 850, "high": 1200}
_COARSEST = 0.15
_UNDER_HAIR = 0.005
"""The least gap between hair and the cloth under it."""


@dataclass(frozen=True, eq=False)
class _Cut:
    """An outfit before it is painted."""

    key: tuple[str, ...]
    measures: Measures
    garments: dict[str, Sewn]
    covered: Mask
    soft_points: Floats
    """The standard figure's points on all but a backpack, which hair goes under."""

    @cached_property
    def bulk(self) -> tuple[KDTree, Floats, Floats]:
        """The skin of the neck and the chest, its normals, and how thick the clothes are on it."""
        measures, waist = self.measures, self.measures.height(WAIST)
        skin = measures.skin.vertices
        upper = ~measures.on_head & (skin[:, 1] > waist) & (measures.folded[:, 0] < 0.25)
        tree, normals = KDTree(skin[upper]), measures.skin.normals[upper]
        cloth = self.soft_points
        cloth = cloth[(cloth[:, 1] > waist) & (np.abs(cloth[:, 0]) < 0.22)]
        _, under = tree.query(cloth, 4)
        heights = dot(cloth[:, None] - tree.data[under], normals[under])
        thickness = np.zeros(len(normals))
        np.maximum.at(thickness, under, heights + _UNDER_HAIR)
        return tree, normals, thickness[tree.query(tree.data, 8)[1]].max(axis=1)


@dataclass(frozen=True, eq=False)
class Outfit:
    pieces: list[Piece]
    _cut: _Cut

    @property
    def covered(self) -> Mask:
        """The body's hidden vertices. Skin whose corners are all hidden must be left out."""
        return self._cut.covered

    def over(self, points: Floats) -> Floats:
        """Lifts what lies on the bare shoulders, as hair or a hijab does, over the clothes."""
        measures, (tree, normals, thickness) = self._cut.measures, self._cut.bulk
        standard, neck = measures.standard(points), measures.neck
        # What is above the neck stays on the head.
        freedom = smoothstep(dot(standard - neck.origin, neck.axes[2]), 0.07, 0.01)
        low = freedom > 0
        gaps, nearest = tree.query(standard[low], 12)
        blend = np.exp(-(gaps - gaps[:, :1]) / 0.015)
        blend /= blend.sum(axis=1, keepdims=True)
        outward = unit(np.einsum("pn,pnv->pv", blend, normals[nearest]))
        heights = dot(standard[low, None] - tree.data[nearest], normals[nearest])
        height = dot(blend, heights).clip(0)
        # Unlike a maximum, this keeps layers of hair in order.
        rise = np.cbrt(height**3 + dot(blend, thickness[nearest]) ** 3) - height
        lifted = points.copy()
        lifted[low] += outward * (rise * freedom[low] * measures.scale)[:, None]
        return lifted


_last_cuts: WeakKeyDictionary[Body, _Cut] = WeakKeyDictionary()
"""Each body's latest outfit, so that a change of colour or pattern only paints it again."""


def dress(body: Body, style: Style) -> Outfit:
    """Returns clothes for a body that stands in the A pose. Their soles reach below its feet."""
    key, cut = (style.detail, *(style[name] for name in TAGS)), _last_cuts.get(body)
    if not cut or cut.key != key:
        cut = _last_cuts[body] = _cut_for(cut.measures if cut else Measures(body), style, key)
    top, shoe = TOPS[style["top"]], shoe_of(style.tags)
    finishes = {"Top": (top.roughness, top.metallic), "Shoes": (shoe.roughness if shoe else 1, 0)}
    if style["bottom"] == "trousers" and top.metallic:
        finishes["Bottom"] = finishes["Shoes"] = finishes["Top"]
    pieces = []
    for name, garment in cut.garments.items():
        roughness, metallic = finishes.get(name, (0.85, 0))
        pieces.append(
            Piece(
                garment.mesh,
                weights=garment.weights,
                name=name,
                uvs=garment.uvs,
                texture=garment.painted(style),
                roughness=roughness,
                metallic=metallic,
                # One can look in at a neckline or an armhole.
                two_sided=name == "Top",
            )
        )
    return Outfit(pieces, cut)


def _cut_for(measures: Measures, style: Style, key: tuple[str, ...]) -> _Cut:
    """Cuts the outfit as finely as its level of detail has triangles for."""
    fineness, budget = _FINENESS[style.detail], TRIANGLES[style.detail]
    while True:
        parts, covered = layered(measures, style.tags, fineness)
        panels = [panel for part in parts.values() for panel in part]
        triangles = sum(panel.triangles for panel in panels)
        if triangles <= budget or fineness < _COARSEST:
            break
        fineness *= 0.9 * (budget / triangles) ** 0.75
    density = _TEXELS_PER_METRE[style.detail]
    garments = {name: sewn(part, measures, density) for name, part in parts.items()}
    soft = np.concatenate([panel.mesh.vertices for panel in panels if panel.follows != "spine"])
    return _Cut(key, measures, garments, covered, soft)
