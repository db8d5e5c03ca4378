"""A person's photos, and which of them show the face best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from avatar_engine.geometry.arrays import Floats
from avatar_engine.lifelike.fitting import View
from models.vision.faces import Frame
from models.vision.landmarks.layout import OUTER_EYE_CORNERS
from models.vision.landmarks.quality import sharpness

_CLEARNESS = {"none": 1, "clear": 0.6, "sun": 0.2}
_BRIDGE, _BRIDGE_SIDE = 168, 26
_MIN_BAR, _PLAINER = 0.2, 2.5
"""A bar of this many stops, and this many times that of another photo, is taken for glasses."""


@dataclass(frozen=True, eq=False)
class Portrait:
    """A photo of the person, and what is known of it."""

    picture: Image.Image
    """In RGB."""
    points: Floats
    """The landmarks [478, 3], in its pixels."""
    glasses: str = "none"
    """Its `glasses` tag: none, clear or sun."""
    bearded: bool = False


def merit(portrait: Portrait, view: View) -> float:
    """Prefers a photo that is sharp, frontal, at rest and without glasses."""
    frontal, calm = max(view.rotation[2, 2], 0) ** 4, 1 / (1 + view.expression.sum() / 2)
    sharp = sharpness(portrait.picture, portrait.points.astype(float))
    return float(sharp * frontal * calm * _CLEARNESS[portrait.glasses])


def with_glasses_found(portraits: Sequence[Portrait]) -> list[Portrait]:
    """Marks the few photos with glasses, of a person who is tagged as wearing none."""
    bars = [_bar_across_nose(portrait) for portrait in portraits]
    limit = max(_MIN_BAR, _PLAINER * min(bars))
    return [
        replace(portrait, glasses="clear")
        if bar > limit and portrait.glasses == "none"
        else portrait
        for portrait, bar in zip(portraits, bars, strict=True)
    ]


def _bar_across_nose(portrait: Portrait) -> float:
    """Returns the lesser of the steepest rise and the steepest fall in level, down the bridge."""
    points = portrait.points[:, :2] @ (1, 1j) / max(portrait.picture.size)
    span = complex(np.diff(points[OUTER_EYE_CORNERS])[0])
    patch = Frame(points[_BRIDGE] + 0.03j * span, 0.29 * span).cut(portrait.picture, _BRIDGE_SIDE)
    levels = np.log2(np.median(np.asarray(patch.convert("L"))[:, 9:-8], axis=1) + 8)
    steps = levels[2:] - levels[:-2]
    return float(min(steps.max(), -steps.min()))
