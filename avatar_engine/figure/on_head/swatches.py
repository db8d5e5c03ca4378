"""Laying the paints of several surfaces side by side in one texture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import ImageColor

from avatar_engine.figure.on_head.surfaces import Paint, Surface
from avatar_engine.figure.on_head.tiles import ROWS
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, mix, smoothstep
from avatar_engine.geometry.texture import Pixels

_GUTTER = 4
_SHEEN = 0.22
"""How much white a shade above 1 adds, so that a pattern shows on black too."""


@dataclass(frozen=True, eq=False)
class Swatches:
    paints: list[Paint]
    uvs: Floats
    """The place in the texture of each vertex of the surfaces, in order."""

    @classmethod
    def of(cls, surfaces: Sequence[Surface]) -> "Swatches":
        keys = [(id(one.paint.tile), one.paint.colour, one.paint.shade) for one in surfaces]
        paints = dict(zip(keys, (one.paint for one in surfaces), strict=True))
        edges = np.cumsum([0, *(paint.tile.shape[1] + 2 * _GUTTER for paint in paints.values())])
        lefts = dict(zip(paints, edges, strict=False))
        texels = [
            one.uvs.clip(0, 1) * (one.paint.tile.shape[1] - 1, ROWS - 1) + (lefts[key], 0)
            for key, one in zip(keys, surfaces, strict=True)
        ]
        uvs = (np.concatenate(texels) + _GUTTER + 0.5) / (edges[-1], ROWS + 2 * _GUTTER)
        return cls(list(paints.values()), uvs)

    def texture(self, style: Style) -> Pixels:
        """Colours the paints. The texture has an alpha channel only if something is cut out."""
        margins = ((_GUTTER, _GUTTER), (_GUTTER, _GUTTER), (0, 0))
        tiles = [np.pad(_coloured(paint, style), margins, "edge") for paint in self.paints]
        pixels = np.concatenate(tiles, axis=1)
        return pixels if pixels[..., 3].min() < 255 else pixels[..., :3]


def deepened(colour: Floats) -> Floats:
    """Darkens and greys dark hair, for the shadows between real strands that cards do not cast."""
    darkness = smoothstep(colour.max(), 0.85, 0.4)
    return np.asarray(mix(colour, colour.mean(), 0.18 * darkness) * (1 - 0.22 * darkness))


def _coloured(paint: Paint, style: Style) -> Pixels:
    is_fixed = paint.colour.startswith("#")
    colour = (
        np.divide(ImageColor.getrgb(paint.colour), 255) if is_fixed else style.colour(paint.colour)
    )
    if paint.colour in ("hair", "beard") and style.look == "lifelike":
        colour = deepened(colour)
    # Few distinct values keep the PNG small.
    shades = np.round(paint.tile[..., :1] * paint.shade * 40) / 40
    # Light that has bounced within hair or cloth is more saturated, and a sheen is less so.
    hue = (colour + 0.01) / (colour.max() + 0.01)
    rgb = colour * shades * hue.clip(0.4) ** (colour.max() * (1 - shades)) + _SHEEN * (
        shades - 1
    ).clip(0)
    opacity = np.round(paint.tile[..., 1:] * 4) / 4
    return np.asarray(255 * np.concatenate([rgb, opacity], axis=2).clip(0, 1), np.uint8)
