"""Naming garments, in the figure's vocabulary, from how much of each limb they cover.

Each function returns None for what is out of view or in doubt. Areas are in square frames.
"""

import numpy as np

from models.vision.colours.spaces import Floats
from models.vision.outfit.view import BodyView

ROOM_FOR_TOP, _ROOM_FOR_BOTTOM, _ROOM_FOR_SHOES = 1.3, 2.0, 2.6
_LEGWEAR = "trousers skirt"
_MIN_ARM, _MIN_LEG, _MIN_FOOT = 0.025, 0.12, 0.018
_COAT_TAILS = {"coat": 0.1, "suit": np.inf, None: 0.2}
"""How much of the thighs a top must cover to be a coat, by the predicted neckline."""


def sleeves(view: BodyView) -> str | None:
    upper, lower = (_bare_share(view, "top", arm, _MIN_ARM) for arm in ("upper_arm", "forearm"))
    if upper is not None and upper > 0.53:
        return "none"
    if lower is None or 0.35 < lower < 0.5:
        return None
    return "short" if lower >= 0.5 else "long"


def top(view: BodyView, sleeves: str | None, clothing: str | None) -> str | None:
    """Returns None also where the predicted neckline, `clothing`, names the top well enough."""
    tails = _COAT_TAILS.get(clothing, _COAT_TAILS[None])
    if sleeves == "long" and view.area("top", "thigh") > tails:
        return "coat"
    if clothing == "collar" or (sleeves == "long" and clothing in ("suit", "coat", "draped")):
        return None
    return {"none": "tank_top", "short": "t_shirt", "long": "sweater"}.get(sleeves or "")


def bottom(view: BodyView, colour: Floats) -> str | None:
    trousers, skirt = (view.area(cover, "thigh shin") for cover in _LEGWEAR.split())
    if view.room < _ROOM_FOR_BOTTOM or trousers + skirt < _MIN_LEG:
        return None
    shins = _bare_share(view, _LEGWEAR, "shin", _MIN_LEG)
    if shins is None:
        is_short = (_bare_share(view, _LEGWEAR, "thigh shin", _MIN_LEG) or 0) > 0.15
    else:
        is_short = shins > 0.4
    if skirt > 1.3 * trousers:
        return "skirt" if is_short or shins is None else "long_skirt"
    if skirt > trousers:
        return None
    return "shorts" if is_short else "jeans" if _is_denim(colour) else "trousers"


def shoes(view: BodyView, colour: Floats | None, under: str | None) -> str | None:
    bare = _bare_share(view, "shoes", "foot", _MIN_FOOT)
    if view.room < _ROOM_FOR_SHOES or bare is None:
        return None
    if bare > 0.3:
        return "barefoot" if bare > 0.7 else "sandals"
    if colour is None:
        return None
    if view.area("shoes", "shin") > 0.35 * view.area("shoes", "foot"):
        return "boots"
    # Low shoes are too small to tell apart, except by their colour and what they are worn with.
    if under in ("skirt", "long_skirt"):
        return "trainers" if colour[0] > 70 else "flats"
    return "dress_shoes" if under == "trousers" and colour[0] < 40 else "trainers"


def _bare_share(view: BodyView, covers: str, places: str, least: float) -> float | None:
    bare, covered = view.area("skin", places), view.area(covers, places)
    return bare / (bare + covered) if bare + covered >= least else None


def _is_denim(lab: Floats) -> bool:
    chroma, hue = np.hypot(*lab[1:]), np.degrees(np.arctan2(lab[2], lab[1])) % 360
    return bool(6 < chroma < 38 and 225 < hue < 292)
