"""95% confidence intervals."""

import math
from collections.abc import Sequence

import numpy as np

_Z = 1.959964
_DRAWS = 2000


def wilson_interval(hits: float, trials: float) -> tuple[float, float] | None:
    """For a share of independent trials."""
    if not trials:
        return None
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    spread = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(0.0, centre - spread), min(1.0, centre + spread)


def clustered_mean_interval(clusters: Sequence[Sequence[float]]) -> tuple[float, float] | None:
    """For the mean of all values, resampling whole clusters: judgments of one photo go together."""
    if len(clusters) < 2:
        return None
    totals = np.array([(sum(cluster), len(cluster)) for cluster in clusters], np.float64)
    patterns, counts = np.unique(totals, axis=0, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(clusters), counts / len(clusters), _DRAWS)
    sums, sizes = (draws @ patterns).T
    low, high = np.percentile(sums / sizes, [2.5, 97.5])
    return float(low), float(high)
