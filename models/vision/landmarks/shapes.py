"""A Gaussian model of a face's points, which fills in all of them from a few that were seen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from models.vision.landmarks.layout import COUNT, KEYS, Points

Floats = NDArray[np.floating]


@dataclass(frozen=True)
class ShapeBasis:
    """Its points are in a tight crop, in units of the crop's side."""

    mean: Points
    components: Floats
    """[components, points, 3], each one standard deviation long."""

    @classmethod
    def of(cls, shapes: Floats, size: int) -> "ShapeBasis":
        """Finds the principal components of shapes [faces, points, 3]."""
        variances, axes = np.linalg.eigh(np.cov(shapes.reshape(len(shapes), -1).T))
        components = (axes[:, -size:] * np.sqrt(variances[-size:])).T
        return cls(shapes.mean(0), components.reshape(size, COUNT, 3))

    def fitted(self, keys: Floats, precisions: Floats) -> Points:
        """Returns the likeliest face, given `KEYS` [keys, 2] and their precisions [keys, 2, 2]."""
        seen = self.components[:, KEYS, :2]
        weighted = np.einsum("ckx,kxy->cky", seen, precisions).reshape(len(seen), -1)
        normal = weighted @ seen.reshape(len(seen), -1).T + np.eye(len(seen))
        weights = np.linalg.solve(normal, weighted @ (keys - self.mean[KEYS, :2]).ravel())
        return np.asarray(self.mean + np.tensordot(weights, self.components, 1))
