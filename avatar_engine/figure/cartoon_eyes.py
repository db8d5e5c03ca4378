"""The stylised look's large eyes, in the millimetres of a `HeadFrame`."""

import numpy as np

from avatar_engine.body.head_frame import reference_head
from avatar_engine.body.rings import RIM, Eye, eye_rings
from avatar_engine.geometry.arrays import Floats, length, unit

_EYEBALL, _EYE_MOVED = 23.5, np.array([1.6, -4.0, -8.5])
_OPENING = (16.0, 10.0, 9.5)
"""The eye's half width, and the heights of its upper and lower lid."""
_LID = np.array([[0.8, -2.5], [0, -0.2], [0, 0.6], [0.4, 1.3], [1.2, 1.7], [2.5, 1.9]])
"""For the loops of a lid: the distance from the opening, and the height over the eyeball."""
LAID_RINGS = len(_LID)


def _opening(eye: Eye, head: Floats) -> Floats:
    """Returns an eye's width, height and slant."""
    rim = head[eye.lids[RIM]]
    return np.array([*np.ptp(rim[:, :2], axis=0), rim[14, 1] - rim[0, 1]])


def enlarge(eye: Eye, head: Floats, openness: float) -> None:
    """Lays the lids afresh on a larger ball, keeping what is unusual in the person's own."""
    own, usual = _opening(eye, head), _opening(eye, reference_head())
    wide, high = np.clip((own / usual)[:2] ** (0.6, 0.55), (0.92, 0.74), (1.06, 1.1))
    high = float(np.clip(high * openness, 0.62, 1.16))
    slant = np.clip(0.085 + 0.6 * (own - usual)[2] / usual[0], 0.02, 0.2)
    angle = np.pi * np.arange(28) / 14
    x, rise = -np.cos(angle), np.sin(angle)
    y = high * np.where(rise > 0, _OPENING[1] * (1 - 0.12 * x), _OPENING[2] * (1 + 0.08 * x)) * rise
    y *= np.abs(rise) ** 0.12
    x = x * _OPENING[0] * wide + 0.8
    outline = np.stack([x, y + slant * x - 1.2 * np.cos(angle) ** 2], axis=1)
    along = np.roll(outline, -1, axis=0) - np.roll(outline, 1, axis=0)
    flat = outline + _LID[:, :1, None] * unit(along[:, ::-1] * (-1, 1))
    reach = (_EYEBALL + _LID[:, 1:].clip(0))[..., None]
    depth = np.sqrt((reach**2 - (flat**2).sum(axis=-1, keepdims=True)).clip(4))
    lids = unit(np.concatenate([flat, depth], axis=-1)) * (_EYEBALL + _LID[:, 1:, None])
    side, was = np.array([eye.outward, 1, 1]), eye.centre(head)
    centre = was + _EYE_MOVED * side
    head[eye.lids[:LAID_RINGS]] = centre + lids * side
    head[eye.ball] = centre + _EYEBALL * unit(head[eye.ball] - was)
    head[eye.socket] = centre + 0.85 * _EYEBALL * unit(head[eye.socket] - was)


def clear_the_ball(eye: Eye, head: Floats) -> None:
    """Pushes out any skin that the larger ball would show through."""
    skin = np.flatnonzero(eye_rings() >= LAID_RINGS)
    away = head[skin] - eye.centre(head)
    head[skin] += unit(away) * (_EYEBALL + _LID[-1, 1] - length(away)).clip(0)[:, None]
