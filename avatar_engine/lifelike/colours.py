"""The colours that the rest of a lifelike figure takes from the photos: its skin and its irises."""

import numpy as np
from skimage.measure import points_in_poly

from avatar_engine.geometry.arrays import Floats, length
from avatar_engine.lifelike.features import EYES, IRISES
from avatar_engine.lifelike.portraits import Portrait
from models.vision.colours.parts import Gamut
from models.vision.colours.spaces import from_lab, luminance, to_lab, to_linear

_FROM_JUDGED = (-11, 5), 9
"""How far the skin's lightness and its tint may lie from the judged colour, in CIELAB."""
_SKIN = Gamut((18, 86), (12, 31), (45, 63))
_RING = np.outer(np.linspace(0.4, 0.8, 4), np.exp(2j * np.pi * np.arange(32) / 32)).ravel()
_MIN_IRIS_RADIUS, _MIN_SAMPLES = 3, 24
_IRIS_LIGHTNESS, _DARK_IRIS = (13, 58), 24
_IRIS_VIVIDNESS, _IRIS_LIFT = 1.3, 0.35


def skin_colour(seen: Floats, judged: Floats | None) -> Floats:
    """Returns the photo's skin, as far as a judgement that allowed for the light agrees.

    All three are in CIELAB. The judged colour is near a swatch, and the seen one is the person's.
    """
    if judged is None:
        return _SKIN.nearest(seen)
    lighter, tint = _FROM_JUDGED
    lightness = judged[0] + np.clip(0.75 * (seen[0] - judged[0]), *lighter)
    linear = from_lab(seen)
    off = to_lab(linear * luminance(from_lab(np.r_[lightness, 0, 0])) / luminance(linear)) - judged
    off *= tint / max(tint, float(length(off[1:])))
    return _SKIN.nearest(np.r_[lightness, judged[1:] + off[1:]])


def iris_colour(portrait: Portrait, gain: Floats) -> Floats | None:
    """Returns the irises' colour in CIELAB, or None if they are hidden or too small to tell.

    `gain` takes the photo's light out, for each linear channel.
    """
    if portrait.glasses == "sun":
        return None
    samples = []
    for iris, eye in zip(portrait.points[IRISES, :2], portrait.points[EYES, :2], strict=True):
        radius = length(iris[1:] - iris[0]).mean()
        places = iris[0] + radius * np.stack([_RING.real, _RING.imag], axis=1)
        # The upper lid casts a shadow.
        is_clear = points_in_poly(places, eye) & points_in_poly(places - (0, radius / 3), eye)
        is_clear &= ((places >= 0) & (places < portrait.picture.size)).all(axis=1)
        if radius >= _MIN_IRIS_RADIUS:
            samples += [
                portrait.picture.getpixel(at) for at in places[is_clear].astype(int).tolist()
            ]
    if len(samples) < _MIN_SAMPLES:
        return None
    colours = to_linear(np.array(samples))
    # The darkest are the pupil and lashes, and the lightest are reflections.
    colours = colours[luminance(colours).argsort()[len(colours) // 5 : -len(colours) // 4]]
    lightness, red, yellow = to_lab(colours.mean(axis=0) * gain)
    # A small iris blurs with the lids' pink and the white, and a dark one mirrors the sky.
    if lightness < _DARK_IRIS:
        red, yellow = np.clip(red, 5, 11), np.clip(yellow, 6, 15)
    else:
        red = min(red - 1.5, 0.75 * yellow) if yellow > 0 else min(red - 1.5, -1)
        # The eyeball is shaded again when it is drawn.
        lightness += _IRIS_LIFT * (lightness - _DARK_IRIS)
        red, yellow = _IRIS_VIVIDNESS * red, _IRIS_VIVIDNESS * yellow
    return np.array([np.clip(lightness, *_IRIS_LIGHTNESS), red, yellow])
