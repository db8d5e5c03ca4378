"""From a network's probabilities to tags that obey the schema's rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.tags.schema import UNANSWERED, UNKNOWN, Codes, Schema
from models.tags.schema.rules import check_rules, rule_breakers

Scores = NDArray[np.float32]

HIDDEN_BELOW = 0.1
"""A tag is withheld when its probability of being visible is below this.

Withholding a visible tag is taken to cost nine times as much as guessing a hidden one.
"""


def score_count(schema: Schema) -> int:
    return sum(len(attribute.options) + 1 for attribute in schema.attributes)


@dataclass(frozen=True, eq=False)
class Prediction:
    """One predictor's scores for some photos, and the tags that follow from them."""

    schema: Schema
    scores: Scores
    """Each attribute's probabilities in turn, then each one's visibility: [photos, scores]."""
    fixed: Codes | None = None
    """The codes that the caller chose, and UNANSWERED elsewhere: [attributes]."""
    preferred: Codes | None = None
    """Codes that win over the likeliest ones, as far as the rules allow: [attributes]."""

    @cached_property
    def probabilities(self) -> list[Scores]:
        """For each attribute, its options' probabilities if it is visible: [photos, options]."""
        ends = np.cumsum([len(attribute.options) for attribute in self.schema.attributes])
        return np.split(self.scores, ends, axis=1)[:-1]

    @property
    def visibility(self) -> Scores:
        """How likely an annotator is to see each attribute: [photos, attributes]."""
        return self.scores[:, -len(self.schema.attributes) :]

    @cached_property
    def codes(self) -> Codes:
        """The predicted tags, with UNKNOWN where one is hidden: [photos, attributes]."""
        codes = np.stack([block.argmax(axis=1) for block in self._priorities], 1).astype(np.int16)
        # Hidden tags are held to the rules too, so that the visible ones make sense together.
        if len(broken := np.flatnonzero(rule_breakers(self.schema, codes).any(axis=1))):
            codes[broken] = self._decode_within_rules(broken)
        hidden = self.visibility < HIDDEN_BELOW
        in_view = np.where(hidden, UNKNOWN, codes).astype(np.int16)
        for column in _columns_in_rules(self.schema):
            withheld = self.fixed is not None and self.fixed[column] == UNKNOWN
            if not withheld and len(rows := np.flatnonzero(hidden[:, column])):
                implied = rows[_allowed(self.schema, in_view[rows], column).sum(axis=1) == 1]
                in_view[implied, column] = codes[implied, column]
        return in_view

    @cached_property
    def confidence(self) -> Scores:
        """The probability of each tag in `codes`, or of its being hidden: [photos, attributes]."""
        rows = np.arange(len(self.scores))
        chosen = [block[rows, self.codes[:, i]] for i, block in enumerate(self.probabilities)]
        return np.where(self.codes == UNKNOWN, 1 - self.visibility, np.stack(chosen, axis=1))

    @property
    def visible_probabilities(self) -> list[Scores]:
        """The probabilities with hidden tags set to zero, for `AssetSearch.nearest_expected`."""
        return [block * (self.codes[:, [i]] >= 0) for i, block in enumerate(self.probabilities)]

    def probabilities_within_rules(self, row: int) -> list[Scores]:
        """For each attribute, one photo's probabilities: [options].

        Where a rule has overruled the likeliest option, those that it forbids are ruled out, so
        that whatever is drawn from them agrees with the tags.
        """
        blocks, codes = [block[row] for block in self.probabilities], self.codes[[row]]
        for column in _columns_in_rules(self.schema):
            if 0 <= codes[0, column] != blocks[column].argmax():
                blocks[column] = _given(blocks[column], _allowed(self.schema, codes, column)[0])
        return blocks

    def tags(self, row: int) -> dict[str, dict[str, Any]]:
        found = zip(self.codes[row].tolist(), self.confidence[row].tolist(), strict=True)
        return {
            attribute.name: {"value": attribute.name_of(code), "confidence": round(confidence, 4)}
            for attribute, (code, confidence) in zip(self.schema.attributes, found, strict=True)
        }

    def with_overrides(self, answers: Mapping[str, str]) -> "Prediction":
        """Fixes the tags that the caller chose, and limits the rest to what the rules allow."""
        fixed = self.schema.encode(answers)
        check_rules(self.schema, answers, answers)
        certain, blocks = with_implied_codes(self.schema, fixed), []
        for column, block in enumerate(self.probabilities):
            if certain[column] >= 0:
                allowed = np.arange(block.shape[1]) == certain[column]
            else:
                allowed = _allowed(self.schema, certain[None], column)[0]
            blocks.append(_given(block, allowed))
        visibility = np.where(fixed == UNANSWERED, self.visibility, fixed >= 0)
        scores = np.concatenate([*blocks, visibility], axis=1, dtype=np.float32)
        return Prediction(self.schema, scores, fixed, self.preferred)

    @cached_property
    def _priorities(self) -> list[Scores]:
        """The values that options are ranked by.

        A preferred option comes first. In an attribute that has none, the options that break no
        rule beside the preferred ones come first.
        """
        if self.preferred is None:
            return self.probabilities
        priorities, in_rules = [], _columns_in_rules(self.schema)
        for column, block in enumerate(self.probabilities):
            leads = np.arange(block.shape[1]) == self.preferred[column]
            if column in in_rules and not leads.any():
                leads = _allowed(self.schema, self.preferred[None], column)[0]
            priorities.append(block + leads * (block > 0))
        return priorities

    def _decode_within_rules(self, rows: NDArray[np.intp]) -> Codes:
        """Decodes greedily: each attribute in turn takes its best option that breaks no rule."""
        codes = np.full(self.visibility[rows].shape, UNANSWERED, np.int16)
        if self.fixed is not None:
            codes[:] = np.where(self.fixed >= 0, self.fixed, UNANSWERED)
        in_rules = _columns_in_rules(self.schema)
        for column, block in enumerate(self._priorities):
            if column not in in_rules:
                codes[:, column] = block[rows].argmax(axis=1)
        for column in in_rules:
            if codes[0, column] == UNANSWERED:
                allowed = _allowed(self.schema, codes, column)
                best = np.where(allowed, self._priorities[column][rows], -1).argmax(axis=1)
                codes[:, column] = np.where(allowed.any(axis=1), best, UNKNOWN)
        return codes


def with_implied_codes(schema: Schema, fixed: Codes) -> Codes:
    """Adds to codes [attributes] every further one for which the rules leave a single option."""
    certain = fixed.copy()
    for column in _columns_in_rules(schema):
        left = np.flatnonzero(_allowed(schema, certain[None], column))
        if certain[column] == UNANSWERED and len(left) == 1:
            certain[column] = left[0]
    return certain


def _given(probabilities: Scores, allowed: NDArray[np.bool_]) -> Scores:
    """Conditions probabilities [..., options] on the allowed options, if there are any."""
    kept = np.maximum(probabilities, 1e-9) * allowed if allowed.any() else probabilities
    return np.asarray(kept / kept.sum(axis=-1, keepdims=True))


def _columns_in_rules(schema: Schema) -> list[int]:
    """Returns the columns that rules mention, with those that others depend on first."""
    dependent = [name for rule in schema.rules for name in rule.then]
    leading = [name for rule in schema.rules for name in rule.when]
    names = sorted(dict.fromkeys(leading + dependent), key=set(dependent).__contains__)
    return [schema.column_of(name) for name in names]


def _allowed(schema: Schema, codes: Codes, column: int) -> NDArray[np.bool_]:
    """Marks the options of one attribute that break no rule beside the codes: [rows, options]."""
    size = len(schema.attributes[column].options)
    trials = np.repeat(codes, size, axis=0)
    trials[:, column] = np.tile(np.arange(size), len(codes))
    return np.asarray(~rule_breakers(schema, trials).any(axis=1).reshape(-1, size))
