"""Dawid and Skene's (1979) estimate of true classes from raters of unknown reliability."""

import numpy as np
from numpy.typing import NDArray

_MAX_STEPS = 200
_SETTLED = 1e-6
# Keeps a mistake that a rater has not made yet from counting as impossible.
_PSEUDO_COUNT = 0.01


def dawid_skene(
    items: NDArray[np.integer],
    raters: NDArray[np.integer],
    labels: NDArray[np.integer],
    *,
    item_count: int,
    class_count: int,
) -> NDArray[np.float64]:
    """One entry per rating → each item's class probabilities [items, classes], by EM.

    A rater may rate an item more than once. An item with no rating gets zeros.
    """
    beliefs = np.zeros((item_count, class_count))
    if not len(items):
        return beliefs
    np.add.at(beliefs, (items, labels), 1)
    rated = beliefs.any(axis=1, keepdims=True)
    beliefs /= np.maximum(beliefs.sum(axis=1, keepdims=True), 1)
    answers = raters.astype(np.intp) * class_count + labels
    answer_count = (int(raters.max()) + 1) * class_count
    for _ in range(_MAX_STEPS):
        scores = np.empty_like(beliefs)
        for true_class, belief in enumerate(beliefs.T):
            said = np.bincount(answers, belief[items], answer_count) + _PSEUDO_COUNT
            said = said.reshape(-1, class_count)
            log_rates = np.log(said / said.sum(axis=1, keepdims=True)).ravel()
            evidence = np.bincount(items, log_rates[answers], item_count)
            scores[:, true_class] = evidence + np.log(belief.sum() + _PSEUDO_COUNT)
        likelihoods = np.exp(scores - scores.max(axis=1, keepdims=True))
        previous, beliefs = beliefs, rated * likelihoods / likelihoods.sum(axis=1, keepdims=True)
        if np.abs(beliefs - previous).max() < _SETTLED:
            break
    return beliefs
