"""The colours of the hair, the eyes, the top and the headwear, in CIELAB, with the light taken out.

A wrong colour is worse than a plain one, so each function returns None where it is in doubt.
"""

from typing import NamedTuple

import numpy as np

from models.vision.colours.light import agreed
from models.vision.colours.modes import SAME_COLOUR, commonest, difference
from models.vision.colours.samples import POINTS, Samples
from models.vision.colours.skin import Skin
from models.vision.colours.spaces import Floats, from_lab, luminance, stops, to_lab


class Gamut(NamedTuple):
    """The least and the most of each of CIELAB's polar coordinates. Hues are in degrees."""

    lightness: tuple[float, float]
    chroma: tuple[float, float]
    hue: tuple[float, float]

    def nearest(self, lab: Floats) -> Floats:
        middle = np.mean(self.hue)
        hue = np.clip(middle + (_hue(lab) - middle + 180) % 360 - 180, *self.hue)
        direction = np.array([np.cos(np.radians(hue)), np.sin(np.radians(hue))])
        chroma = np.clip(lab[1:] @ direction, *self.chroma)
        return np.array([np.clip(lab[0], *self.lightness), *(chroma * direction)])


HAIR = {
    "black": Gamut((8, 17), (0, 5), (30, 70)),
    "brown": Gamut((18, 42), (13, 30), (52, 72)),
    "blond": Gamut((62, 84), (26, 42), (72, 88)),
    "red": Gamut((30, 58), (30, 55), (35, 62)),
    "grey": Gamut((54, 90), (0, 4), (60, 90)),
    "dyed": Gamut((25, 80), (25, 90), (-180, 180)),
}
_MAX_FROM_HAIR_TAG = 22
"""Beyond this difference, the pixels are not of the hair that the tag describes."""
_BROWN_EYES = Gamut((16, 32), (14, 26), (52, 70))
_LIGHT_EYES = Gamut((44, 58), (14, 24), (110, 260))
_MIN_IRIS_CONTRAST = 0.8
CLOTH_LIGHTNESS = (12, 95)

_SAME_TINT, _SHADING = 0.4, 1.2
"""The stops by which the tint and the level of a person's bare skin differ from the face's."""
_VIVID = 15
_MAX_SHARE_OF_BACKGROUND = 0.3
"""A vivid colour that also covers more of the background than this has probably leaked in."""
_SURE = 0.65
"""A cell counts as part of a region from this probability."""
_MIN_CELLS, _MAX_CELLS = 10, 96
_MIN_SHARE = 0.4
"""A region in which no colour covers this much is patterned, or is not one thing."""
_MAX_BRIGHTENING = 2
_PADDING = 2e-4
"""Below this luminance, a cell is the black that fills a crop beyond the photo's edge."""
_MONOCHROME = 4
"""A picture whose a* stays this near its mean is black and white, or sepia."""

_IS_ABOVE_FACE, _IS_BELOW_HAT = POINTS.imag < 0.27, POINTS.imag > 0.38
_IS_NEAR_MIDDLE = abs(POINTS.real - 0.5) < 0.33
"""Other people's hair and clothes are mostly further out."""


class PartColours:
    """Reads the parts of one crop, brightened as far as both its white and its skin ask."""

    def __init__(self, samples: Samples, skin: Skin) -> None:
        self._samples, self._masks, light = samples, samples.masks, skin.light
        on_face = stops(luminance(samples.skin)) - stops(luminance(from_lab(skin.lab)))
        exposure = max(-_MAX_BRIGHTENING, float(agreed(light.exposure, on_face)))
        self._face_gain = np.exp2(-on_face - light.cast)
        self._lab = to_lab(samples.pixels * np.exp2(-exposure - light.cast))
        self._is_in_photo = luminance(samples.pixels) > _PADDING
        self._is_monochrome = is_monochrome(self._lab)

    def hair(self, tag: str, is_covered: bool) -> Floats | None:
        """Returns the hair's colour, within what its `hair_colour` tag allows."""
        hair, headwear = self._masks["hair"], self._masks["headwear"]
        mask = hair * _IS_BELOW_HAT if is_covered else hair + headwear
        seen = self._dominant(mask, lit=(0.3, 0.7) if tag == "black" else (0.55, 0.95))
        if seen is None or tag not in HAIR or self._is_monochrome:
            return None
        colour = HAIR[tag].nearest(seen)
        return colour if difference(colour, seen) < _MAX_FROM_HAIR_TAG else None

    def headwear(self, reaches_shoulders: bool = False) -> Floats | None:
        """Returns the headwear's colour. A scarf or a hood may show it only below the neck."""
        # The network often takes a dark hat for hair, but the tag has said that it is a hat.
        colour = self._cloth(self._masks["headwear"] + 0.7 * self._masks["hair"] * _IS_ABOVE_FACE)
        return self.top() if colour is None and reaches_shoulders else colour

    def top(self) -> Floats | None:
        """Returns the colour of the clothes, leaving out bare shoulders, lit or shaded."""
        red, green, blue = (stops(self._samples.pixels) - stops(self._samples.skin)).T
        is_bare = (np.hypot(red - green, blue - green) < _SAME_TINT) & (abs(green) < _SHADING)
        return self._cloth(self._masks["top"] * (~is_bare | self._is_monochrome))

    def eyes(self) -> Floats | None:
        """Returns the colour on which both irises agree, if both are sharp and open."""
        eyes = self._samples.eyes
        if min(eye.contrast for eye in eyes) < _MIN_IRIS_CONTRAST or self._is_monochrome:
            return None
        irises = to_lab(np.stack([eye.iris for eye in eyes]) * self._face_gain)
        lightness, warmth = irises[:, 0], irises[:, 1] + 0.35 * irises[:, 2]
        if (warmth > 9).all() or (lightness < 22).all():
            return _BROWN_EYES.nearest(irises.mean(axis=0))
        # A dark iris that mirrors the sky is grey too, but it stays dark.
        if (warmth < 5).all() and (lightness > 30).all():
            return _LIGHT_EYES.nearest(irises.mean(axis=0))
        return None

    def _cloth(self, mask: Floats) -> Floats | None:
        colour = self._dominant(mask, lit=(0.5, 0.9), is_cloth=True)
        if colour is None:
            return None
        behind = self._lab[(self._masks["background"] > _SURE) & self._is_in_photo]
        alike = (difference(behind, colour) < SAME_COLOUR).sum()
        if np.hypot(*colour[1:]) > _VIVID and alike > _MAX_SHARE_OF_BACKGROUND * len(behind):
            return None
        tint = (0, 0) if self._is_monochrome else colour[1:]
        return np.array([np.clip(colour[0], *CLOTH_LIGHTNESS), *tint])

    def _dominant(
        self, mask: Floats, lit: tuple[float, float], is_cloth: bool = False
    ) -> Floats | None:
        """Returns the mode of a region's colours, between two quantiles of its lightness."""
        cells = np.flatnonzero((mask > _SURE) & _IS_NEAR_MIDDLE & self._is_in_photo)
        if len(cells) < _MIN_CELLS:
            return None
        cells = cells[:: -(-len(cells) // _MAX_CELLS)]
        lab, weights = self._lab[cells], mask[cells] - _SURE
        if is_cloth:  # Shadows and long hair are dark too.
            weights = weights * np.interp(lab[:, 0], (10, 30), (0.5, 1))
        colour, share = commonest(lab, weights, lit)
        return colour if share >= _MIN_SHARE else None


def is_monochrome(lab: Floats) -> bool:
    redness = lab[..., 1]
    return bool((abs(redness - redness.mean()) > _MONOCHROME).mean() < 0.01)


def _hue(lab: Floats) -> float:
    return float(np.degrees(np.arctan2(lab[2], lab[1])))
