"""From several annotators' answers to one tag per item and attribute."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from models.tags.dawid_skene import dawid_skene
from models.tags.schema import UNANSWERED, UNKNOWN, Codes
from models.tags.schema.rules import rule_breakers
from models.tags.table import TagTable

MAJORITY = "majority"
DAWID_SKENE = "dawid_skene"
_TIE_MARGIN = 1e-6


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
