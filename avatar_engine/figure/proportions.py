"""The body that a style asks for: its age, build and height, and the shape of its face."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from avatar_engine.body.anny_body import Physique
from avatar_engine.body.anny_data import offsets
from avatar_engine.body.head_frame import HeadFrame
from avatar_engine.figure.cartoon import cartooned
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats

_BUILDS = {"masculine": 0.08, "neutral": 0.5, "feminine": 0.95}
_YEARS = {"child": 8.5, "teen": 19, "young": 27, "middle_aged": 48, "old": 72}
_WEIGHTS_AND_MUSCLES = {
    "slim": (0.2, 0.45),
    "average": (0.55, 0.5),
    "heavy": (1.0, 0.25),
    "muscular": (0.75, 1.0),
}
_HEIGHTS = {"short": 0.39, "average": 0.51, "tall": 0.57}
_FEATURES: dict[tuple[str, str], dict[str, float]] = {
    ("face_shape", "long"): {"head-scale-vert-incr": 0.35, "head-scale-horiz-decr": 0.25},
    ("face_shape", "round"): {"head-round": 0.7, "head-fat-incr": 0.35},
    ("face_shape", "square"): {"head-square": 0.6, "chin-width-incr": 0.5, "chin-bones-incr": 0.4},
    ("nose", "small"): {"nose-scale-horiz-decr": 0.3, "nose-scale-vert-decr": 0.3},
    ("nose", "large"): {
        "nose-scale-horiz-incr": 0.5,
        "nose-scale-vert-incr": 0.25,
        "nose-scale-depth-incr": 0.5,
    },
    ("build", "heavy"): {"head-fat-incr": 0.6, "neck-double-incr": 0.5},
    ("build", "slim"): {"head-fat-decr": 0.15},
    ("styling", "masculine"): {"chin-width-incr": 0.3, "chin-bones-incr": 0.2},
    ("styling", "feminine"): {"chin-width-decr": 0.2, "nose-scale-horiz-decr": 0.15},
}
_OPENNESS = {
    ("eyes", "narrow"): 0.8,
    ("eyes", "wide"): 1.12,
    ("styling", "masculine"): 0.9,
    ("styling", "feminine"): 1.03,
    ("apparent_age", "child"): 1.08,
    ("apparent_age", "middle_aged"): 0.95,
    ("apparent_age", "old"): 0.88,
}


def physique_of(style: Style, build: float | None, weight: float | None) -> Physique:
    """Returns the physique that the tags say. `build` and `weight` override them."""
    usual_weight, muscle = _WEIGHTS_AND_MUSCLES[style["build"]]
    return Physique(
        _BUILDS[style["styling"]] if build is None else build,
        usual_weight if weight is None else weight,
        muscle,
        _HEIGHTS[style["height"]],
        _YEARS[style["apparent_age"]],
    )


def with_face(points: Floats, style: Style, face: None) -> Floats:
    targets: dict[str, float] = Counter()
    for (name, option), features in _FEATURES.items():
        if style[name] == option:
            targets.update(features)
    points = points + offsets(targets) * (1000 * HeadFrame.of(points).unit)
    openness = np.prod([by for (name, option), by in _OPENNESS.items() if style[name] == option])
    return cartooned(points, float(openness))
