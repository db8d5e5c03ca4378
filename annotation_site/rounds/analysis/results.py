"""A tagging round's answers, as the tables that models.tags works on."""

from collections.abc import Iterable
from functools import cached_property
from itertools import compress

import numpy as np
from django.db.models import QuerySet
from numpy.typing import NDArray

from annotation_site.accounts.models import Person
from annotation_site.library.models import Item, System
from annotation_site.library.selectors import catalogue_of
from annotation_site.rounds.analysis.stored_answers import read_answers
from annotation_site.rounds.models import Assignment, ClosingTags, Round
from annotation_site.rounds.selectors import counted, round_items
from models.tags.aggregation import MAJORITY, Aggregate, aggregate
from models.tags.catalogue import Asset, Catalogue
from models.tags.schema import UNANSWERED, Codes
from models.tags.search import AssetSearch
from models.tags.table import TagTable

Mask = NDArray[np.bool_]


class Results:
    """The results for a round's photos, or for its assets. Each part is computed on first use.

    An item's *row* is its index in `item_ids`.
    """

    def __init__(
        self,
        round: Round,
        *,
        assets: bool = False,
        given: QuerySet[Assignment] | None = None,
        only: Item | None = None,
    ) -> None:
        """`given` replaces the annotations that count. `only` limits the results to one item."""
        self.round, self.schema, self.of_assets = round, round.schema, assets
        self._given = counted(round, only) if given is None else given
        items = round_items(round).filter(system__isnull=not assets)
        self._items = Item.objects.filter(pk=only.pk) if only else items

    @classmethod
    def main(cls, round: Round) -> "Results":
        """Return the results for the photos, or for the assets if the round has only those."""
        has_photos = round.tasks.filter(item__system=None).exists()
        return cls(round, assets=not has_photos and round.tasks.exists())

    @classmethod
    def around(cls, round: Round, item: Item) -> "Results":
        """Return results that suffice to settle one item.

        Only Dawid-Skene needs the other items.
        """
        only = item if round.aggregation == MAJORITY else None
        return cls(round, assets=not item.is_photo, only=only)

    @cached_property
    def _names(self) -> dict[int, str]:
        return dict(self._items.values_list("pk", "name"))

    @cached_property
    def item_ids(self) -> NDArray[np.int64]:
        """The items' ids, in rising order."""
        return np.fromiter(self._names, np.int64)

    @cached_property
    def items(self) -> list[Item]:
        by_id = {item.pk: item for item in self._items.select_related("system")}
        return [by_id[pk] for pk in self._names]

    def items_at(self, rows: Iterable[int]) -> list[Item]:
        """Load the items of a few rows, without loading them all."""
        return items_by_id(self.item_ids[list(rows)].tolist())

    def row_of(self, item: Item) -> int:
        return int(np.searchsorted(self.item_ids, item.pk))

    @cached_property
    def _answers(self) -> tuple[TagTable, Mask]:
        """A table with a row for each assignment, and a mask of those that were pre-filled."""
        given = self._given if len(self.item_ids) else self._given.none()
        if self.of_assets:
            given = given.filter(task__item__in=self._items)
        numbers, codes = read_answers(given, self.schema, "task__item", "person", "is_prefilled")
        ours = np.isin(numbers[:, 0], self.item_ids)
        (items, people, prefilled), codes = numbers[ours].T, codes[ours]
        ids, annotator_of_row = np.unique(people, return_inverse=True)
        names = dict(Person.objects.values_list("pk", "username"))
        table = TagTable(
            self.schema,
            tuple(self._names.values()),
            tuple(names[pk] for pk in ids.tolist()),
            np.searchsorted(self.item_ids, items),
            annotator_of_row,
            codes,
        )
        return table, prefilled.astype(bool)

    @cached_property
    def table(self) -> TagTable:
        return self._answers[0].merged()

    @cached_property
    def blind_table(self) -> TagTable:
        """The answers without the pre-filled ones, which would inflate agreement."""
        return self.blind_for(np.ones(len(self.item_ids), bool))

    def blind_for(self, items: Mask) -> TagTable:
        """Return the table without the pre-filled answers about the masked items."""
        table, prefilled = self._answers
        dropped = prefilled & items[table.item_of_row]
        return table.where(~dropped).merged() if dropped.any() else self.table

    @property
    def was_prefilled(self) -> Mask:
        """A mask of the items that have a pre-filled answer."""
        table, prefilled = self._answers
        return np.bincount(table.item_of_row[prefilled], minlength=len(table.items)) > 0

    @cached_property
    def verdicts(self) -> Codes:
        codes = np.full((len(self.item_ids), len(self.schema.names)), UNANSWERED, np.int16)
        for item_id, answers in self.round.verdicts.values_list("item", "answers"):
            if item_id in self._names:
                codes[np.searchsorted(self.item_ids, item_id)] = self.schema.encode(answers)
        return codes

    @cached_property
    def aggregate(self) -> Aggregate:
        return aggregate(self.table, self.round.aggregation, self.verdicts)

    @cached_property
    def tags(self) -> dict[str, dict[str, str]]:
        """The settled answers, by item name."""
        rows = zip(self._names.values(), self.aggregate.codes, strict=True)
        return {name: self.schema.decode(codes) for name, codes in rows}

    def tags_of(self, item: Item) -> dict[str, str]:
        return self.schema.decode(self.aggregate.codes[self.row_of(item)])

    def to_review(self) -> dict[int, list[str]]:
        """Return the attributes that a tie or a broken rule leaves open, by item id."""
        unsettled = self.aggregate.unsettled
        rows = np.flatnonzero(unsettled.any(axis=1))
        found = zip(self.item_ids[rows].tolist(), unsettled[rows].tolist(), strict=True)
        return {pk: list(compress(self.schema.names, flags)) for pk, flags in found}


def items_by_id(ids: list[int]) -> list[Item]:
    found = Item.objects.select_related("system").in_bulk(ids)
    return [found[pk] for pk in ids]


def round_catalogue(round: Round, system: System, with_deleted: bool = True) -> Catalogue:
    """Return the system's catalogue, overlaid with the tags that the round gave its assets.

    Assets that were deleted since the round began stay in it, so that its figures do not change.
    """
    if system != round.system:
        return catalogue_of(system, round.schema_version)
    own = Results(round, assets=True).tags
    if round.is_open or (kept := ClosingTags.objects.filter(round=round).first()) is None:
        as_of = round.created_at if with_deleted else None
        return catalogue_of(system, round.schema_version, own, as_of)
    assets = system.assets.all() if with_deleted else system.assets.present()
    rows = (
        (Asset(name, picture, prompt), round.schema.encode(kept.tags[name] | own.get(name, {})))
        for name, picture, prompt in assets.values_list("name", "picture", "prompt")
        if name in kept.tags
    )
    return Catalogue.from_rows(round.schema, rows)


def save_closing_tags(round: Round) -> None:
    """Save the system's tags, so that later changes leave a closed round's results alone."""
    if round.version and round.system:
        tags = catalogue_of(round.system, round.version, as_of=round.created_at).tags_by_name()
        ClosingTags.objects.update_or_create(round=round, defaults={"tags": tags})


def save_missing_closing_tags() -> None:
    """Save today's tags for the rounds that were closed before closing tags existed."""
    closed = Round.objects.filter(kind=Round.Kind.TAGS, is_open=False).exclude(system=None)
    for round in closed.exclude(pk__in=ClosingTags.objects.values("round")):
        save_closing_tags(round)


def round_search(round: Round, system: System | None = None) -> AssetSearch | None:
    system = system or round.system
    catalogue = round_catalogue(round, system) if system else None
    return AssetSearch(catalogue) if catalogue and catalogue.tagged.any() else None
