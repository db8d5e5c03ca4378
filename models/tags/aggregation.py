"""From several annotators' answers to one tag per item and attribute."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from models.tags.schema import UNANSWERED, UNKNOWN, Codes
from models.tags.schema.rules import rule_breakers
from models.tags.table import TagTable

_MAX_STEPS = 200
_SETTLED = 1e-6
# Keeps a mistake that a rater has not made yet from counting as impossible.
_PSEUDO_COUNT = 0.01

MAJORITY = "majority"
DAWID_SKENE = "dawid_skene"
_TIE_MARGIN = 1e-6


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


@dataclass(frozen=True, eq=False)
class Aggregate:
    codes: Codes
    """[items, attributes]. UNKNOWN where most could not see, UNANSWERED where unsettled."""
    unsettled: NDArray[np.bool_]
    """[items, attributes]. Ties and broken rules: what a reviewer should decide."""


def aggregate(table: TagTable, method: str = MAJORITY, verdicts: Codes | None = None) -> Aggregate:
    """`verdicts` [items, attributes] are a reviewer's; each one given outranks the votes."""
    shape = (len(table.items), len(table.schema.attributes))
    codes, tied = np.full(shape, UNANSWERED, np.int16), np.zeros(shape, bool)
    for column in range(shape[1]):
        votes = table.votes(column)
        support = _posteriors(table, column) if method == DAWID_SKENE else votes
        leaders = support >= support.max(axis=1, keepdims=True) - _TIE_MARGIN
        voted = votes.any(axis=1)
        hidden = table.unknown_votes(column) > votes.sum(axis=1)
        tied[:, column] = voted & ~hidden & (leaders.sum(axis=1) > 1)
        winners = np.where(voted & ~tied[:, column], leaders.argmax(axis=1), UNANSWERED)
        codes[:, column] = np.where(hidden, UNKNOWN, winners)
    if verdicts is not None:
        codes = np.where(verdicts == UNANSWERED, codes, verdicts)
        tied &= verdicts == UNANSWERED
    broken = rule_breakers(table.schema, codes)
    codes[broken] = UNANSWERED
    return Aggregate(codes, tied | broken)


def _posteriors(table: TagTable, column: int) -> NDArray[np.float64]:
    known = table.codes[:, column] >= 0
    posteriors = dawid_skene(
        table.item_of_row[known],
        table.annotator_of_row[known],
        table.codes[known, column],
        item_count=len(table.items),
        class_count=len(table.schema.attributes[column].options),
    )
    # With few answers the model can prefer an option that nobody gave the item.
    return np.where(table.votes(column) > 0, posteriors, 0)
