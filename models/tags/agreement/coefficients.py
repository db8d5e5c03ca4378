"""Agreement coefficients of one attribute, from vote counts [items, options]. Undefined is NaN."""

import numpy as np
from numpy.typing import NDArray

Votes = NDArray[np.intp]
Floats = NDArray[np.float64]

BOOTSTRAP_DRAWS = 1000


def pairable(votes: Votes) -> Votes:
    """Keeps the items with two or more answers, which are the only ones that can show agreement."""
    return votes[votes.sum(axis=1) >= 2]


def coincidences(votes: Votes, repeats: NDArray[np.int64] | None = None) -> Floats:
    """Returns Krippendorff's coincidence matrix, counting item i `repeats[i]` times."""
    weights = (1.0 if repeats is None else repeats) / (votes.sum(axis=1) - 1)
    weighted = votes * weights[:, None]
    return np.asarray(weighted.T @ votes - np.diag(weighted.sum(axis=0)))


def krippendorff_alpha(votes: Votes, *, ordinal: bool) -> float:
    """Returns α (Krippendorff, 2011), from the coincidence matrix o with margins n_c and total n.

        α = 1 − (n − 1) × Σ o_ck δ²_ck / Σ n_c n_k δ²_ck

    For a nominal attribute δ is 1 between different options. For an ordinal one, it is the
    difference between the two options' mid-ranks.
    """
    return _alpha(coincidences(pairable(votes)), ordinal)


def alpha_interval(votes: Votes, *, ordinal: bool, seed: int = 0) -> tuple[float, float] | None:
    """Returns the 95% percentile bootstrap interval of α, resampling items."""
    votes = pairable(votes)
    if len(votes) < 2:
        return None
    # Items with the same votes are interchangeable, so a resample is a count per pattern.
    patterns, counts = np.unique(votes, axis=0, return_counts=True)
    rng = np.random.default_rng(seed)
    resamples = (rng.multinomial(len(votes), counts / len(votes)) for _ in range(BOOTSTRAP_DRAWS))
    alphas = np.array([_alpha(coincidences(patterns, resample), ordinal) for resample in resamples])
    if np.isnan(alphas).all():
        return None
    low, high = np.nanpercentile(alphas, [2.5, 97.5])
    return float(low), float(high)


def fleiss_kappa(votes: Votes) -> float:
    """Returns κ = (P − Pₑ) / (1 − Pₑ) (Fleiss, 1971).

    P is the mean fraction of an item's pairs of raters that agree, and Pₑ is what chance gives.
    Every item weighs the same, however many rated it. With equal counts this is Fleiss' own κ.
    """
    votes = pairable(votes)
    if np.count_nonzero(votes.sum(axis=0)) < 2:
        return np.nan
    raters = votes.sum(axis=1)
    observed = ((votes * (votes - 1)).sum(axis=1) / (raters * (raters - 1))).mean()
    expected = ((votes / raters[:, None]).mean(axis=0) ** 2).sum()
    return float((observed - expected) / (1 - expected))


def agreement_exists(votes: Votes) -> float:
    """Returns the fraction of items on which two or more annotators agree (the paper's Table 2)."""
    votes = pairable(votes)
    return float((votes.max(axis=1) >= 2).mean()) if len(votes) else np.nan


def _alpha(matrix: Floats, ordinal: bool) -> float:
    totals = matrix.sum(axis=1)
    if np.count_nonzero(totals > 1e-9) < 2:
        return np.nan
    ranks = totals.cumsum() - totals / 2
    delta2 = (ranks[:, None] - ranks) ** 2 if ordinal else 1 - np.eye(len(totals))
    return float(1 - (totals.sum() - 1) * (matrix * delta2).sum() / (totals @ delta2 @ totals))
