"""Which function makes each hat, and what the hat does to the hair under it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from avatar_engine.figure.on_head import costume_hats, hats, veils
from avatar_engine.figure.on_head.accessories import beside_headphones
from avatar_engine.figure.on_head.hairstyles import hairstyle_of
from avatar_engine.figure.on_head.hat_shapes import GAP, below_band
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.skull import skull
from avatar_engine.figure.on_head.surfaces import Surface
from avatar_engine.figure.on_head.veils import FITTED_VEILS, VEILS
from avatar_engine.geometry.arrays import Floats, Mask

Distance = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Hat:
    make: Callable[[Making], list[Surface]]
    beside: Distance = below_band
    """Gives how far points are from lying under it, which is negative for those that do."""
    is_closed: bool = True
    """Whether it hides the hair that is under it."""


def _everywhere(points: Floats) -> Floats:
    return np.zeros(len(points))


def _strip(level: float, half_width: float) -> Distance:
    return lambda points: np.abs(below_band(skull().onto(points), level)) - half_width


HATS = {
    "cap": Hat(hats.cap),
    "beanie": Hat(hats.beanie, lambda points: below_band(points, -0.008)),
    "brimmed": Hat(hats.brimmed),
    "brimless": Hat(hats.brimless),
    "helmet": Hat(hats.helmet),
    "wrap": Hat(hats.wrap, lambda points: below_band(points, -0.016)),
    "wizard": Hat(costume_hats.wizard),
    "top_hat": Hat(costume_hats.top_hat),
    "cowboy": Hat(costume_hats.cowboy),
    "sailor": Hat(costume_hats.sailor),
    "chef": Hat(costume_hats.chef),
    "beret": Hat(hats.beret),
    "pirate": Hat(costume_hats.pirate),
    "peaked": Hat(costume_hats.peaked),
    "mortarboard": Hat(costume_hats.mortarboard),
    "santa": Hat(costume_hats.santa),
    "viking": Hat(costume_hats.viking),
    "crown": Hat(costume_hats.crown, _strip(0.032, 0.014), is_closed=False),
    "headband": Hat(hats.headband, _strip(0.013, 0.012), is_closed=False),
    "hood": Hat(veils.hood, _everywhere, is_closed=False),
    "shawl": Hat(veils.shawl, _everywhere, is_closed=False),
    "hijab": Hat(veils.hijab),
    "knight": Hat(veils.knight),
    "space_helmet": Hat(veils.space_helmet, _everywhere, is_closed=False),
}


def hat(making: Making) -> list[Surface]:
    return HATS[making["hat"]].make(making) if making["hat"] in HATS else []


def hair(making: Making) -> list[Surface]:
    """Returns the hair, as it is worn under any hat and headphones."""
    if making["hat"] in FITTED_VEILS:
        return []
    worn = HATS.get(making["hat"])
    if making["hat"] in VEILS:
        making = making.but(side_length="short", braid="no", braid_count="none")
    elif worn and worn.is_closed and making["braid"] == "yes" and making["braid_count"] != "many":
        making = making.but(braid_position="low")
    surfaces = [one for part in hairstyle_of(making.style).parts for one in part(making)]
    if making["hat"] in VEILS:
        surfaces = [_without(one, one.mesh.vertices[:, 2] < -0.02) for one in surfaces]
    elif worn and worn.is_closed:
        surfaces = [
            _without(one, worn.beside(skull().onto(one.mesh.vertices)) < -0.004) for one in surfaces
        ]
    if worn:
        room = 0.011 if making["hat"] in VEILS else GAP - 0.0025
        surfaces = [
            _pressed(one, worn.beside, room, 0.6 if worn.is_closed else 2) for one in surfaces
        ]
    if making["headphones"] == "yes":
        surfaces = [_pressed(one, beside_headphones, 0.015, 1.5) for one in surfaces]
    return [one for one in surfaces if len(one.mesh.faces)]


def _without(surface: Surface, hidden: Mask) -> Surface:
    return surface.only(np.asarray(~hidden[surface.mesh.faces].all(axis=1)))


def _pressed(surface: Surface, beside: Distance, room: float, slope: float) -> Surface:
    """Flattens hair to within `room` of the skull under something, and lets it swell beside it."""
    points = surface.mesh.vertices
    heights, away = skull().height(points), beside(points).clip(0)
    limit = room + slope * away + 0.02 * (away / 0.05) ** 4
    # Heights approach the limit without reaching it, so the locks stay in their order.
    lower = limit - limit**2 / 4 / np.maximum(heights, limit / 2)
    return surface.moved_to(skull().onto(points, np.minimum(heights, lower)))
