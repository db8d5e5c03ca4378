"""Which way is up, ahead and left in a capture. A BVH file states none of them."""

import numpy as np

from avatar_engine.geometry.arrays import Floats, dot, length, project_out, unit
from avatar_engine.motion.limbs import Pair

_AXES = np.array([[0, 1, 0], [0, 0, 1], [1, 0, 0], [-1, 0, 0], [0, -1, 0], [0, 0, -1]], float)
_AXIS_PRIOR = np.array([1, 0, -1.75, -1.75, -1.75, -1.75])
"""The format has Y up, and some programs write Z up. Anything else needs strong evidence."""
_UPRIGHT = np.cos(np.radians(35))
_MIN_EVIDENCE = 0.1


def midpoint(positions: Floats, pair: Pair, joint: str = "upper") -> Floats:
    return positions[..., [getattr(limb, joint) for limb in pair], :].mean(axis=-2)


def span(positions: Floats, pair: Pair) -> Floats:
    """Returns the way from the second limb's shoulder or hip to the first one's."""
    return positions[..., pair[0].upper, :] - positions[..., pair[1].upper, :]


def nearest_axis(direction: Floats) -> Floats:
    return _AXES[(_AXES @ direction).argmax()]


def up_axis(positions: Floats, arms: Pair, legs: Pair, rest_up: Floats | None) -> Floats:
    """Returns the axis with the most signs of being vertical.

    The body's own direction is only one sign, since an actor may lie down for the whole clip. The
    others are the rest pose, and a floor: a level that the body keeps touching, usually at zero.
    """
    leg = legs[0].length
    joints = [joint for limb in (*arms, *legs) for joint in (limb.upper, limb.lower, limb.end)]
    lowest = (positions[:, joints] @ _AXES.T).min(axis=1) / leg
    hips = midpoint(positions, legs)
    on_floor = (lowest > -0.08) & (lowest < 0.25) & (hips @ _AXES.T > 0.03 * leg)
    rise = unit(midpoint(positions, arms) - hips) @ _AXES.T
    upright = (rise > _UPRIGHT) & (hips @ _AXES.T / leg - lowest > 0.3)
    drift = np.subtract(*np.quantile(lowest, [0.9, 0.1], axis=0)).clip(0, 1)
    scores = _AXIS_PRIOR + 1.75 * on_floor.mean(axis=0) - 2 * drift
    scores += 2 * upright.any(axis=0) + 2 * (upright & on_floor).any(axis=0)
    scores -= 3 * (rise < -_UPRIGHT).mean(axis=0)
    if rest_up is not None:
        scores += 1.5 * (_AXES @ nearest_axis(rest_up) > 0)
    return _AXES[scores.argmax()]


def first_left(torso: Floats, left: Floats, up: Floats) -> Floats:
    """Returns the level direction that is to the actor's left, given one frame's torso."""
    level = project_out(unit(left), up)
    # An actor who lies on one side has no level left, but faces a level way.
    return unit(level if length(level) > 0.3 else np.cross(up, np.cross(left, torso)))


def side_by_shape(ahead: Floats, torso: Floats, across_body: Floats) -> int:
    """Returns 1 if `across_body` points left, -1 if right, and 0 if `ahead` does not tell."""
    evidence = dot(np.cross(unit(torso), ahead), unit(across_body)).mean()
    return int(np.sign(evidence)) if abs(evidence) > _MIN_EVIDENCE else 0
