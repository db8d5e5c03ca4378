"""Skin weights for a surface that lies over a body."""

import numpy as np
from scipy.spatial import KDTree

from avatar_engine.body.body import Body
from avatar_engine.geometry.arrays import Floats, dot
from avatar_engine.geometry.mesh import Mesh

MOST_BONES = 4
_CANDIDATES = 12
_SPACING = 0.015
_TIGHT = 0.03
"""Metres. Cloth within this of the body follows it, and looser cloth follows its neighbours."""
_MOST_PULL = 0.3
"""Of the body on a vertex, against its neighbours. More would pinch the armpits and the crotch."""
_SMOOTHINGS = 60


def borrowed_weights(mesh: Mesh, body: Body) -> Floats:
    """→ [vertices, bones]"""
    apart, nearest = KDTree(body.mesh.vertices).query(mesh.vertices, _CANDIDATES)
    # Where two limbs are near, the one that faces the same way is the right one.
    facing = dot(mesh.normals[:, None], body.mesh.normals[nearest]).clip(0.02)
    shares = facing * np.exp(-(((apart - apart[:, :1]) / _SPACING) ** 2))
    shares /= shares.sum(axis=1, keepdims=True)
    weights = beneath = np.einsum("vc,vcb->vb", shares, body.weights[nearest])
    tightness = np.exp(-((apart[:, :1] / _TIGHT) ** 2)) * facing.max(axis=1, keepdims=True)
    pull = _MOST_PULL * tightness + 0.002
    for _ in range(_SMOOTHINGS):
        weights = (pull * beneath + mesh.neighbours @ weights) / (pull + 1)
    return weights


def strongest(weights: Floats) -> Floats:
    """Each vertex keeps the bones that a game engine has room for, and their shares add up to 1."""
    # Taking off the first share left out lets a bone fade, where a cut would tear the mesh.
    left_out = np.sort(weights, axis=1)[:, [-MOST_BONES - 1]]
    kept = (weights - left_out).clip(0)
    kept[np.arange(len(kept)), weights.argmax(axis=1)] += 1e-9
    return kept / kept.sum(axis=1, keepdims=True)
