"""The face's blend shapes: ARKit's 52, which anny has, and Oculus's 15 visemes, made of those."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from avatar_engine.body.anny_data import offsets
from avatar_engine.geometry.arrays import Floats, Indices

_PAIRED = (
    *("browDown", "browOuterUp", "cheekSquint", "eyeBlink", "eyeLookDown", "eyeLookIn"),
    *("eyeLookOut", "eyeLookUp", "eyeSquint", "eyeWide", "jaw", "mouth", "mouthDimple"),
    *("mouthFrown", "mouthLowerDown", "mouthPress", "mouthSmile", "mouthStretch"),
    *("mouthUpperUp", "noseSneer"),
)
_SINGLE = (
    *("browInnerUp", "cheekPuff", "jawForward", "jawOpen", "mouthClose", "mouthFunnel"),
    *("mouthPucker", "mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper"),
    "tongueOut",
)


def on_both_sides(weights: Mapping[str, float]) -> dict[str, float]:
    """Spells out a pair such as `mouthSmile` as its left and its right shape."""
    return {
        name + side: weight
        for name, weight in weights.items()
        for side in (("Left", "Right") if name in _PAIRED else ("",))
    }


ARKIT = tuple(sorted(on_both_sides(dict.fromkeys(_PAIRED + _SINGLE, 1))))
_SOUNDS: dict[str, dict[str, float]] = {
    "sil": {},
    "PP": {"mouthRollLower": 0.3, "mouthRollUpper": 0.3, "mouthPress": 0.4},
    "FF": {"mouthRollLower": 0.7, "mouthUpperUp": 0.35, "jawOpen": 0.06},
    "TH": {"jawOpen": 0.22, "tongueOut": 0.55, "mouthUpperUp": 0.2},
    "DD": {"jawOpen": 0.16, "mouthUpperUp": 0.25, "mouthLowerDown": 0.25},
    "kk": {"jawOpen": 0.26, "mouthStretch": 0.2, "mouthUpperUp": 0.15},
    "CH": {"jawOpen": 0.06, "mouthFunnel": 0.6, "mouthUpperUp": 0.25, "mouthLowerDown": 0.25},
    "SS": {"jawOpen": 0.03, "mouthSmile": 0.2, "mouthUpperUp": 0.25, "mouthLowerDown": 0.45},
    "nn": {"jawOpen": 0.14, "tongueOut": 0.12, "mouthLowerDown": 0.15, "mouthUpperUp": 0.15},
    "RR": {"jawOpen": 0.12, "mouthFunnel": 0.35, "mouthPucker": 0.35},
    "aa": {"jawOpen": 0.6, "mouthUpperUp": 0.15},
    "E": {"jawOpen": 0.3, "mouthSmile": 0.2, "mouthStretch": 0.25, "mouthUpperUp": 0.2},
    "I": {"jawOpen": 0.14, "mouthSmile": 0.35, "mouthLowerDown": 0.3, "mouthUpperUp": 0.2},
    "O": {"jawOpen": 0.42, "mouthFunnel": 0.4, "mouthPucker": 0.5},
    "U": {"jawOpen": 0.15, "mouthFunnel": 0.35, "mouthPucker": 0.9},
}
VISEMES = {f"viseme_{sound}": on_both_sides(blend) for sound, blend in _SOUNDS.items()}
SHAPE_NAMES = (*ARKIT, *VISEMES)
_BLENDS = np.array([[blend.get(name, 0) for name in ARKIT] for blend in VISEMES.values()], "f4")
_STILL = 5e-5


@dataclass(frozen=True, eq=False)
class FaceShapes:
    moved: Indices
    """The body's points that any shape moves."""
    offsets: Floats
    """How far each of ARKIT moves them: [moved, shapes, 3]."""

    def at(self, points: Indices) -> dict[str, Floats]:
        """Returns the shapes that move any of these points of the body."""
        ones = np.ones(len(points), np.float32)
        return self.carried(sparse.csr_array((ones, (np.arange(len(points)), points))))

    def carried(self, shares: sparse.csr_array) -> dict[str, Floats]:
        """Returns the shapes of points that follow the body's by `shares` [points, body's points].

        Shapes that move none of them are left out.
        """
        within = self.moved < shares.shape[1]
        flat = self.offsets[within].reshape(-1, len(ARKIT) * 3)
        arkit = (shares[:, self.moved[within]].astype(np.float32) @ flat).reshape(-1, len(ARKIT), 3)
        return _with_visemes(arkit.transpose(1, 0, 2))


STILL_FACE = FaceShapes(np.empty(0, int), np.empty((0, len(ARKIT), 3), np.float32))


def _with_visemes(arkit: Floats) -> dict[str, Floats]:
    """Names the offsets [ARKIT, points, 3] that move anything, and blends the visemes of them."""
    every = np.concatenate([arkit, np.tensordot(_BLENDS, arkit, 1)], dtype=np.float32)
    every[np.abs(every) < _STILL] = 0
    return {name: shape for name, shape in zip(SHAPE_NAMES, every, strict=True) if shape.any()}


@cache
def base_shapes() -> FaceShapes:
    """Returns the shapes of anny's base mesh."""
    every = np.stack([offsets(name).astype(np.float32) for name in ARKIT], axis=1)
    # The tongue must rise as it comes out, or it would pass through the lower lip.
    tongue = every[:, ARKIT.index("tongueOut")]
    tongue[:, 1] += 0.6 * tongue[:, 2]
    moved = np.flatnonzero(every.any(axis=(1, 2)))
    return FaceShapes(moved, every[moved])
