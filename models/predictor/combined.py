"""What the served predictors together say about one photo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from models.predictor.prediction import Prediction, Scores, certain_codes, score_count
from models.releases.chain import Choices, PredictorChain, Source, certain_of
from models.tags.schema import UNANSWERED, UNKNOWN_NAME, Schema
from models.tags.schema.rules import rule_breakers

Tags = dict[str, dict[str, Any]]
"""By attribute: its `value` and `confidence`."""


@dataclass(frozen=True, eq=False)
class CombinedPrediction:
    chain: PredictorChain
    scores: Sequence[Scores]
    """One row from each of the chain's running predictors."""
    overrides: Mapping[str, str] = field(default_factory=dict)
    """Tags that the caller chose, as `PredictorChain.checked` gives them."""

    @cached_property
    def predictions(self) -> list[Prediction]:
        """The same answers in the schema of each of the chain's predictors."""
        rows = dict(zip(self.chain.running, self.scores, strict=True))
        views: list[Prediction] = []
        for place, schema in enumerate(self.chain.schemas):
            row = rows[place] if place in rows else np.ones(score_count(schema), np.float32)
            view = Prediction(schema, row[None])
            if sources := self.chain.sources[place]:
                view = _following(view, sources, views)
            if choices := self._choices[place]:
                view = view.with_overrides(_likeliest(view, choices))
            views.append(view)
        return views

    def with_overrides(self, overrides: Mapping[str, str]) -> "CombinedPrediction":
        return replace(self, overrides=overrides) if overrides else self

    def in_schema(self, schema: Schema) -> Prediction:
        return self.predictions[self.chain.schemas.index(schema)]

    def tags(self) -> Tags:
        """Every attribute. Where a release has renamed the answer, `was` has its earlier names."""
        by_view = [view.tags(0) for view in self.predictions]
        tags: Tags = {name: by_view[place][name] for name, place in self.chain.reported.items()}
        for place, schema in enumerate(self.chain.schemas):
            for column in self.chain.sources[place]:
                name = schema.names[column]
                tag, earlier = tags[name], by_view[place][name]["value"]
                is_same_question = column in self.chain.align(self.chain.reported[name], place)
                known = (tag["value"], UNKNOWN_NAME, *tag.get("was", ()))
                if is_same_question and earlier not in known:
                    tag.setdefault("was", []).append(earlier)
        return tags

    def starter_tags(self) -> dict[str, str]:
        """The answers under the starter's names, which the built-in styles and 3D figures draw."""
        return self.predictions[-1].schema.decode(self.predictions[-1].codes[0])

    def undrawable(self) -> dict[str, str]:
        """By the starter's attribute, answers that none of its options can stand in for.

        For a predicted option that the starter never had, its own guess does, unless that is none.
        """
        names, drawn, match_options = (
            self.chain.schemas[-1].names,
            self.starter_tags(),
            self._choices[-1],
        )
        found = {
            name: option for name, option in self.overrides.items() if match_options.get(name) == []
        }
        for column, source in self.chain.sources[-1].items():
            view, name = self.predictions[source.place], names[column]
            code = view.codes[0, source.alignment.column]
            is_new = code >= 0 and not source.alignment.links[code].any()
            if is_new and (drawn[name] == "none" or name in match_options):
                found[name] = view.schema.attributes[source.alignment.column].name_of(code)
        return found

    @cached_property
    def _choices(self) -> list[Choices]:
        """The wishes in each predictor's terms, with what they imply by the others' rules."""
        places = range(len(self.chain.schemas))
        own = [self.chain.choices(self.overrides, place) for place in places]
        if not self.overrides:
            return own
        implied = [
            schema.decode(certain_codes(schema, schema.encode(certain_of(choices))))
            for schema, choices in zip(self.chain.schemas, own, strict=True)
        ]
        for place in places:
            for answers in implied[:place] + implied[place + 1 :]:
                for name, options in self.chain.choices(answers, place).items():
                    own[place].setdefault(name, options)
        return own


def _following(
    own: Prediction, sources: Mapping[int, Source], later: Sequence[Prediction]
) -> Prediction:
    """With later predictors' answers in place of its own.

    Where a later option stands for several of its options, or for none, its own probabilities
    choose among them.
    """
    blocks, visibility = list(own.probabilities), own.visibility.copy()
    preferred = np.full(len(blocks), UNANSWERED, np.int16)
    for column, source in sources.items():
        view, (theirs, links) = (
            later[source.place],
            (source.alignment.column, source.alignment.links),
        )
        weights = (links | ~links.any(axis=1, keepdims=True)) * np.maximum(blocks[column], 1e-9)
        weights = weights / weights.sum(axis=1, keepdims=True)
        blocks[column] = view.probabilities[theirs] @ weights
        visibility[:, column] = view.visibility[:, theirs]
        if (code := view.codes[0, theirs]) >= 0:
            preferred[column] = weights[code].argmax()
    scores = np.concatenate([*blocks, visibility], axis=1, dtype=np.float32)
    return Prediction(own.schema, scores, preferred=preferred)


def _likeliest(view: Prediction, choices: Choices) -> dict[str, str]:
    """One option for each wish, less any that only this schema's rules forbid."""
    schema = view.schema
    codes = schema.encode({})
    for name, options in choices.items():
        column = schema.column_of(name)
        among = [schema.attributes[column].code_of(option) for option in options]
        if among:
            codes[column] = among[view.probabilities[column][0, among].argmax()]
    codes[rule_breakers(schema, codes[None])[0]] = UNANSWERED
    return schema.decode(codes)
