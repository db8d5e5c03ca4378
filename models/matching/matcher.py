"""Ranking one rendering system's assets for a photo, and dressing each as a whole avatar."""

from dataclasses import dataclass
from functools import cached_property

from models.matching.subject import Subject
from models.matching.wishes import Wishes
from models.predictor.prediction import Prediction
from models.renderers.system import Avatar, Look, RenderingSystem
from models.tags.search import AssetSearch, searchable


@dataclass(frozen=True)
class Match:
    asset: str
    distance: float
    avatar: Avatar


@dataclass(frozen=True, eq=False)
class Result:
    system: RenderingSystem
    prediction: Prediction
    """Of one photo, with the caller's tags in place."""
    colours: dict[str, str]
    matches: list[Match]
    notes: tuple[str, ...]


class Matcher:
    def __init__(self, system: RenderingSystem) -> None:
        self.system = system

    @cached_property
    def _search(self) -> AssetSearch:
        return AssetSearch(self.system.catalogue)

    def match(self, subject: Subject, prediction: Prediction, wishes: Wishes) -> Result:
        schema, assets = self.system.catalogue.schema, self.system.catalogue.assets
        if wishes.tags:
            prediction = prediction.given(wishes.tags)
        hidden = not searchable(schema, prediction.codes)[0]
        if wishes.search == "paper":
            ranking = self._search.nearest(prediction.codes, wishes.top)
        else:
            # With nothing in view all assets would tie, and the first by name would win.
            shares = prediction.probabilities if hidden else prediction.shares
            ranking = self._search.nearest_expected(shares, wishes.top)
        colours = {"skin": subject.skin_colour, **wishes.colours}
        look = Look(schema.decode(prediction.codes[0]), colours["skin"], colours.get("hair"))
        names = [assets[position].name for position in ranking.assets[0]]
        matches = [
            Match(name, round(distance, 4), self.system.avatar(name, look))
            for name, distance in zip(names, ranking.distances[0].tolist(), strict=True)
        ]
        notes = ("The photo hides every tag that the search uses, so the order means little.",)
        return Result(self.system, prediction, colours, matches, notes if hidden else ())
