"""Merging the served predictors' scores for one photo into one set of tags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from models.predictor.prediction import Prediction, Scores, score_count, with_implied_codes
from models.releases.chain import Choices, PredictorChain, Source, unambiguous
from models.tags.schema import UNANSWERED, UNKNOWN_NAME, Codes, Schema
from models.tags.schema.rules import rule_breakers

Tags = dict[str, dict[str, Any]]
"""Maps an attribute to its `value` and `confidence`."""


@dataclass(frozen=True, eq=False)
class CombinedPrediction:
    chain: PredictorChain
    scores: Sequence[Scores]
    """One row from each of the chain's running predictors."""
    overrides: Mapping[str, str] = field(default_factory=dict)
    """Tags that the caller chose, as `PredictorChain.checked` gives them."""

    @cached_property
    def predictions(self) -> list[Prediction]:
        """The same answers in the schema of each of the chain's predictors.

        Answers pass down the chain first. Then untrained attributes get theirs from beneath.
        """
        found: list[Prediction] = []
        for index, sources in enumerate(self.chain.sources):
            later = {column: source for column, source in sources.items() if source.index < index}
            found.append(self._predict(index, later, found))
        for index, sources in reversed(list(enumerate(self.chain.sources))):
            if self.chain.untrained[index]:
                found[index] = self._predict(index, sources, found)
        return found

    def with_overrides(self, overrides: Mapping[str, str]) -> "CombinedPrediction":
        return replace(self, overrides=overrides) if overrides else self

    def without_overrides(self) -> "CombinedPrediction":
        return replace(self, overrides={}) if self.overrides else self

    def in_schema(self, schema: Schema) -> Prediction:
        return self.predictions[self.chain.schemas.index(schema)]

    def tags(self) -> Tags:
        """Returns every attribute. Where a release renamed an answer, `was` has its old names."""
        by_index = [prediction.tags(0) for prediction in self.predictions]
        reported = self.chain.reported
        tags: Tags = {name: by_index[index][name] for name, index in reported.items()}
        for index, own in enumerate(by_index):
            for column, (name, earlier) in enumerate(own.items()):
                known = (tags[name]["value"], UNKNOWN_NAME, *tags[name].get("was", ()))
                is_new = earlier["value"] not in known
                if is_new and column in self.chain.alignments(reported[name], index):
                    tags[name].setdefault("was", []).append(earlier["value"])
        return tags

    @cached_property
    def starter_tags(self) -> dict[str, str]:
        """Returns the answers in the starter's schema, which built-in styles and figures draw."""
        return self.predictions[-1].schema.decode(self.predictions[-1].codes[0])

    @cached_property
    def starter_probabilities(self) -> dict[str, dict[str, float]]:
        """Returns each option's probability, for those of the starter's attributes in view."""
        starter = self.predictions[-1]
        blocks = starter.probabilities_within_rules(0)
        return {
            attribute.name: dict(zip(attribute.option_names, block.tolist(), strict=True))
            for attribute, block, code in zip(
                starter.schema.attributes, blocks, starter.codes[0], strict=True
            )
            if code >= 0
        }

    def undrawable(self) -> dict[str, str]:
        """Returns, by the starter's attribute, answers that none of its options can stand in for.

        The starter's own guess stands in for a predicted option that it lacks, unless that guess
        is `none`.
        """
        names, drawn, choices = self.chain.schemas[-1].names, self.starter_tags, self._choices[-1]
        found = {name: option for name, option in self.overrides.items() if choices.get(name) == []}
        for column, source in self.chain.sources[-1].items():
            theirs, alignment = self.predictions[source.index], source.alignment
            name, code = names[column], theirs.codes[0, alignment.column]
            is_new = code >= 0 and not alignment.links[code].any()
            if is_new and (drawn[name] == "none" or name in choices):
                found[name] = theirs.schema.attributes[alignment.column].name_of(code)
        return found

    def _predict(
        self, index: int, sources: Mapping[int, Source], others: Sequence[Prediction]
    ) -> Prediction:
        schema, running = self.chain.schemas[index], self.chain.running
        is_run = index in running
        row = self.scores[running.index(index)] if is_run else np.ones(score_count(schema), "f4")
        own = Prediction(schema, row[None])
        preferred = np.full(len(schema.names), UNANSWERED, np.int16)
        if untrained := self.chain.untrained[index]:
            # Otherwise an untrained attribute could overrule a trained one, through a rule.
            for column in set(range(len(preferred))) - untrained - sources.keys():
                preferred[column] = own.probabilities[column].argmax()
        if sources or untrained:
            own = _following(own, preferred, sources, others)
        choices = self._choices[index]
        return own.with_overrides(_likeliest(own, choices)) if choices else own

    @cached_property
    def _choices(self) -> list[Choices]:
        """The overrides in each predictor's schema, with what they imply by the others' rules."""
        indices = range(len(self.chain.schemas))
        own = [self.chain.choices(self.overrides, index) for index in indices]
        if not self.overrides:
            return own
        implied = [
            schema.decode(with_implied_codes(schema, schema.encode(unambiguous(choices))))
            for schema, choices in zip(self.chain.schemas, own, strict=True)
        ]
        for index in indices:
            for answers in implied[:index] + implied[index + 1 :]:
                for name, options in self.chain.choices(answers, index).items():
                    own[index].setdefault(name, options)
        return own


def _following(
    own: Prediction, preferred: Codes, sources: Mapping[int, Source], others: Sequence[Prediction]
) -> Prediction:
    """Replaces a prediction's answers with those of their sources, and adds them to `preferred`.

    Where a source's option stands for several of its options, or for none, its own probabilities
    choose among them.
    """
    blocks, visibility = list(own.probabilities), own.visibility.copy()
    for column, source in sources.items():
        other, theirs, links = others[source.index], source.alignment.column, source.alignment.links
        weights = (links | ~links.any(axis=1, keepdims=True)) * np.maximum(blocks[column], 1e-9)
        weights = weights / weights.sum(axis=1, keepdims=True)
        blocks[column] = other.probabilities[theirs] @ weights
        visibility[:, column] = other.visibility[:, theirs]
        if (code := other.codes[0, theirs]) >= 0:
            preferred[column] = weights[code].argmax()
    scores = np.concatenate([*blocks, visibility], axis=1, dtype=np.float32)
    return Prediction(own.schema, scores, preferred=preferred)


def _likeliest(prediction: Prediction, choices: Choices) -> dict[str, str]:
    """Picks one option for each override, and drops any that only this schema's rules forbid."""
    schema = prediction.schema
    codes = schema.encode({})
    for name, options in choices.items():
        column = schema.column_of(name)
        among = [schema.attributes[column].code_of(option) for option in options]
        if among:
            codes[column] = among[prediction.probabilities[column][0, among].argmax()]
    codes[rule_breakers(schema, codes[None])[0]] = UNANSWERED
    return schema.decode(codes)
