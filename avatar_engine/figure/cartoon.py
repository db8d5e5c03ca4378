"""Turning a true head into an animated film's: larger, rounder and smoother, with large eyes.

Every vertex keeps its meaning, so the face's shapes and whatever is bound to it still fit. Lengths
are in the millimetres of a `HeadFrame`.
"""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.linalg import SuperLU, splu

from avatar_engine.body.anny_body import NOSE_TIP
from avatar_engine.body.anny_data import SKIN_VERTICES, offsets, rig
from avatar_engine.body.face_shapes import ARKIT, FaceShapes, base_shapes
from avatar_engine.body.head_frame import HeadFrame, reference_head
from avatar_engine.body.regions import regions
from avatar_engine.body.rings import eye_rings, eyes, mouth_rings, quad_edges
from avatar_engine.figure.cartoon_eyes import LAID_RINGS, clear_the_ball, enlarge
from avatar_engine.geometry.arrays import Floats, Indices, length, smoothstep

_FEATURES = {
    "head-scale-horiz-incr": 0.3,
    "head-oval": 0.2,
    "neck-double-decr": 0.25,
    "neck-scale-horiz-incr": 0.2,
    "nose-scale-depth-decr": 0.15,
    "nose-point-width-incr": 0.15,
    "nose-scale-horiz-decr": 0.15,
    "nose-scale-vert-decr": 0.15,
    "mouth-trans-up": 0.05,
    "mouth-trans-backward": 0.1,
    "nose-point-up": 0.25,
    "nose-volume-incr": 0.3,
    "nose-curve-concave": 0.3,
    "mouth-scale-horiz-incr": 0.6,
    "mouth-angles-up": 0.4,
    "mouth-upperlip-height-decr": 0.3,
    "mouth-lowerlip-height-decr": 0.1,
    "mouth-upperlip-volume-decr": 0.4,
    "mouth-lowerlip-volume-decr": 0.2,
    "mouth-cupidsbow-decr": 0.4,
    **{f"{side}-ear-wing-incr": 0.4 for side in "lr"},
    **{f"{side}-ear-shape-round": 0.6 for side in "lr"},
    **{f"{side}-cheek-volume-incr": 0.25 for side in "lr"},
}
_SOFTENING_STEPS = 8
_HEAD_SCALE = 1.3
_LIPS, _CHIN = 520, 5171
_NECK_TOP = np.array([0, -92, -50])


def cartooned(points: Floats, openness: float) -> Floats:
    """Restyles the base mesh's points. `openness` scales the height of the eyes."""
    points = points + offsets(_FEATURES) * (1000 * HeadFrame.of(points).unit)
    frame = HeadFrame.of(points)
    head = _balanced(frame.local(points))
    for eye in eyes():
        enlarge(eye, head, openness)
    head = _smoothed(_rounded(head))
    for eye in eyes():
        clear_the_ball(eye, head)
    # A small head grows more than a large one.
    scale = _HEAD_SCALE * (1000 * frame.unit) ** -0.35
    head += (scale - 1) * _head_share()[:, None] * (head - _NECK_TOP)
    return frame.world(head)


def with_pointed_ears(points: Floats) -> Floats:
    """Draws the top of each ear out, up and back."""
    ears, head = np.flatnonzero(regions().ears), reference_head()
    along = np.abs(head[ears]) @ (0.6, 0, 0.35) + 0.7 * head[ears, 1]
    pull = ((along - along.max()) / 20 + 1).clip(0)[:, None] ** 2.2
    points = points.copy()
    tip = np.sign(head[ears, :1]) * (20, 0, 0) + (0, 24, -10)
    points[ears] += HeadFrame.of(points).unit * pull * tip
    return points


@cache
def cartoon_shapes() -> FaceShapes:
    """Returns the face's shapes without the small creases that true skin makes, and bolder."""
    shapes = base_shapes()
    moves = np.zeros((SKIN_VERTICES, len(ARKIT) * 3), np.float32)
    moved = shapes.moved[shapes.moved < SKIN_VERTICES]
    moves[moved] = shapes.offsets[: len(moved)].reshape(len(moved), -1)
    edges = quad_edges().astype(np.float32)
    softness = smoothstep(mouth_rings(), 5, 9) * smoothstep(eye_rings(), 4, 8) / 2
    mean = sparse.csr_array(edges / edges.sum(axis=1)[:, None])[moved]
    for _ in range(_SOFTENING_STEPS):
        moves[moved] += softness[moved, None].astype(np.float32) * (mean @ moves - moves[moved])
    softened = moves[moved].reshape(len(moved), -1, 3)
    inner = smoothstep(np.abs(reference_head()[moved, :1]), 50, 15)
    gains: dict[str, ArrayLike] = {
        "browDown": 0.4 + 1.8 * inner[..., None],
        "browInner": 1.8,
        "browOuter": 1.5,
        "mouthFrown": 1.7,
    }
    gains |= {"mouthPucker": (1.8, 1, 1), "mouthFunnel": (1.5, 1, 1)}
    gains |= dict.fromkeys(("jawOpen", "mouthClose"), (0.1, 0.92, 1))
    for start, gain in gains.items():
        softened[:, [name.startswith(start) for name in ARKIT]] *= np.asarray(gain, np.float32)
    softened[length(softened) < 1e-4] = 0
    return replace(shapes, offsets=np.concatenate([softened, shapes.offsets[len(moved) :]]))


@cache
def _round_the_mouth() -> Floats:
    x, y, z = reference_head().T
    return smoothstep(length(np.stack([x / 2.2, y + 67, (z - 25) / 2], axis=1)), 24, 9)


def _balanced(head: Floats) -> Floats:
    """Keeps the mouth and chin near their usual places, since large eyes turn a long upper lip or a
    small chin into an unkind caricature.
    """
    _, y, z = (usual := reference_head()).T
    nose, lips, jaw = (head - usual)[[NOSE_TIP, _LIPS, _CHIN]]
    to_mouth = 0.7 * (0.6 * nose + 0.4 * jaw - lips) * (0, 1, 0)
    to_chin = 0.6 * (lips + to_mouth - jaw) * (0, 1, 1)
    to_chin[1:] = min(to_chin[1], 0), max(to_chin[2], 0)
    below = smoothstep(y, -70, -100) * smoothstep(z, -60, 0) * _head_share()
    return head + np.outer(_round_the_mouth(), to_mouth) + np.outer(below, to_chin)


def _rounded(head: Floats) -> Floats:
    """Gives a head a wider skull, a shorter jaw, a button of a nose and a friendly mouth."""
    x, y, z = reference_head().T
    moves = np.zeros_like(head)
    moves[:, 0] = (
        x * (0.04 + 0.05 * smoothstep(y, 0, 35) * smoothstep(y, 110, 55)) * smoothstep(z, 5, -45)
    )
    moves[:, 1] = (3 * smoothstep(y, -25, -65) + 4 * smoothstep(y, -68, -108)) * smoothstep(
        z, -85, -20
    )
    moves[:, 2] = 7 * smoothstep(z, -90, -170) * smoothstep(y, -90, -40)
    moves[:, 2] -= 1.5 * smoothstep(y, -45, -100) * smoothstep(z, -40, 10)
    nose = smoothstep(length(np.stack([x / 1.1, (y + 34) / 1.2, z - 40], axis=1)), 20, 0)
    moves += nose[:, None] * np.column_stack([0.25 * x, 0.15 * (y + 36), 3 + 0 * z])
    # Even at rest the mouth curves upwards.
    moves[:, 1] += _round_the_mouth() * (4 * (np.abs(x) / 22).clip(0, 1.2) ** 2 - 1.2)
    return head + moves * _head_share()[:, None]


def _smoothed(head: Floats) -> Floats:
    """Minimises |bending|² + Σ firmness × |movement|², which melts small forms and keeps large."""
    free, firmness, solver, from_fixed = _smoothing()
    head = head.copy()
    head[free] = solver.solve(firmness[:, None] * head[free] - from_fixed @ head[:SKIN_VERTICES])
    return head


@cache
def _smoothing() -> tuple[Indices, Floats, SuperLU, sparse.csr_array]:
    x, y, z = reference_head()[:SKIN_VERTICES].T
    firmness = np.full(SKIN_VERTICES, 0.12)
    nose = smoothstep(length(np.stack([x, y + 43, z - 28], axis=1)), 26, 17)
    firmness *= 0.12**nose
    firmness *= 0.5 ** (smoothstep(mouth_rings(), 9, 13) * smoothstep(y, -25, -50))
    firmness *= np.where(regions().ears, 0.25, 1)
    firmness *= 0.002 ** smoothstep(eye_rings(), 15, 10)
    firmness *= 30 ** np.maximum(smoothstep(y, 35, 70), smoothstep(z, -70, -110) * ~regions().ears)
    is_free = regions().head & (eye_rings() >= LAID_RINGS) & (mouth_rings() > 4) & (y > -125)
    edges = quad_edges()
    laplacian = sparse.eye_array(SKIN_VERTICES) - edges / edges.sum(axis=1)[:, None]
    free = np.flatnonzero(is_free)
    bending = sparse.csr_array(laplacian.T @ laplacian)[free]
    system = bending[:, free] + sparse.diags_array(firmness[free])
    return (
        free,
        firmness[free],
        splu(sparse.csc_array(system)),
        sparse.csr_array(bending * ~is_free),
    )


@cache
def _head_share() -> Floats:
    """Returns how much of the head's growth each point has. It fades down the neck."""
    _, y, z = reference_head().T
    share = smoothstep(y + 0.55 * (z + 75), -108, -62) * smoothstep(y, -150, -125)
    bones = rig()
    return np.asarray(
        share * (bones.weights[:, [bones.names.index(n) for n in ("Neck", "Head")]].sum(1) > 0)
    )
