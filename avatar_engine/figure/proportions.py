"""The body that a style asks for: its age, build and height, and the shape of its face."""

import math
from collections.abc import Mapping
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from avatar_engine.body.anny_body import Physique, body_of
from avatar_engine.body.anny_data import SKIN_VERTICES, offsets
from avatar_engine.body.body import Body
from avatar_engine.body.choice import BodyChoice
from avatar_engine.body.head_frame import HeadFrame
from avatar_engine.body.lips import with_sealed_lips
from avatar_engine.body.smplx_body import smplx_body
from avatar_engine.body.wrapping import wrapped
from avatar_engine.figure.cartoon import cartoon_shapes, cartooned, with_pointed_ears
from avatar_engine.figure.style import Look, Style
from avatar_engine.geometry.arrays import Floats
from avatar_engine.lifelike import Face

_BUILDS = {"masculine": 0.08, "neutral": 0.5, "feminine": 0.95}
_YEARS = {"child": 8.5, "teen": 19, "young": 27, "middle_aged": 48, "old": 72}
_WEIGHTS_AND_MUSCLES = {
    "slim": (0.3, 0.45),
    "average": (0.64, 0.5),
    "heavy": (1.3, 0.3),
    "muscular": (0.75, 1.0),
}
_HEIGHTS = {"short": 0.39, "average": 0.51, "tall": 0.56}
_FEATURES: dict[tuple[str, str], dict[str, float]] = {
    ("face_shape", "long"): {"head-scale-vert-incr": 0.35, "head-scale-horiz-decr": 0.25},
    ("face_shape", "round"): {"head-round": 0.7, "head-fat-incr": 0.35},
    ("face_shape", "square"): {
        "head-square": 0.35,
        "chin-width-incr": 0.35,
        "chin-bones-incr": 0.2,
    },
    ("nose", "small"): {"nose-scale-horiz-decr": 0.3, "nose-scale-vert-decr": 0.3},
    ("nose", "large"): {
        "nose-scale-horiz-incr": 0.5,
        "nose-scale-vert-incr": 0.25,
        "nose-scale-depth-incr": 0.5,
    },
    ("apparent_age", "old"): {"head-age-incr": 0.5},
    ("build", "heavy"): {"head-fat-incr": 0.25},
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
_LIKENESS = np.array([1.15, 1.0, 0.5])
"""How much of a fitted face's departure from the average the stylised look has, along X, Y and Z.
A photo says least about depth."""
_EAR = {"wing-decr": 0.15, "flap-incr": 0.4, "lobe-decr": 0.5, "trans-up": 0.1}
_TRUE_EARS = {f"{side}-ear-{name}": weight for side in "lr" for name, weight in _EAR.items()}
"""anny's ears hang lower than most people's, and their lobes stand further out."""
_TAGS = ("apparent_age", "styling", "build", "height", "face_shape", "nose", "eyes", "being")

_Key = tuple[tuple[str, ...], Look, float | None, float | None]
_last_bodies: WeakKeyDictionary[Face, tuple[_Key, Body]] = WeakKeyDictionary()
"""A face's latest body, which goes when the face does."""


def body_for(style: Style, choice: BodyChoice | None = None, face: Face | None = None) -> Body:
    """Returns a body with anny's vertices. It is the same object while only colours or clothes
    change, so that what was fitted to it can be kept.
    """
    choice = choice or BodyChoice()
    key = tuple(style[name] for name in _TAGS), style.look, choice.build, choice.weight
    if choice.smplx:
        return _on_smplx(smplx_body(choice.smplx), style, face)
    if face is None:
        return _faceless_body(key)
    last = _last_bodies.get(face)
    if not last or last[0] != key:
        last = _last_bodies[face] = key, _body(key, face)
    return last[1]


@lru_cache(4)
def _faceless_body(key: _Key) -> Body:
    return _body(key, None)


def _body(key: _Key, face: Face | None) -> Body:
    options, look, build, weight = key
    tags = dict(zip(_TAGS, options, strict=True))
    usual_weight, muscle = _WEIGHTS_AND_MUSCLES[tags["build"]]
    physique = Physique(
        _BUILDS[tags["styling"]] if build is None else build,
        usual_weight if weight is None else weight,
        muscle,
        _HEIGHTS[tags["height"]],
        _YEARS[tags["apparent_age"]],
    )
    return _with_face(physique.points(), tags, look, face)


def _on_smplx(target: Body, style: Style, face: Face | None) -> Body:
    points = Physique(_BUILDS[style["styling"]]).points()
    points *= np.ptp(target.mesh.vertices[:, 1]) / np.ptp(points[:SKIN_VERTICES, 1])
    return wrapped(_with_face(points, style.tags, style.look, face), target)


def _with_face(points: Floats, tags: Mapping[str, str], look: Look, face: Face | None) -> Body:
    size = 1000 * HeadFrame.of(points).unit
    if look == "lifelike" and face:
        points = face.sculpted(points + size * offsets(_TRUE_EARS))
    else:
        tagged = sum(offsets(_FEATURES[tag]) for tag in tags.items() if tag in _FEATURES)
        points = points + size * tagged * (0.7 if face else 1)
        points += size * _LIKENESS * offsets(face.targets if face else {})
    if look == "stylised":
        points = cartooned(points, math.prod(_OPENNESS.get(tag, 1) for tag in tags.items()))
    if tags["being"] == "elf":
        points = with_pointed_ears(points)
    return body_of(with_sealed_lips(points), cartoon_shapes() if look == "stylised" else None)
