"""Learning the average face, and what expressions do to it, from many people's photos."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.body.regions import regions
from avatar_engine.geometry.arrays import Floats, dot, length, smoothstep
from avatar_engine.lifelike.atlas import COARSE, Atlas, blurred, resized
from avatar_engine.lifelike.cleaning import shading
from avatar_engine.lifelike.features import ON_SKIN
from avatar_engine.lifelike.fitting import Fit, aimed, fit_landmarks
from avatar_engine.lifelike.portraits import Portrait
from avatar_engine.lifelike.prior import Prior
from avatar_engine.lifelike.projection import project
from avatar_engine.lifelike.template import EXPRESSIONS, template

_MAX_TURN = np.cos(np.radians(18))
_CORRECTED = ("mouthSmileLeft", "mouthSmileRight", "jawOpen", "mouthUpperUp", "mouthLowerDown")
_RIDGE = 1.0
_ROUNDS = 2
_MAX_SMILE, _AVERAGE_SIDE = 0.15, 384
_EAR, _HOLLOW = np.array([0.02, -0.14, -0.12]), np.array([-0.55, -0.8, -0.85])
_KEPT_LIGHT = 0.35
"""This much of the usual light stays, since few renderers shade the hollows of a face."""


def mean_shape(photos: Floats) -> Floats:
    """Returns the average of the photos' landmarks, centred and turned as they mostly are."""
    shapes = photos[:, :ON_SKIN] - photos[:, :ON_SKIN].mean(axis=1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=(1, 2), keepdims=True)
    rough = shapes.mean(axis=0)
    return np.mean([Rotation.align_vectors(rough, one)[0].apply(one) for one in shapes], axis=0)


def facing_the_camera(photos: Floats, prior: Prior) -> list[int]:
    views = (aimed(points[:ON_SKIN], prior.landmarks, np.zeros(0)) for points in photos)
    return [number for number, view in enumerate(views) if view.rotation[2, 2] > _MAX_TURN]


def with_average_shape(prior: Prior, photos: Floats) -> Prior:
    """Learns the bias from faces at rest, and then the correctives from all.

    Who a person is does not depend on their expression. So whatever part of the fitted identities
    the expressions predict belongs to the expressions.
    """
    views = [aimed(points[:ON_SKIN], prior.landmarks, np.zeros(0)) for points in photos]
    offsets = np.array([view.errors(prior.landmarks) @ view.rotation for view in views])
    gaps, widths = (length(offsets[:, a] - offsets[:, b]) for a, b in ((13, 14), (61, 291)))
    at_rest = (gaps < np.median(gaps)) & (widths < np.quantile(widths, 0.6))
    bias = offsets[at_rest].mean(axis=0)
    prior = replace(prior, bias=(bias + _mirrored(bias, prior)) / 2)
    corrected = [EXPRESSIONS.index(name) for name in _CORRECTED]
    for _ in range(_ROUNDS):
        fits = [fit_landmarks([points], prior) for points in photos]
        weights = np.array([fit.views[0].expression[corrected] for fit in fits])
        own = np.array([_own_offsets(fit) for fit in fits])
        # Each face counts also as its mirror image, in which the smile's sides change places.
        weights = np.concatenate([weights, weights[:, [1, 0, 2, 3, 4]]])
        own = np.concatenate([own, _mirrored(own, prior)]).reshape(len(weights), -1)
        normal = weights.T @ weights + _RIDGE * np.eye(len(corrected))
        correctives = prior.correctives.copy()
        correctives[corrected] += np.linalg.solve(normal, weights.T @ own).reshape(-1, ON_SKIN, 3)
        prior = replace(prior, correctives=correctives)
    return prior


def _own_offsets(fit: Fit) -> Floats:
    (view,) = fit.views
    missed = view.errors(fit.posed(view)) @ view.rotation
    return fit.neutral + missed - fit.prior.landmarks - fit.prior.bias


def _mirrored(offsets: Floats, prior: Prior) -> Floats:
    return offsets[..., prior.twins, :] * (-1, 1, 1)


def _ears(atlas: Atlas) -> Floats:
    """Paints the ears, which a photo from the front hardly shows: ruddy, with dark hollows."""
    head = template()
    mesh, smooth = head.mesh, head.mesh.vertices
    for _ in range(12):
        smooth = mesh.neighbours @ smooth
    hollow = smoothstep(dot(smooth - mesh.vertices, mesh.normals), -0.0004, 0.002)[:, None]
    is_ear = np.isin(head.used, np.flatnonzero(regions().ears))[:, None]
    ears = blurred(atlas.painted(is_ear * (_EAR + hollow * _HOLLOW)), 0.001)
    ears[[0, 1, -2, -1]] = 0  # The nape repeats the texture's edge.
    return ears


def with_average_texture(prior: Prior, portraits: Sequence[Portrait]) -> Prior:
    """Learns the average texture of unsmiling faces, with most of their light taken out."""
    atlas, faces, masks = Atlas(prior), [], []
    for portrait in portraits:
        fit = fit_landmarks([portrait.points], prior)
        (view,) = fit.views
        projection = project(portrait, fit, view, atlas)
        if view.smile > _MAX_SMILE or projection.is_mouth_open:
            continue
        seen = projection.seen * smoothstep(projection.skin, 0.5, 0.9)
        bare = seen * (1 - atlas.features) * atlas.face
        skin, light = shading(resized(projection.stops, COARSE), projection.normals, bare)
        face = resized(projection.stops, _AVERAGE_SIDE)
        face -= resized(skin + light - _KEPT_LIGHT * (light + light[::-1]) / 2, _AVERAGE_SIDE)
        faces += [face, face[::-1]]
        masks += [(mask := resized(seen, _AVERAGE_SIDE)), mask[::-1]]
    stack, weights = np.array(faces), np.array(masks)[..., None]
    average, spread = np.zeros_like(stack[0]), np.ones_like(weights[0])
    for _ in range(3):  # Each round gives less weight to hair and other outliers.
        errors = length(stack - average)[..., None] / np.sqrt(3)
        trust = weights / (1 + (errors / (2 * spread)) ** 2)
        total = trust.sum(axis=0) + 0.02 * len(stack)
        average = (trust * stack).sum(axis=0) / total
        spread = (trust * errors).sum(axis=0) / total + 0.02
    shown = resized(weights.mean(axis=0), COARSE)
    inner = smoothstep(blurred(shown, 0.007), 0.45, 0.9) * atlas.face
    average *= resized(np.maximum(inner, atlas.features), _AVERAGE_SIDE)[..., None]
    average += resized(_ears(atlas), _AVERAGE_SIDE)
    # Rounding to a 64th of a stop halves the file.
    return replace(prior, average=np.round(average * 64) / 64, spread=resized(spread, COARSE // 2))
