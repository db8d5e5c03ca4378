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
"""A tag is withheld when it is this unlikely to be in view: withholding one that is there is taken
to cost nine times as much as guessing one that is not."""


def score_count(schema: Schema) -> int:
    return sum(len(attribute.options) + 1 for attribute in schema.attributes)


@dataclass(frozen=True, eq=False)
class Prediction:
    schema: Schema
    scores: Scores
    """[photos, scores]: each attribute's probabilities in turn, then each one's visibility."""
    fixed: Codes | None = None
    """[attributes]: tags that the caller chose; UNANSWERED elsewhere."""
    preferred: Codes | None = None
    """[attributes]: tags that come before the likeliest, as far as the rules allow."""

    @cached_property
    def probabilities(self) -> list[Scores]:
        """One [photos, options] per attribute, supposing that it is in view."""
        ends = np.cumsum([len(attribute.options) for attribute in self.schema.attributes])
        return np.split(self.scores, ends, axis=1)[:-1]

    @property
    def visibility(self) -> Scores:
        """How likely an annotator is to see each attribute: [photos, attributes]."""
        return self.scores[:, -len(self.schema.attributes) :]

    @cached_property
    def codes(self) -> Codes:
        """[photos, attributes], UNKNOWN where hidden."""
        codes = np.stack([block.argmax(axis=1) for block in self._merits], 1).astype(np.int16)
        # Hidden tags are settled too, so that the ones in view make sense together.
        if len(broken := np.flatnonzero(rule_breakers(self.schema, codes).any(axis=1))):
            codes[broken] = self._settled(broken)
        hidden = self.visibility < HIDDEN_BELOW
        in_view = np.where(hidden, UNKNOWN, codes).astype(np.int16)
        for column in _ruled_columns(self.schema):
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
    def shares(self) -> list[Scores]:
        """The probabilities less those of hidden tags, for `AssetSearch.nearest_expected`."""
        return [block * (self.codes[:, [i]] >= 0) for i, block in enumerate(self.probabilities)]

    def tags(self, row: int) -> dict[str, dict[str, Any]]:
        found = zip(self.codes[row].tolist(), self.confidence[row].tolist(), strict=True)
        return {
            attribute.name: {"value": attribute.name_of(code), "confidence": round(confidence, 4)}
            for attribute, (code, confidence) in zip(self.schema.attributes, found, strict=True)
        }

    def given(self, answers: Mapping[str, str]) -> "Prediction":
        """With some tags chosen by the caller, and the rest held to what the rules then allow."""
        fixed = self.schema.encode(answers)
        check_rules(self.schema, answers, answers)
        certain, blocks = certain_codes(self.schema, fixed), []
        for column, block in enumerate(self.probabilities):
            if certain[column] >= 0:
                allowed = np.arange(block.shape[1]) == certain[column]
            else:
                allowed = _allowed(self.schema, certain[None], column)[0]
            kept = np.maximum(block, 1e-9) * allowed if allowed.any() else block
            blocks.append(kept / kept.sum(axis=1, keepdims=True))
        visibility = np.where(fixed == UNANSWERED, self.visibility, fixed >= 0)
        scores = np.concatenate([*blocks, visibility], axis=1, dtype=np.float32)
        return Prediction(self.schema, scores, fixed, self.preferred)

    @cached_property
    def _merits(self) -> list[Scores]:
        """What options are chosen by: a preferred one leads, or else those that suit the rest."""
        if self.preferred is None:
            return self.probabilities
        merits, ruled = [], _ruled_columns(self.schema)
        for column, block in enumerate(self.probabilities):
            leads = np.arange(block.shape[1]) == self.preferred[column]
            if column in ruled and not leads.any():
                leads = _allowed(self.schema, self.preferred[None], column)[0]
            merits.append(block + leads * (block > 0))
        return merits

    def _settled(self, rows: NDArray[np.intp]) -> Codes:
        """Each attribute in turn takes its likeliest option among those still allowed."""
        codes = np.full(self.visibility[rows].shape, UNANSWERED, np.int16)
        if self.fixed is not None:
            codes[:] = np.where(self.fixed >= 0, self.fixed, UNANSWERED)
        ruled = _ruled_columns(self.schema)
        for column, block in enumerate(self._merits):
            if column not in ruled:
                codes[:, column] = block[rows].argmax(axis=1)
        for column in ruled:
            if codes[0, column] == UNANSWERED:
                allowed = _allowed(self.schema, codes, column)
                best = np.where(allowed, self._merits[column][rows], -1).argmax(axis=1)
                codes[:, column] = np.where(allowed.any(axis=1), best, UNKNOWN)
        return codes


def certain_codes(schema: Schema, fixed: Codes) -> Codes:
    """Codes [attributes], with every further one for which the rules leave a single option."""
    certain = fixed.copy()
    for column in _ruled_columns(schema):
        left = np.flatnonzero(_allowed(schema, certain[None], column))
        if certain[column] == UNANSWERED and len(left) == 1:
            certain[column] = left[0]
    return certain


def _ruled_columns(schema: Schema) -> list[int]:
    """The attributes that rules speak of; those that others depend on come first."""
    dependent = [name for rule in schema.rules for name in rule.then]
    leading = [name for rule in schema.rules for name in rule.when]
    names = sorted(dict.fromkeys(leading + dependent), key=set(dependent).__contains__)
    return [schema.column_of(name) for name in names]


def _allowed(schema: Schema, codes: Codes, column: int) -> NDArray[np.bool_]:
    """Which options of one attribute break no rule beside the other codes: [rows, options]."""
    size = len(schema.attributes[column].options)
    trials = np.repeat(codes, size, axis=0)
    trials[:, column] = np.tile(np.arange(size), len(codes))
    return np.asarray(~rule_breakers(schema, trials).any(axis=1).reshape(-1, size))
