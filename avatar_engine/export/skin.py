"""Skin weights for a surface that lies over a body."""

import numpy as np
from scipy.spatial import KDTree

from avatar_engine.body.body import Body
from avatar_engine.geometry.arrays import Floats, dot
from avatar_engine.geometry.mesh import Mesh

MAX_BONES = 4
_CANDIDATES = 12
_SPACING = 0.015
_TIGHT = 0.03
"""Cloth within this many metres of the body follows it. Looser cloth follows its neighbours."""
_MAX_PULL = 0.3
"""The body's weight in smoothing, against the neighbours'. More would pinch the armpits."""
_SMOOTHINGS = 60


def transfer_weights(mesh: Mesh, body: Body) -> Floats:
    """Copies skin weights [vertices, bones] from the nearest of the body, then smooths them."""
    distances, nearest = KDTree(body.mesh.vertices).query(mesh.vertices, _CANDIDATES)
    # Where two limbs are near, the one that faces the same way is the right one.
    facing = dot(mesh.normals[:, None], body.mesh.normals[nearest]).clip(0.02)
    blend = facing * np.exp(-(((distances - distances[:, :1]) / _SPACING) ** 2))
    blend /= blend.sum(axis=1, keepdims=True)
    weights = beneath = np.einsum("vc,vcb->vb", blend, body.weights[nearest])
    tightness = np.exp(-((distances[:, :1] / _TIGHT) ** 2)) * facing.max(axis=1, keepdims=True)
    pull = _MAX_PULL * tightness + 0.002
    for _ in range(_SMOOTHINGS):
        weights = (pull * beneath + mesh.neighbours @ weights) / (pull + 1)
    return weights


def limit_influences(weights: Floats) -> Floats:
    """Keeps as many bones for each vertex as a game engine allows, with weights that sum to 1."""
    # Subtracting the largest dropped weight lets a bone fade out. A hard cut would tear the mesh.
    left_out = np.sort(weights, axis=1)[:, [-MAX_BONES - 1]]
    kept = (weights - left_out).clip(0)
    kept[np.arange(len(kept)), weights.argmax(axis=1)] += 1e-9
    return kept / kept.sum(axis=1, keepdims=True)
