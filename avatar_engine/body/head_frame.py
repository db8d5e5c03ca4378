"""A frame in which every head has the same place and size."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.anny_data import SKIN_VERTICES
from avatar_engine.body.regions import regions
from avatar_engine.body.rings import eyes
from avatar_engine.geometry.arrays import Floats, length

_SPREAD = 78.6
"""How far the neutral adult's head's vertices are from their mean, in millimetres."""


@dataclass(frozen=True, eq=False)
class HeadFrame:
    """Its origin is between the eyeballs' centres, and its unit is a millimetre of an adult's."""

    origin: Floats
    unit: float

    @classmethod
    def of(cls, points: Floats) -> "HeadFrame":
        spread = length(points[:SKIN_VERTICES][regions().head].std(axis=0))
        return cls(np.mean([eye.centre(points) for eye in eyes()], axis=0), float(spread) / _SPREAD)

    def local(self, points: Floats) -> Floats:
        return (points - self.origin) / self.unit

    def world(self, points: Floats) -> Floats:
        return self.origin + points * self.unit


@cache
def reference_head() -> Floats:
    """Returns the reference body's points in its head's frame."""
    points = reference_body().points
    return HeadFrame.of(points).local(points)
