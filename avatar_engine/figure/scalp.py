"""Where hair grows. A *zone* is a signed distance in the head's frame, negative within it."""

import numpy as np

from avatar_engine.figure.head import skull_and_jaw
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, smoothstep
from avatar_engine.geometry.shapes import XYZ, capsule, ellipsoid, mirrored, smooth_max

_HAIRLINE = {0: 0.068, 30: 0.066, 52: 0.052, 64: 0.02, 72: -0.014, 79: -0.014, 85: 0.014}
_HAIRLINE |= {100: 0.014, 114: -0.03, 140: -0.056, 180: -0.06}
"""The hairline's height, by degrees round from the front."""
_DEPTHS = {"top_length": {"crew": 0.005, "short": 0.008, "medium": 0.012, "long": 0.01}}
_DEPTHS["side_length"] = {"short": 0.005, "ear": 0.012, "neck": 0.009, "long": 0.009}
_KINKS = {"straight": 0, "wavy": 0.0004, "curly": 0.001, "coily": 0.0016}


def bearing(xyz: XYZ) -> Floats:
    """Returns the degrees round from the front, on either side."""
    return np.degrees(np.arctan2(np.abs(xyz[0]), xyz[2]))


def hair_zone(xyz: XYZ) -> Floats:
    return np.interp(bearing(xyz), list(_HAIRLINE), list(_HAIRLINE.values())) - xyz[1]


def crown_zone(xyz: XYZ) -> Floats:
    """Returns the zone of the top of the head, as against its sides and back."""
    return 0.058 - xyz[1] + 0.1 * xyz[2].clip(None, 0)


def grown_zone(style: Style, xyz: XYZ) -> Floats:
    zone = hair_zone(xyz)
    if style["top_length"] == "bald":
        zone = np.maximum(zone, xyz[1] - 0.045)
    elif style["top_length"] == "receding":
        temples = ellipsoid(mirrored(xyz), (0.03, 0.08, 0.065), (0.04, 0.05, 0.062))
        zone = np.maximum(zone, -temples)
    return zone


def shaved_zone(style: Style, xyz: XYZ) -> Floats:
    if style["top_length"] == "bald" and style["side_length"] == "shaved":
        return np.ones_like(xyz[0])
    return grown_zone(style, xyz)


def close_hair(style: Style, xyz: XYZ) -> Floats:
    """Returns the signed distance to the layer of hair that lies on the scalp, under any locks."""
    top, sides = (_DEPTHS[name].get(style[name], 0.005) for name in _DEPTHS)
    if style["braid"] == "yes" or style["headwear"] != "none":
        sides = min(sides, 0.006)
    zone, crown = grown_zone(style, xyz), crown_zone(xyz)
    if style["side_length"] == "shaved":
        zone = np.maximum(zone, crown)
    depth = sides + (top - sides) * smoothstep(crown, 0.02, -0.02)
    on_top, on_sides = (_KINKS[style[name]] for name in ("top_curl", "side_curl"))
    x, y, z = (np.sin(axis * 420) for axis in xyz)
    depth = depth + np.where(crown < 0, on_top, on_sides) * (x * y + y * z + z * x) / 2
    return smooth_max(skull_and_jaw(xyz) - depth, zone, 0.008)


def beard_zone(xyz: XYZ) -> Floats:
    out, y, z = mirrored(xyz)
    cheek_line = np.interp(out, (0.018, 0.032, 0.06, 0.078), (-0.074, -0.056, -0.042, -0.008))
    return np.maximum(y - cheek_line, np.maximum(0.012 - z, -0.118 - y + (0.04 - z).clip(0)))


def moustache(xyz: XYZ) -> Floats:
    return capsule(mirrored(xyz), (0.005, -0.0485, 0.086), (0.027, -0.057, 0.079), (0.0068, 0.0036))


def facial_hair(style: Style, xyz: XYZ) -> Floats | None:
    if style["facial_hair"] == "beard":
        depth = 0.004 + 0.011 * smoothstep(xyz[1], -0.04, -0.1)
        beard = smooth_max(skull_and_jaw(xyz) - depth, beard_zone(xyz), 0.006)
        return np.minimum(beard, moustache(xyz))
    return moustache(xyz) if style["facial_hair"] == "moustache" else None
