"""Painting the face: eyes, brows, mouth, and hair too short to have a shape."""

import numpy as np

from avatar_engine.figure.head import EYE
from avatar_engine.figure.scalp import beard_zone, moustache, shaved_zone
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, mix, smoothstep
from avatar_engine.geometry.shapes import ellipsoid, norm

_INK = np.array([0.11, 0.08, 0.08])
_WHITE = np.array([0.98, 0.97, 0.96])
_ROSE = np.array([1.0, 0.68, 0.68])
_EDGE = 0.00045


def paint_head(style: Style, points: Floats) -> Floats:
    """Returns the colours at points in the head's frame."""
    skin, hair = style.colour("skin"), style.colour("hair")
    xyz = list(points.T)
    under_chin = smoothstep(points[:, 1] + 0.55 * points[:, 2], -0.07, -0.09)
    colours = mix(
        skin, skin * (0.9, 0.85, 0.84), under_chin * smoothstep(points[:, 1], -0.17, -0.11)
    )
    colours = mix(colours, hair, 0.5 * smoothstep(shaved_zone(style, xyz), 0.002, -0.003))
    if style["facial_hair"] in ("stubble", "beard"):
        shadow = np.minimum(beard_zone(xyz), moustache(xyz))
        colours = mix(colours, hair * 0.7, 0.33 * smoothstep(shadow, 0.003, -0.003))
    front = np.flatnonzero((points[:, 2] > 0.04) & (np.abs(points[:, 1] + 0.015) < 0.065))
    x, y = points[front, :2].T
    face = mix(
        colours[front], skin * _ROSE, 0.3 * smoothstep(norm(np.abs(x) - 0.046, y + 0.036), 0.022, 0)
    )
    face = mix(face, skin * _ROSE, 0.25 * smoothstep(norm(x, y + 0.033), 0.016, 0))
    face = _with_mouth(face, skin, x, y)
    face = _with_brows(face, mix(hair, _INK, 0.4), np.abs(x), y)
    colours[front] = _with_eyes(face, style.colour("eyes"), x, y)
    return colours


def _inside(distance: Floats) -> Floats:
    return smoothstep(distance, _EDGE, -_EDGE)


def _with_eyes(face: Floats, iris: Floats, x: Floats, y: Floats) -> Floats:
    out, up = np.abs(x) - EYE[0], y - EYE[1]
    opening = ellipsoid((out, up - 0.1 * out), (0, 0), (0.0165, 0.0118))
    lashes = ellipsoid((out, up - 0.13 * out), (0.001, 0.0017), (0.0182, 0.0126))
    from_pupil = norm(out + 0.0012, up - 0.0012)
    eye = mix(_WHITE, _WHITE * 0.78, smoothstep(up, 0.003, 0.012))
    eye = mix(eye, iris * 0.5, _inside(from_pupil - 0.0101))
    eye = mix(
        eye,
        mix(iris * 1.5, iris * 0.7, smoothstep(up, -0.008, 0.005)),
        _inside(from_pupil - 0.0088),
    )
    eye = mix(eye, _INK, _inside(from_pupil - 0.005))
    glint = norm((out + 0.0012) * np.sign(x) + 0.0034, up - 0.0048)
    eye = mix(eye, np.ones(3), _inside(glint - 0.0022))
    return mix(mix(face, _INK, _inside(lashes)), eye, _inside(opening))


def _with_brows(face: Floats, colour: Floats, out: Floats, y: Floats) -> Floats:
    held = out.clip(0.018, 0.053)
    arch = 0.0265 - 11 * (held - 0.037) ** 2
    thickness = np.interp(held, (0.018, 0.035, 0.053), (0.003, 0.003, 0.0013))
    return mix(face, colour, _inside(norm(out - held, y - arch) - thickness))


def _with_mouth(face: Floats, skin: Floats, x: Floats, y: Floats) -> Floats:
    above = y - (-0.0625 + 15 * x * x)
    lips = ellipsoid((x, above), (0, -0.0014), (0.0185, 0.0054))
    face = mix(face, skin * (0.93, 0.64, 0.66), 0.85 * smoothstep(lips, 0.0008, -0.0008))
    smile = norm(x - x.clip(-0.02, 0.02), above) - 0.0009
    return mix(face, skin * (0.5, 0.28, 0.3), _inside(smile))
