"""Ranking one rendering system's assets for a photo, and drawing each as a whole avatar."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from models.common.errors import InputError
from models.matching.colours import Colours, colours_of
from models.matching.options import MatchOptions
from models.matching.preparation import PreparedPhoto
from models.predictor.combined import CombinedPrediction
from models.predictor.prediction import Prediction, Scores
from models.renderers.system import Appearance, Avatar, RenderingSystem
from models.tags.search import AssetSearch, Ranking, searchable


@dataclass(frozen=True)
class Match:
    asset: str
    distance: float
    avatar: Avatar


@dataclass(frozen=True, eq=False)
class Result:
    system: RenderingSystem
    combined: CombinedPrediction
    """The predicted tags, with the caller's overrides applied."""
    colours: Colours
    matches: list[Match]
    notes: tuple[str, ...]


class Matcher:
    def __init__(self, system: RenderingSystem) -> None:
        self.system = system

    @cached_property
    def _search(self) -> AssetSearch:
        if not self.system.catalogue.tagged.any():
            raise InputError(
                f"No asset of {self.system.name} has a tag that a served predictor gives. Tag its "
                "assets, or release a predictor of the schema that they are tagged in.",
                "empty_catalogue",
            )
        return AssetSearch(self.system.catalogue)

    def match(
        self, prepared: PreparedPhoto, combined: CombinedPrediction, options: MatchOptions
    ) -> Result:
        schema = self.system.catalogue.schema
        combined = combined.with_overrides(options.tags)
        prediction = combined.in_schema(schema)
        hidden = not searchable(schema, prediction.codes)[0]
        colours = colours_of(prepared.samples, combined, options.colours)
        appearance = _appearance(combined, colours.by_part, options)
        if options.search == "paper":
            ranking = self._search.nearest(prediction.codes, options.top)
        else:
            # With nothing in view all assets would tie, and the first by name would win.
            weights = prediction.probabilities if hidden else prediction.visible_probabilities
            if "headwear" in appearance.parts():
                weights = _tucked_in(prediction, weights)
            ranking = self._search.nearest_expected(weights, options.top)
        matches = self._drawn(ranking, appearance)
        notes = ("The photo hides every tag that the search uses, so the order means little.",)
        return Result(self.system, combined, colours, matches, notes if hidden else ())

    def _drawn(self, ranking: Ranking, appearance: Appearance) -> list[Match]:
        """Draws the ranked assets, varying any whose hair would look like an earlier one's."""
        catalogue, matches = self.system.catalogue, []
        seen: Counter[bytes] = Counter()
        for position, distance in zip(
            ranking.assets[0], ranking.distances[0].tolist(), strict=True
        ):
            look = b"" if "headwear" in appearance.parts() else catalogue.codes[position].tobytes()
            name = catalogue.assets[position].name
            avatar = self.system.avatar(name, replace(appearance, variation=seen[look]))
            matches.append(Match(name, round(distance, 4), avatar))
            seen[look] += 1
        return matches


def _tucked_in(prediction: Prediction, weights: list[Scores]) -> list[Scores]:
    """Takes the sides to be short, as far as headwear is likely to hide them.

    Hair shows under a hat, so a guess at hair that nobody can see would be drawn.
    """
    schema = prediction.schema
    if "side_length" not in schema.names:
        return weights
    column = schema.column_of("side_length")
    short = np.array(schema.attributes[column].option_names) == "short"
    seen = prediction.visibility[0, column]
    blended = seen * prediction.probabilities[column] + (1 - seen) * short
    return [*weights[:column], blended, *weights[column + 1 :]]


def _appearance(
    combined: CombinedPrediction, colours: Mapping[str, str], options: MatchOptions
) -> Appearance:
    undrawable = combined.undrawable()
    tags = combined.starter_tags | undrawable
    if "hair" in options.colours:
        tags.pop("hair_colour", None)  # A prompt must not name a colour that was overridden.
    known = combined.starter_probabilities
    return Appearance(tags, colours, {name: known[name] for name in known.keys() - undrawable})
