"""A tagging round's answers, as the tables that models.tags works on."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from annotation_site.library.models import Item, System
from annotation_site.library.selectors import catalogue_of
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import counted, unfinished_items
from models.tags.aggregation import Aggregate, aggregate
from models.tags.catalogue import Catalogue
from models.tags.schema import UNANSWERED, Codes
from models.tags.search import AssetSearch
from models.tags.table import TagTable


class Annotation(NamedTuple):
    item: str
    annotator: str
    answers: dict[str, str]
    is_prefilled: bool


class Results:
    """Of a round's photos, or of its assets. Each part is worked out when first asked for."""

    def __init__(self, round: Round, *, assets: bool = False) -> None:
        self.round, self.schema, self.of_assets = round, round.schema, assets

    @classmethod
    def main(cls, round: Round) -> "Results":
        """The photos, unless the round has only assets."""
        has_photos = round.tasks.filter(item__system=None).exists()
        return cls(round, assets=not has_photos and round.tasks.exists())

    @cached_property
    def items(self) -> list[Item]:
        in_round = Item.objects.filter(pk__in=self.round.tasks.values("item"))
        return list(in_round.filter(system__isnull=not self.of_assets).select_related("system"))

    @cached_property
    def annotations(self) -> list[Annotation]:
        rows = counted(self.round).filter(task__item__system__isnull=not self.of_assets)
        columns = ("task__item__name", "person__username", "answers", "is_prefilled")
        return list(map(Annotation._make, rows.order_by("pk").values_list(*columns)))

    @cached_property
    def table(self) -> TagTable:
        return self.table_of(self.annotations)

    @cached_property
    def blind_table(self) -> TagTable:
        """What agreement is measured on: two people who saw one suggestion prove nothing."""
        blind = [annotation for annotation in self.annotations if not annotation.is_prefilled]
        return self.table if len(blind) == len(self.annotations) else self.table_of(blind)

    @cached_property
    def verdicts(self) -> Codes:
        given = dict(self.round.verdicts.values_list("item", "answers"))
        codes = np.full((len(self.items), len(self.schema.names)), UNANSWERED, np.int16)
        for row, item in enumerate(self.items):
            if item.pk in given:
                codes[row] = self.schema.encode(given[item.pk])
        return codes

    @cached_property
    def aggregate(self) -> Aggregate:
        return aggregate(self.table, self.round.aggregation, self.verdicts)

    @cached_property
    def tags(self) -> dict[str, dict[str, str]]:
        """The settled answers, by item name."""
        rows = zip(self.items, self.aggregate.codes, strict=True)
        return {item.name: self.schema.decode(codes) for item, codes in rows}

    def to_review(self) -> list[tuple[Item, list[str]]]:
        """Items that everyone has answered, with the attributes that their votes leave open."""
        unfinished, unsettled = unfinished_items(self.round), self.aggregate.unsettled
        return [
            (self.items[row], [self.schema.names[i] for i in np.flatnonzero(unsettled[row])])
            for row in np.flatnonzero(unsettled.any(axis=1))
            if self.items[row].pk not in unfinished
        ]

    def table_of(self, annotations: Iterable[Annotation]) -> TagTable:
        merged: dict[tuple[str, str], dict[str, str]] = {}
        for annotation in annotations:
            merged.setdefault((annotation.item, annotation.annotator), {}).update(
                annotation.answers
            )
        rows = ((*key, self.schema.encode(answers)) for key, answers in merged.items())
        return TagTable.from_rows(self.schema, rows, [item.name for item in self.items])


def round_catalogue(round: Round, system: System) -> Catalogue:
    """The system's tags, under those that the round itself gave its assets."""
    own = Results(round, assets=True).tags if system == round.system else {}
    return catalogue_of(system, round.schema_version, own)


def round_search(round: Round, system: System | None = None) -> AssetSearch | None:
    system = system or round.system
    catalogue = round_catalogue(round, system) if system else None
    return AssetSearch(catalogue) if catalogue and catalogue.tagged.any() else None
