"""Ranking one rendering system's assets for a photo, and drawing each as a whole avatar."""

from dataclasses import dataclass
from functools import cached_property

from models.common.errors import InputError
from models.matching.options import MatchOptions
from models.matching.preparation import PreparedPhoto
from models.predictor.combined import CombinedPrediction
from models.renderers.system import Appearance, Avatar, RenderingSystem
from models.tags.search import AssetSearch, searchable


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
    colours: dict[str, str]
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
        schema, assets = self.system.catalogue.schema, self.system.catalogue.assets
        combined = combined.with_overrides(options.tags)
        prediction = combined.in_schema(schema)
        hidden = not searchable(schema, prediction.codes)[0]
        if options.search == "paper":
            ranking = self._search.nearest(prediction.codes, options.top)
        else:
            # With nothing in view all assets would tie, and the first by name would win.
            weights = prediction.probabilities if hidden else prediction.visible_probabilities
            ranking = self._search.nearest_expected(weights, options.top)
        colours = {"skin": prepared.skin_colour, **options.colours}
        appearance = Appearance(combined.starter_tags() | combined.undrawable(), colours)
        names = [assets[position].name for position in ranking.assets[0]]
        matches = [
            Match(name, round(distance, 4), self.system.avatar(name, appearance))
            for name, distance in zip(names, ranking.distances[0].tolist(), strict=True)
        ]
        notes = ("The photo hides every tag that the search uses, so the order means little.",)
        return Result(self.system, combined, colours, matches, notes if hidden else ())
