"""A Gaussian model of a face's points, which fills in all of them from a few that were seen."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from models.common.files import write_atomically
from models.vision.colours.spaces import Floats
from models.vision.landmarks.layout import COUNT, KEYS, Points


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

    @classmethod
    def read(cls, path: Path) -> "ShapeBasis":
        with np.load(path) as arrays:
            return cls(arrays["mean"], arrays["components"].astype(float))

    def write(self, path: Path) -> None:
        out = io.BytesIO()
        np.savez_compressed(out, mean=self.mean, components=self.components.astype(np.float16))
        write_atomically(path, out.getvalue())

    def fitted(self, keys: Floats, precisions: Floats) -> Points:
        """Returns the likeliest face, given `KEYS` [keys, 2] and their precisions [keys, 2, 2]."""
        seen = self.components[:, KEYS, :2]
        weighted = np.einsum("ckx,kxy->cky", seen, precisions).reshape(len(seen), -1)
        normal = weighted @ seen.reshape(len(seen), -1).T + np.eye(len(seen))
        weights = np.linalg.solve(normal, weighted @ (keys - self.mean[KEYS, :2]).ravel())
        return np.asarray(self.mean + np.tensordot(weights, self.components, 1))
