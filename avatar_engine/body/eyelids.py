"""Making the face's shapes suit a pair of eyes, whatever their size and opening."""

from dataclasses import replace

import numpy as np

from avatar_engine.body.face_shapes import ARKIT, FaceShapes
from avatar_engine.body.rings import LOWER, RIM, UPPER, Eye, eyes
from avatar_engine.geometry.arrays import Floats, length, unit

_USUAL_GAP = 0.008
"""The opening between the lids for which anny's shapes were made."""
_FOLLOWING = np.array([1, 1, 1, 1, 0.98, 0.9, 0.7, 0.48, 0.27, 0.1])
"""How much of the lid's edge's movement each loop makes."""
_MEETING = 0.2
"""The share of the opening that the lower lid closes."""
_OVERLAP = 0.04


def with_fitted_lids(shapes: FaceShapes, points: Floats) -> FaceShapes:
    """Returns shapes whose blinks just close the eyes, and whose lids stay outside the eyeballs."""
    offsets = shapes.offsets.copy()
    for eye in eyes():
        rows = np.searchsorted(shapes.moved, eye.lids)
        lids = points[eye.lids] - eye.centre(points)
        gap = np.ptp(lids[RIM, :, 1])
        for name in ("eyeSquint", "eyeLookUp", "eyeLookDown"):
            gain = 1 + (0.8 * gap / _USUAL_GAP - 1) * _FOLLOWING[:, None, None]
            offsets[rows, ARKIT.index(name + eye.side)] *= gain
        blink = ARKIT.index("eyeBlink" + eye.side)
        offsets[:, blink] = 0
        offsets[rows, blink] = _blink(eye, lids)
        offsets[rows] = _over_the_ball(lids, offsets[rows])
        offsets[np.searchsorted(shapes.moved, eye.socket)] = 0
    return replace(shapes, offsets=offsets)


def _blink(eye: Eye, lids: Floats) -> Floats:
    """Returns the offsets [loops, places, 3] that bring both lids' edges to one line."""
    across, height = lids[RIM, :, 0] * eye.outward, lids[RIM, :, 1]
    upper, lower = (
        np.interp(across, np.maximum.accumulate(across[lid]), height[lid]) for lid in (UPPER, LOWER)
    )
    meeting = np.full(len(across), _MEETING + _OVERLAP)
    meeting[UPPER] = _MEETING - _OVERLAP
    offsets = np.zeros_like(lids)
    offsets[..., 1] = _FOLLOWING[:, None] * (lower + meeting * (upper - lower) - height)
    return offsets


def _over_the_ball(lids: Floats, offsets: Floats) -> Floats:
    """Changes the depth of offsets [loops, places, shapes, 3], so that lids slide on the ball."""
    rest = lids[:, :, None]
    moved = rest + offsets
    # The outer loops may come closer to the ball, as far as the lid's own thickness.
    reach = np.minimum(length(rest), 1.04 * length(rest[RIM + 2]))
    depth = np.sqrt((reach**2 - moved[..., 0] ** 2 - moved[..., 1] ** 2).clip(0))
    moved[..., 2] = np.maximum(moved[..., 2], depth)
    moved[: RIM + 3] = unit(moved[: RIM + 3]) * length(rest[: RIM + 3])[..., None]
    return np.where(offsets.any(axis=-1, keepdims=True), moved - rest, 0)
