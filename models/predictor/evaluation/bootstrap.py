"""Figures with 95% intervals, from resampling photos."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_DRAWS = 1000


class Bootstrap:
    """Arrays that come from it start with a draws axis. Draw 0 is the photos as they are."""

    def __init__(self, photos: int) -> None:
        self._counts = np.ones((1 + _DRAWS, photos), np.float32)
        generator = np.random.default_rng(0)
        for counts in self._counts[1:] if photos else ():
            counts[:] = np.bincount(generator.integers(photos, size=photos), minlength=photos)

    def total(self, values: NDArray[Any]) -> Floats:
        """[photos, ...] → [draws, ...]"""
        return np.tensordot(self._counts, values.astype(np.float32), 1).astype(np.float64)

    def mean(self, values: NDArray[Any], counted: NDArray[np.bool_]) -> Floats:
        """Over the photos that count; NaN if none does."""
        return ratio(self.total(np.where(counted, values, 0)), self.total(counted))

    def figures(self, **draws: Floats) -> dict[str, Any]:
        """NAME and NAME_interval for each. What is undefined is None."""
        found: dict[str, Any] = {}
        for name, values in draws.items():
            defined = bool(np.isfinite(values[0]))
            found[name] = round(float(values[0]), 6) if defined else None
            found[f"{name}_interval"] = None
            if defined and self._counts.shape[1] > 1:
                found[f"{name}_interval"] = np.nanpercentile(values, [2.5, 97.5]).round(6).tolist()
        return found


def ratio(top: Floats, bottom: Floats) -> Floats:
    return np.divide(top, bottom, out=np.full(np.shape(top), np.nan), where=bottom > 0)


def mean_of_defined(values: Floats) -> Floats:
    """Over the last axis."""
    return ratio(np.nansum(values, axis=-1), np.isfinite(values).sum(axis=-1))


def recentred(draws: Floats) -> Floats:
    """For a sum of absolute gaps, which resampling's noise always makes larger than it is."""
    if not np.isfinite(draws[0]):
        return draws
    return np.append(draws[0], (draws[1:] - np.nanmedian(draws) + draws[0]).clip(0))
