"""A person's face as a shape, with no expression, and how it is given to a body."""

import numpy as np

from avatar_engine.body.anny_data import SKIN_VERTICES
from avatar_engine.body.head_frame import reference_head
from avatar_engine.body.regions import regions
from avatar_engine.geometry.arrays import Floats, length, smoothstep
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.lifelike.features import (
    EYES,
    JAW,
    JAW_ANGLES,
    LIPS,
    LOWER_LIDS,
    LOWER_LIP,
    MOUTH,
    UPPER_LIDS,
    UPPER_LIP,
)
from avatar_engine.lifelike.fitting import DISTANCE, Fit
from avatar_engine.lifelike.prior import stored_prior
from avatar_engine.lifelike.template import template
from avatar_engine.lifelike.warping import spread

_MAX_RESIDUAL = 0.004
_SQUASH = np.array([1, 1, 0.5])
"""Depth counts for less, so that the side of the head follows the outline in front of it."""
_SHUT = 0.4
"""The template's lips are a little apart, and each moves by this share of the gap."""
_NARROWEST_EYES = 0.55
"""Eyes that are less open than this share of the template's were blinking."""
_CHIN_DROP = 0.002
"""A chin that is laid on its landmarks looks this many metres shorter than in the photo."""
_NECK_WIDTH = 0.94
"""In photos, a neck is about this share of the width between the angles of the jaw."""
_NECK_LEVEL = -100
"""A neck is narrowest at this height in the head's frame."""


def fitted_targets(fit: Fit) -> dict[str, float]:
    """Returns the weights of anny's face targets, by name. Age and sex are not among them."""
    pairs = zip(template().target_names, fit.identity.round(3).tolist(), strict=False)
    return {name: weight for names, weight in pairs for name in names if weight}


def neutral_landmarks(fit: Fit) -> Floats:
    """Returns the person's own landmarks at rest, in the template's space."""
    prior, residuals = fit.prior, fit.residuals()
    # Where an expression moved the skin far, what the fit missed is more of that expression.
    moved = np.min([length(fit.posed(view) - fit.neutral) for view in fit.views], axis=0)
    residuals *= smoothstep(moved, 0.008, 0.001)[:, None]
    points = fit.neutral + residuals.clip(-_MAX_RESIDUAL, _MAX_RESIDUAL)
    heights = prior.landmarks[:, 1]
    points[:, 1] -= _CHIN_DROP * smoothstep(heights, heights[LIPS].min(), heights.min())

    upper, lower = UPPER_LIP[1:-1], LOWER_LIP
    # The landmarks' depths are all off in the same way, so the average depth is the template's.
    points[:, 0] *= 1 + prior.bias[:, 2] / DISTANCE
    offsets = points - prior.landmarks - prior.bias * (0, 0, 1)
    gap = (prior.landmarks[upper] - prior.landmarks[lower]) * (0, 1, 0)
    together = (offsets[upper] + offsets[lower]) / 2
    offsets[upper], offsets[lower] = together - _SHUT * gap, together + _SHUT * gap
    upper, lower = UPPER_LIDS[:, 1:-1], LOWER_LIDS
    usual = (prior.landmarks[upper] - prior.landmarks[lower])[..., 1]
    opening = usual + (offsets[upper] - offsets[lower])[..., 1]
    offsets[upper, 1] += (_NARROWEST_EYES * usual - opening).clip(0)
    return prior.landmarks + offsets


def sculpted(vertices: Floats, landmarks: Floats) -> Floats:
    """Moves the face of anny's base mesh [19158, 3] onto the landmarks, at the size that it has.

    The neck is thickened to suit the jaw.
    """
    head, prior = template(), stored_prior()
    own = prior.at_landmarks(vertices[head.used])
    scale = np.linalg.norm(own - own.mean(axis=0)) / np.linalg.norm(landmarks - landmarks.mean(0))
    offsets = (landmarks - landmarks.mean(axis=0)) * scale + own.mean(axis=0) - own
    near = np.flatnonzero(length(vertices - own.mean(axis=0)) < 0.17 * scale)
    moved, squash = vertices.copy(), _SQUASH / scale
    moved[near] += spread(offsets, own * squash, vertices[near] * squash)
    offsets[JAW, 0] -= _overhang(moved[head.used], (own + offsets)[JAW], float(scale))
    moved[near] = vertices[near] + spread(offsets, own * squash, vertices[near] * squash)
    moved = _with_neck(moved, _NECK_WIDTH * scale * np.ptp(landmarks[JAW_ANGLES, 0]))
    for eyeball, lids in zip(head.eyeballs, EYES[::-1], strict=True):
        _keep_round(vertices, moved, eyeball, offsets[lids].mean(axis=0))
    # Teeth keep their shape, however thin or full the lips before them are.
    moved[head.teeth] = vertices[head.teeth] + offsets[MOUTH].mean(axis=0)
    return moved


def _with_neck(vertices: Floats, width: float) -> Floats:
    """Thickens a neck that is narrower than `width`. anny's is the same under any face."""
    x, y, z = reference_head().T
    waist = np.flatnonzero(abs(y[:SKIN_VERTICES] - _NECK_LEVEL) < 5)
    growth = max(width / np.ptp(vertices[waist, 0]) - 1, 0)
    # The growth fades towards the ears, the shoulders and the jaw, in millimetres of the head.
    share = smoothstep(y, -35, -80) * smoothstep(y, -150, -100) * smoothstep(z, -25, -60)
    share *= smoothstep(abs(x), 110, 60)
    share[:SKIN_VERTICES][regions().ears] = 0
    return vertices + growth * share[:, None] * (vertices - vertices[waist].mean(0)) * (1, 0, 0.3)


def _overhang(head: Floats, jaw: Floats, scale: float) -> Floats:
    """Returns how far the outline of the cheeks and jaw, seen from the front, passes landmarks."""
    points = Mesh(head, template().mesh.faces[template().is_cheek]).sampled_points(0.003 * scale)[0]
    is_level = abs(points[:, 1] - jaw[:, 1:2]) < 0.0015 * scale
    outward = np.sign(jaw[:, 0] - jaw[:, 0].mean())
    beyond = (points[:, 0] - jaw[:, :1]) * outward[:, None]
    return outward * beyond.max(axis=1, where=is_level, initial=0)


def _keep_round(before: Floats, after: Floats, eyeball: np.ndarray, shift: Floats) -> None:
    """Moves an eyeball whole, and lays the lids on it as closely as they lay before."""
    centre = before[eyeball].mean(axis=0)
    radius, distances = length(before[eyeball] - centre).mean(), length(before - centre)
    near = np.flatnonzero(distances < 1.6 * radius)
    rays = after[near] - centre - shift
    hold = smoothstep(distances[near], 1.6 * radius, 1.15 * radius)
    after[near] += rays * (hold * (distances[near] / length(rays).clip(1e-6) - 1))[:, None]
    after[eyeball] = before[eyeball] + shift
