"""95% confidence intervals."""

import math
from collections.abc import Sequence

import numpy as np

_Z = 1.959964
_RESAMPLES = 2000


def wilson_interval(hits: float, trials: float) -> tuple[float, float] | None:
    """Returns the score interval of a proportion (Wilson, 1927), or None with no trials."""
    if not trials:
        return None
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    half_width = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(0.0, centre - half_width), min(1.0, centre + half_width)


def clustered_mean_interval(clusters: Sequence[Sequence[float]]) -> tuple[float, float] | None:
    """Returns a percentile bootstrap interval for the mean of all values, resampling clusters.

    Judgments of one photo are not independent, so they form a cluster.
    """
    if len(clusters) < 2:
        return None
    totals = np.array([(sum(cluster), len(cluster)) for cluster in clusters], np.float64)
    patterns, counts = np.unique(totals, axis=0, return_counts=True)
    rng = np.random.default_rng(0)
    resamples = rng.multinomial(len(clusters), counts / len(clusters), _RESAMPLES)
    sums, sizes = (resamples @ patterns).T
    low, high = np.percentile(sums / sizes, [2.5, 97.5])
    return float(low), float(high)
