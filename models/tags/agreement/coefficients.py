"""Agreement coefficients of one attribute, from votes [items, options]. Undefined is NaN here."""

import numpy as np
from numpy.typing import NDArray

Votes = NDArray[np.intp]
Floats = NDArray[np.float64]

BOOTSTRAP_DRAWS = 1000


def pairable(votes: Votes) -> Votes:
    """The items with two or more answers: the only ones on which anyone can agree."""
    return votes[votes.sum(axis=1) >= 2]


def coincidences(votes: Votes, repeats: NDArray[np.int64] | None = None) -> Floats:
    """Krippendorff's coincidence matrix [options, options]; item i counts `repeats[i]` times."""
    weights = (1.0 if repeats is None else repeats) / (votes.sum(axis=1) - 1)
    weighted = votes * weights[:, None]
    return np.asarray(weighted.T @ votes - np.diag(weighted.sum(axis=0)))


def krippendorff_alpha(votes: Votes, *, ordinal: bool) -> float:
    return _alpha(coincidences(pairable(votes)), ordinal)


def alpha_interval(votes: Votes, *, ordinal: bool, seed: int = 0) -> tuple[float, float] | None:
    """The 95% percentile interval of α, resampling items."""
    votes = pairable(votes)
    if len(votes) < 2:
        return None
    # Items with the same votes are interchangeable, so a resample is a count per pattern.
    patterns, counts = np.unique(votes, axis=0, return_counts=True)
    random = np.random.default_rng(seed)
    draws = (random.multinomial(len(votes), counts / len(votes)) for _ in range(BOOTSTRAP_DRAWS))
    alphas = np.array([_alpha(coincidences(patterns, draw), ordinal) for draw in draws])
    if np.isnan(alphas).all():
        return None
    low, high = np.nanpercentile(alphas, [2.5, 97.5])
    return float(low), float(high)


def fleiss_kappa(votes: Votes) -> float:
    """Every item weighs the same, however many rated it; with even counts this is Fleiss' own."""
    votes = pairable(votes)
    if np.count_nonzero(votes.sum(axis=0)) < 2:
        return np.nan
    raters = votes.sum(axis=1)
    observed = ((votes * (votes - 1)).sum(axis=1) / (raters * (raters - 1))).mean()
    rng = ((votes / raters[:, None]).mean(axis=0) ** 2).sum()
    return float((observed - rng) / (1 - rng))


def agreement_exists(votes: Votes) -> float:
    """The share of items on which two or more annotators give the same answer."""
    votes = pairable(votes)
    return float((votes.max(axis=1) >= 2).mean()) if len(votes) else np.nan


def _alpha(matrix: Floats, ordinal: bool) -> float:
    totals = matrix.sum(axis=1)
    if np.count_nonzero(totals > 1e-9) < 2:
        return np.nan
    ranks = totals.cumsum() - totals / 2
    gaps = (ranks[:, None] - ranks) ** 2 if ordinal else 1 - np.eye(len(totals))
    return float(1 - (totals.sum() - 1) * (matrix * gaps).sum() / (totals @ gaps @ totals))
