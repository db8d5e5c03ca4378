"""Glasses, earrings and headphones."""

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.hat_shapes import piping
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.skull import skull
from avatar_engine.figure.on_head.surfaces import (
    MIRROR,
    Paint,
    Surface,
    ball,
    circle,
    sheet,
    spline,
    tube,
)
from avatar_engine.figure.on_head.veils import FITTED_VEILS
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, length

_LENSES = {"round": (0.024, 0.021, 2.0), "rectangular": (0.0255, 0.0165, 4.2)}
"""By `glasses_shape`: half a lens's width and height, and the exponent of its superellipse."""
_LOBE = np.array([0.0775, -0.046, -0.004])
_EAR = np.array([0.082, -0.022, -0.012])
_CUP = (0.036, 0.029)
_THICK_HATS = ("beanie", "helmet", "wrap", "hood", "shawl", "hijab")


def glasses(making: Making) -> list[Surface]:
    if making["glasses"] == "none":
        return []
    is_dark = making["glasses"] == "sun"
    wide, high, power = _LENSES[making["glasses_shape"]]
    is_round = making["glasses_shape"] == "round"
    high += 0 if is_round else 0.002 * (is_dark + (not making.fine))
    angles = circle(4 * making.count(6))
    across, up = (np.sign(v) * np.abs(v) ** (2 / power) for v in (np.cos(angles), np.sin(angles)))
    # A lens narrows towards the cheek, and curves back towards the temple.
    x, y = 0.0335 + wide * across * (1 + 0.05 * up), -0.004 + high * up
    rim = np.stack([x, y, 0.1035 - 3.4 * x**2 + 0.06 * y], axis=1)
    wire = (0.0013 if making.fine else 0.0018) * (1 if is_round and not is_dark else 1.25)
    frame, sides = Paint(tiles.plain(), "glasses"), making.count(4)
    inner, hinge = (rim[length(rim[:, :2] - (at, 0.004)).argmin()] for at in (0, 0.07))
    bridge = spline([inner * MIRROR, (0, inner[1] + 0.0025, inner[2] + 0.001), inner], 5)
    side = skull().onto(
        [(0.07, 0.006, 0.03), (0.074, 0.005, -0.012), (0.072, -0.012, -0.034)],
        (0.0065, 0.0035, 0.002),
    )
    arm = np.concatenate(
        [[hinge, (0.064, hinge[1], hinge[2] - 0.004), (0.069, 0.005, 0.066)], side]
    )
    left = [piping(rim, wire, frame, sides), tube(arm, 1.15 * wire, UP, sides, frame)]
    if is_dark:
        lens = np.stack([np.broadcast_to(rim.mean(axis=0) + 0.002 * FORWARD, rim.shape), rim])
        tint = Paint(tiles.shaded(0.55, 0.7, 1.0, 1.25), "#262a33")
        left.append(sheet(lens, tint, closed=True, v=0.5 - (lens[..., 1] + 0.004) / 0.05))
    return [*_pair(left), tube(bridge, wire, UP, sides, frame)]


def earrings(making: Making) -> list[Surface]:
    is_covered = making["hat"] in FITTED_VEILS or making["headphones"] == "yes"
    if making["earrings"] == "none" or is_covered:
        return []
    metal = Paint(tiles.plain(), "earrings")
    if making["earrings"] == "small":
        return _pair([ball(_LOBE + 0.003 * (LEFT + FORWARD), 0.0042, making.count(7, 4), metal)])
    angles = circle(making.count(16, 8))[:, None]
    hoop = 0.016 * ((np.cos(angles) - 1) * UP + np.sin(angles) * (0.75, 0, 0.66))
    return _pair([piping(_LOBE + 0.003 * LEFT + hoop, 0.0017, metal, making.count(4))])


def headphones(making: Making) -> list[Surface]:
    if making["headphones"] == "no":
        return []
    shell, pad = Paint(tiles.plain(), "headphones"), Paint(tiles.plain(), "#2a292e")
    angles = circle(making.count(12, 7))[:, None]
    oval = _CUP[0] * np.cos(angles) * UP + _CUP[1] * np.sin(angles) * FORWARD

    def turned(paint: Paint, *profile: tuple[float, float]) -> Surface:
        return sheet(
            np.stack([_EAR + oval * size + out * LEFT for size, out in profile]), paint, closed=True
        )

    cup = [
        turned(shell, (0, 0.034), (0.7, 0.031), (0.95, 0.017)),
        turned(pad, (0.95, 0.017), (1.08, 0.006), (0.9, -0.014)),
    ]
    gap = 0.038 if making["hat"] in _THICK_HATS else 0.018
    rise = np.linspace(0.12, np.pi - 0.12, making.count(15, 9))[:, None]
    arch = skull().along(
        np.cos(rise) * LEFT + np.sin(rise) * UP - 0.04 * FORWARD,
        gap + (0.03 - gap) * np.cos(rise[:, 0]) ** 2,
    )
    ends = _EAR + np.array([0.026, 0.012, 0])
    arch = np.concatenate([[ends], arch, [ends * MIRROR]])
    return [*_pair(cup), tube(arch, 0.012, skull().outwards(arch), making.count(6, 4), pad, 0.4)]


def beside_headphones(points: Floats) -> Floats:
    """Returns how far points are from lying under the headphones."""
    _, y, z = (skull().onto(points) - _EAR).T
    return np.asarray(np.minimum(np.hypot(y, z) - _CUP[0], np.hypot(y.clip(None, 0), z) - 0.014))


def _pair(left: list[Surface]) -> list[Surface]:
    return [*left, *(surface.mirrored() for surface in left)]
