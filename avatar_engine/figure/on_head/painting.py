"""Hair that is too short to have a shape: the hairline, shaved sides and stubble."""

import numpy as np

from avatar_engine.figure.on_head.beards import shows_own_beard, whiskered
from avatar_engine.figure.on_head.scalp import (
    crown,
    hairline,
    is_buzzed,
    is_hairless,
    on_top,
    unshaved,
)
from avatar_engine.figure.on_head.skull import in_frame, jaw, skull
from avatar_engine.figure.on_head.swatches import deepened
from avatar_engine.figure.on_head.veils import FITTED_VEILS
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, mix, smoothstep
from avatar_engine.lifelike import Face

_LOWEST = -0.135


def paint_hair(style: Style, points: Floats, colours: Floats, face: Face | None) -> Floats:
    """Paints hair over the skin's colours [points, 3], at points on the reference body."""
    local, painted = in_frame(points), colours.copy()
    _, y, z = local.T
    if not is_hairless(style) and style["hat"] not in FITTED_VEILS:
        own = np.flatnonzero(y > np.maximum(-0.085, z - 0.06))
        hair = deepened(style.colour("hair")) if style.look == "lifelike" else style.colour("hair")
        painted[own] = mix(painted[own], 0.75 * hair, _on_scalp(style, local[own]))
    if whiskered(style) and not shows_own_beard(style, face):
        own = np.flatnonzero((y > _LOWEST) & (y < -0.005) & (z > 0))
        painted[own] = mix(painted[own], 0.7 * style.colour("beard"), _on_jaw(style, local[own]))
    return painted


def _on_scalp(style: Style, points: Floats) -> Floats:
    is_fine = style.look == "lifelike"
    within = hairline(style).depth(points) + (0.002 * _grain(points) if is_fine else 0)
    cover = smoothstep(within, *((-0.004, 0.009) if is_fine else (-0.0015, 0.002)))
    if style["side_length"] == "shaved":
        fade = 0.3 + 0.65 * smoothstep(crown(style).depth(points), -0.045, 0.004)
        cover *= fade + (0.14 if is_fine else 0.04) * _grain(points)
    elif style["side_length"] == "short" and (is_fine or is_buzzed(style)):
        cover *= 0.55 + 0.45 * np.maximum(on_top(points), smoothstep(within, 0.005, 0.022))
    if is_buzzed(style):
        cover *= 0.8 + (0.18 if is_fine else 0.12) * _grain(points)
    if (style["braid_count"], style["braid_type"]) == ("many", "plait"):
        cover *= np.where(unshaved(style).depth(points) > 0, 0.6, 1)
    # An ear lies in the same direction from the middle of the head as the scalp behind it.
    return np.asarray(cover.clip(0, 1) * smoothstep(skull().height(points), 0.006, 0.003))


def _on_jaw(style: Style, points: Floats) -> Floats:
    is_stubble, is_fine = style["facial_hair"] == "stubble", style.look == "lifelike"
    within = np.max([patch.depth(points) for patch in whiskered(style)], axis=0)
    cover = smoothstep(within, *((-0.005, 0.005) if is_stubble or is_fine else (-0.002, 0.001)))
    strength = 0.3 if is_stubble else 0.62 if is_fine else 0.85
    cover *= strength + (0.14 if is_fine else 0.06) * _grain(points)
    return np.asarray(cover * smoothstep(np.abs(jaw().height(points)), 0.007, 0.004))


def _grain(points: Floats) -> Floats:
    """Returns white noise from -1 to 1, which is the same for the same points."""
    return np.asarray(2 * (4375.85 * np.sin(points @ (12989.8, 78233.0, 37719.0)) % 1) - 1)
