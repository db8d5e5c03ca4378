"""The axes that Mixamo gives its bones."""

import numpy as np

from avatar_engine.body.body import Skeleton
from avatar_engine.geometry.arrays import Floats


def mixamo_axes(skeleton: Skeleton) -> Floats:
    return np.tile(np.eye(3), (len(skeleton.names), 1, 1))
