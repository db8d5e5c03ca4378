"""The default body: NAVER's anny (Apache-2.0, on MakeHuman's CC0 data)."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np

from avatar_engine.body.anny_data import SKIN_VERTICES, base_mesh, offsets, rig
from avatar_engine.body.body import SIDES, Body, Skeleton, standing
from avatar_engine.body.eyelids import with_fitted_lids
from avatar_engine.body.face_shapes import FaceShapes, base_shapes
from avatar_engine.body.regions import skin_triangles
from avatar_engine.geometry.arrays import Floats, length
from avatar_engine.geometry.mesh import Mesh

_YEARS = {"baby": 1.0, "child": 10, "young": 25, "old": 90}
_ORIGINS = ("african", "asian", "caucasian")
"""anny has three versions of each age and sex. Every body here is their mean."""
NOSE_TIP, _LEFT_EAR = 297, 12038


@dataclass(frozen=True)
class Physique:
    build: float = 0.5
    """From masculine (0) to feminine (1)."""
    weight: float = 0.5
    """From thin (0) to heavy (1), which is as far as anny goes. More is extrapolated."""
    muscle: float = 0.5
    height: float = 0.5
    """From very short (0) to very tall (1), for the age and build."""
    years: float = 28

    @property
    def targets(self) -> dict[str, float]:
        """The weights of anny's targets that give this body."""
        sexes = _shares(self.build, {"male": 0, "female": 1})
        ages = _shares(self.years, _YEARS)
        muscles = _shares(self.muscle, {"min": 0, "average": 0.5, "max": 1})
        weights = _shares(self.weight, {"min": 0, "average": 0.5, "max": 1})
        if (beyond := 2 * (self.weight - 1)) > 0:
            weights = {"average": -beyond, "max": 1 + beyond}
        taller = "max" if self.height > 0.5 else "min"
        targets = {}
        for sex, age in product(sexes, ages):
            kind, share = f"{sex}-{age}", sexes[sex] * ages[age]
            for origin in _ORIGINS:
                targets[f"{origin}-{kind}"] = share / len(_ORIGINS)
            for muscle, weight in product(muscles, weights):
                name = f"universal-{kind}-{muscle}muscle-{weight}weight"
                targets[name] = share * muscles[muscle] * weights[weight]
            name = f"{kind}-averagemuscle-averageweight-{taller}height"
            targets[name] = share * abs(2 * self.height - 1)
        return targets

    def points(self) -> Floats:
        """Returns every vertex of the base mesh, shaped to this body but not yet posed."""
        return base_mesh().vertices + offsets(self.targets)


def _shares(value: float, anchors: dict[str, float]) -> dict[str, float]:
    """Returns the weights of the anchors on either side of a value, for linear interpolation."""
    rows = zip(anchors, np.eye(len(anchors)), strict=True)
    shares = {name: float(np.interp(value, list(anchors.values()), row)) for name, row in rows}
    return {name: share for name, share in shares.items() if share}


def anny_body(build: float = 0.5, weight: float = 0.5) -> Body:
    """Returns an adult. See `Physique` for the two numbers."""
    return body_of(Physique(build, weight).points())


@cache
def reference_body() -> Body:
    """Returns the neutral adult on whom things are made, to be fitted to anyone by a `Binding`."""
    return anny_body()


def body_of(points: Floats, shapes: FaceShapes | None = None) -> Body:
    """Rigs a reshaped base mesh, and stands it on the ground. `shapes` replace anny's."""
    bones, shapes = rig(), shapes or base_shapes()
    joints = bones.regressor @ points
    # anny's spine is up to 2 mm off centre.
    joints[[not name.startswith(SIDES) for name in bones.names], 0] = 0
    skeleton = Skeleton(bones.names, bones.parents, joints)
    face = {
        "nose": points[NOSE_TIP],
        "left_eye": skeleton.joint("LeftEye") + np.array([0, 0, 0.014]),
        "right_eye": skeleton.joint("RightEye") + np.array([0, 0, 0.014]),
        "left_ear": points[_LEFT_EAR] * (0.9, 1, 1),
        "right_ear": points[_LEFT_EAR] * (-0.9, 1, 1),
    }
    size = length(points[shapes.moved].std(axis=0))
    size /= length(base_mesh().vertices[shapes.moved].std(axis=0))
    shapes = replace(shapes, offsets=shapes.offsets * np.float32(size))
    shapes = with_fitted_lids(shapes, points)
    skin, helpers = np.split(points, [SKIN_VERTICES])
    mesh = Mesh(skin, skin_triangles()[0])
    return standing(Body(mesh, skeleton, bones.weights[:SKIN_VERTICES], face, helpers, shapes))
