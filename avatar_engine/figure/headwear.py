"""Hats, scarves, turbans and glasses, in the head's frame."""

import numpy as np

from avatar_engine.figure.head import EYE, skull, skull_and_jaw
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.shapes import (
    XYZ,
    capsule,
    ellipsoid,
    mirrored,
    norm,
    smooth_max,
    smooth_min,
)
from avatar_engine.geometry.volume import Volume


def brim_line(xyz: XYZ) -> Floats:
    """Returns a signed distance that is negative where a hat or a turban covers the head."""
    return 0.03 + 0.2 * xyz[2] - xyz[1]


def headwear_volume(kind: str) -> Volume:
    if kind == "scarf":
        volume = Volume.empty((-0.14, -0.25, -0.15), (0.14, 0.14, 0.13), 0.004)
        return volume.with_values(_scarf(volume.xyz))
    volume = Volume.empty((-0.125, -0.02, -0.14), (0.125, 0.165, 0.18), 0.003)
    return volume.with_values(_cap(volume.xyz) if kind == "hat" else _turban(volume.xyz))


def glasses_volume(kind: str) -> Volume:
    volume = Volume.empty((-0.098, -0.036, -0.012), (0.098, 0.026, 0.11), 0.0015)
    x, y, z = xyz = mirrored(volume.xyz)
    outline = ellipsoid((x, y), (EYE[0] + 0.002, EYE[1]), (0.026, 0.0215))
    depth = z - (0.101 - 3.2 * x * x)
    rim = norm(outline.clip(0) if kind == "sun" else outline, depth) - 0.0021
    bridge = capsule(xyz, (0, 0.003, 0.1), (0.01, 0.002, 0.1), (0.0019, 0.0019))
    hinge = capsule(xyz, (0.062, 0.002, 0.088), (0.077, 0.004, 0.06), (0.0021, 0.0021))
    arm = capsule(xyz, (0.077, 0.004, 0.06), (0.086, 0.008, 0), (0.0021, 0.0021))
    return volume.with_values(np.minimum(np.minimum(rim, bridge), np.minimum(hinge, arm)))


def _cap(xyz: XYZ) -> Floats:
    x, y, z = xyz
    crown = smooth_max(skull(xyz) - 0.018, brim_line(xyz), 0.005)
    outline = np.maximum(ellipsoid((x, z), (0, 0.075), (0.078, 0.092)), 0.03 - z)
    peak = smooth_max(np.abs(y - (0.056 - 2.6 * x * x)) - 0.004, outline, 0.004)
    button = ellipsoid(xyz, (0, 0.13, -0.002), (0.009, 0.005, 0.009))
    return np.minimum(smooth_min(crown, peak, 0.006), button)


def _turban(xyz: XYZ) -> Floats:
    x, y, z = xyz
    folds = 0.0035 * np.abs(np.sin((y + 0.55 * np.abs(x) * np.tanh(z * 20) - 0.2 * z) * 125))
    wound = ellipsoid(xyz, (0, 0.058, -0.006), (0.103, 0.088, 0.113)) - folds
    return smooth_max(wound, brim_line(xyz) - 0.004, 0.008)


def _scarf(xyz: XYZ) -> Floats:
    x, y, z = xyz
    folds = 0.003 * np.sin((y + 0.4 * z + 0.3 * x) * 170) * (y < -0.07)
    wrap = ellipsoid(xyz, (0, -0.175, -0.012), (0.118, 0.062, 0.105))
    neck = capsule(xyz, (0, -0.06, -0.005), (0, -0.16, -0.01), (0.07, 0.07))
    cloth = smooth_min(skull_and_jaw(xyz) - 0.011, smooth_min(wrap, neck, 0.03) - folds, 0.02)
    opening = np.maximum(ellipsoid((x, y), (0, -0.02), (0.067, 0.08)), 0.03 - z)
    return smooth_max(cloth, -opening, 0.006)
