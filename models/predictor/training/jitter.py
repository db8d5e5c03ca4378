"""A crop as it might have come out of another shot: tilted, moved, nearer, lighter."""

from dataclasses import replace
from random import Random

from PIL import Image, ImageEnhance

from models.predictor.framing import Framing, Pixels

_MOST_DEGREES = 8
_MOST_SHIFT = 0.03
_MOST_ZOOM = 0.12
_MOST_EXPOSURE = 0.3


def jittered_pixels(crop: Image.Image, framing: Framing, rng: Random) -> Pixels:
    def up_to(most: float) -> float:
        return rng.uniform(-most, most)

    shift = round(up_to(_MOST_SHIFT) * crop.width), round(up_to(_MOST_SHIFT) * crop.height)
    crop = crop.rotate(up_to(_MOST_DEGREES), Image.Resampling.BICUBIC, translate=shift)
    crop = ImageEnhance.Brightness(crop).enhance(1 + up_to(_MOST_EXPOSURE))
    span = min(1, framing.span * (1 + up_to(_MOST_ZOOM)))
    top = framing.top + max(0, framing.span - span) / 2
    return replace(framing, span=span, top=top).pixels(crop)
