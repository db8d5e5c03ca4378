"""Fitting one face, and a camera and an expression for each photo, to the photos' landmarks.

The fit alternates between the cameras and the weights. Given the cameras, the landmarks are linear
in the weights, which a ridge regression finds within their bounds.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls
from scipy.spatial.transform import Rotation

from avatar_engine.geometry.arrays import Floats, smoothstep
from avatar_engine.lifelike.features import BROWS, EYES, LIPS, MOUTH, ON_SKIN, OUTLINE
from avatar_engine.lifelike.prior import Prior
from avatar_engine.lifelike.template import EXPRESSIONS, template

DISTANCE = 1.5
"""The camera is taken to be this many metres from the face."""
_PIVOT = np.array([0, 0.715, 0.125])
_FLIP = np.array([1, -1, -1])
"""A photo's y runs down, and its depth away from the camera."""
_ROUNDS = 3

_ERROR = 0.002
"""A landmark's error in metres, allowing for how much its neighbours share it."""
_DEPTH_WEIGHT = 0.35
_TARGET_SPREAD, _PHENOTYPE_SPREAD, _EXPRESSION_SPREAD = 0.22, 0.35, 0.25
_STIFF = {"mouth-angles": 0.3, "eyeBlink": 0.5, "brow": 0.3}
"""These spread less, where an expression and a trait of the face look alike."""
_EXPRESSION_COST, _SLIGHT = 60, 0.07
"""A slight expression has this linear cost, so that a wide mouth or narrow eyes stay the face's.

The cost fades for an expression that the last round found to be more than slight.
"""
_MAX_WEIGHT = 1.2


@dataclass(frozen=True, eq=False)
class View:
    """How one photo shows the face."""

    points: Floats
    """Its landmarks on the skin, in pixels: [landmarks, 3]."""
    rotation: Floats
    scale: float
    """Pixels to a metre."""
    origin: Floats
    expression: Floats

    def project(self, vertices: Floats) -> Floats:
        """Maps places in the template's space to column, row and depth, in pixels."""
        turned = (vertices - _PIVOT) @ self.rotation.T
        turned[:, :2] /= 1 - turned[:, 2:] / DISTANCE
        return self.origin + self.scale * _FLIP * turned

    def errors(self, landmarks: Floats) -> Floats:
        """Returns how far the photo's landmarks lie from these, in metres on the camera's axes."""
        return (self.points - self.project(landmarks)) * _FLIP / self.scale

    def weight_of(self, *names: str) -> float:
        return float(np.mean([self.expression[EXPRESSIONS.index(name)] for name in names]))

    @property
    def smile(self) -> float:
        return self.weight_of("mouthSmileLeft", "mouthSmileRight")

    def trust(self, prior: Prior) -> Floats:
        """Weighs each landmark by how plainly the photo shows it."""
        weights = np.full(ON_SKIN, 0.6)
        weights[np.r_[LIPS, MOUTH, BROWS.ravel(), OUTLINE[5:-4]]], weights[EYES] = 1, 1.6
        normals = prior.at_landmarks(template().mesh.normals)
        # The rims of the lids and lips face any way, and are seen all the same.
        normals[np.r_[MOUTH, EYES.ravel()]] = (0, 0, 1)
        return weights * (0.3 + 0.7 * smoothstep(normals @ self.rotation[2], -0.35, 0.05))


@dataclass(frozen=True, eq=False)
class Fit:
    prior: Prior
    identity: Floats
    """The weights of the template's targets, and then of its phenotypes."""
    views: tuple[View, ...]

    @property
    def neutral(self) -> Floats:
        """The landmarks that the weights give, with no expression."""
        prior = self.prior
        return prior.landmarks + prior.bias + np.tensordot(self.identity, prior.identities, 1)

    def posed(self, view: View) -> Floats:
        return self.neutral + np.tensordot(view.expression, self.prior.expressions, 1)

    def posed_vertices(self, view: View) -> Floats:
        head, weights = template(), np.r_[self.identity, view.expression].astype(np.float32)
        ways = head.targets, head.phenotypes, head.expressions
        parts = np.split(weights, np.cumsum([len(one) for one in ways[:-1]]))
        offsets = (np.tensordot(part, one, 1) for part, one in zip(parts, ways, strict=True))
        return head.mesh.vertices + sum(offsets)

    def residuals(self) -> Floats:
        """Returns what the photos agree that the weights miss, on the face's axes, symmetric."""
        sums, weights = np.zeros((ON_SKIN, 3)), np.zeros((ON_SKIN, 1))
        for view in self.views:
            trust = view.trust(self.prior)[:, None] ** 2
            sums += trust * (view.errors(self.posed(view)) * (1, 1, 0)) @ view.rotation
            weights += trust
        twins = self.prior.twins
        return (sums + sums[twins] * (-1, 1, 1)) / (weights + weights[twins])


def fit_landmarks(photos: Sequence[Floats], prior: Prior) -> Fit:
    """Fits each photo's landmarks [478, 3], which are in its pixels and in MediaPipe's order."""
    at_rest, shared = np.zeros(len(EXPRESSIONS)), len(prior.identities)
    fit = Fit(prior, np.zeros(shared), ())
    views = [aimed(points[:ON_SKIN].astype(float), fit.neutral, at_rest) for points in photos]
    for _ in range(_ROUNDS):
        weights = _weights(Fit(prior, fit.identity, tuple(views)))
        fit = Fit(prior, weights[:shared], ())
        views = [
            aimed(view.points, fit.neutral + np.tensordot(own, prior.expressions, 1), own)
            for view, own in zip(views, weights[shared:].reshape(len(views), -1), strict=True)
        ]
    return Fit(prior, fit.identity, tuple(views))


def aimed(points: Floats, landmarks: Floats, expression: Floats) -> View:
    """Finds the camera that best takes the landmarks to the points (Procrustes analysis)."""
    model, seen = landmarks - landmarks.mean(axis=0), points * _FLIP
    origin, shrink = seen.mean(axis=0), np.ones((len(points), 3))
    for _ in range(3):
        # The points with the perspective taken out, as far as the last camera tells it.
        flat = (seen - origin) * shrink
        rotation = Rotation.align_vectors(flat - flat.mean(axis=0), model)[0].as_matrix()
        turned = (landmarks - _PIVOT) @ rotation.T
        across = (model @ rotation.T)[:, :2]
        scale = float(np.vdot(across, flat[:, :2]) / np.vdot(across, across))
        origin = origin + (flat - scale * turned).mean(axis=0)
        shrink[:, :2] = 1 - turned[:, 2:] / DISTANCE
    return View(points, rotation, scale, origin * _FLIP, expression)


def _weights(fit: Fit) -> Floats:
    """Returns the identity's weights and then each view's expression, for these cameras."""
    prior, count = fit.prior, len(fit.views)
    shared, own = len(prior.identities), len(EXPRESSIONS)
    names = [names[0] for names in template().target_names]
    spreads = np.r_[
        _spreads(names, _TARGET_SPREAD),
        np.full(shared - len(names), _PHENOTYPE_SPREAD),
        np.tile(_spreads(EXPRESSIONS, _EXPRESSION_SPREAD), count),
    ]
    normal, right = np.diag(spreads**-2), np.zeros(len(spreads))
    if fit.identity.any():
        found = np.concatenate([view.expression for view in fit.views])
        right[shared:] -= _EXPRESSION_COST * np.exp(-found / _SLIGHT)
    ways = np.concatenate([prior.identities, prior.expressions])
    for number, view in enumerate(fit.views):
        landmarks = fit.posed(view)
        trust = view.trust(prior)[:, None] * (1, 1, _DEPTH_WEIGHT) / _ERROR
        design = ((ways @ view.rotation.T) * trust).reshape(len(ways), -1)
        wanted = (view.errors(landmarks) * trust).ravel()
        wanted += np.r_[fit.identity, view.expression] @ design
        # Whatever a small move of the camera could do is left to the camera.
        turned, axes = (landmarks - _PIVOT) @ view.rotation.T, np.eye(3)[:, None]
        moves = np.stack([turned, *np.cross(axes, turned), *(axes + 0 * turned)]) * trust
        free = np.linalg.qr(moves.reshape(len(moves), -1).T)[0]
        design -= design @ free @ free.T
        at = np.r_[:shared, shared + number * own : shared + (number + 1) * own]
        normal[np.ix_(at, at)] += design @ design.T
        right[at] += design @ wanted
    root = cholesky(normal)
    return np.asarray(nnls(root, solve_triangular(root, right, trans="T"))[0].clip(0, _MAX_WEIGHT))


def _spreads(names: Sequence[str], usual: float) -> list[float]:
    return [usual * next((by for key, by in _STIFF.items() if key in name), 1) for name in names]
