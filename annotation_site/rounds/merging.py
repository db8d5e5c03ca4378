"""Working out how annotations from elsewhere change a round's own, and making those changes."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

import numpy as np
from django.db import connection
from django.db.models import Case, Q, When
from django.utils import timezone

from annotation_site.accounts.models import Person
from annotation_site.database.bulk import insert_rows
from annotation_site.rounds.models import Assignment, Round, Task
from annotation_site.rounds.places import recount
from annotation_site.rounds.stored_answers import answers_writer, read_answers
from models.tags.labels import Labels
from models.tags.schema import UNANSWERED, Codes

Key = tuple[int, int]
"""A task's id and a person's."""

_IDS_AT_ONCE = 900


class _Stored(NamedTuple):
    pk: int
    is_ours: bool
    is_prefilled: bool
    codes: Codes


@dataclass
class Merge:
    """Make it in the transaction that holds the round's lock. Nothing is stored until `apply`."""

    round: Round
    labels: Labels
    origin: str
    """Only assignments of this origin, and empty ones, are ever overwritten."""
    mirrors: bool
    """Whether `labels` are all that there should be of that origin, or only add to it."""
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    conflicts: list[str] = field(default_factory=list)
    gone: list[int] = field(default_factory=list)
    _writes: list[tuple[Key, int, Codes, bool]] = field(default_factory=list)

    def plan(self, item_ids: Mapping[str, int], people: Mapping[str, Person]) -> None:
        """Rows whose item or annotator is not given are passed over."""
        stored, given = self._stored(), self._given(item_ids, people)
        for key, (row, codes) in given.items():
            is_prefilled = bool(self.labels.is_prefilled[row])
            if before := stored.get(key):
                merged = np.where(codes == UNANSWERED, before.codes, codes)
                codes = codes if self.mirrors and before.is_ours else merged
                if codes.tobytes() == before.codes.tobytes():
                    self.unchanged += 1
                    continue
                if not before.is_ours and before.codes.max() > UNANSWERED:
                    item, who = self._names(row)
                    self.conflicts.append(
                        f"{who} has already tagged {item} differently on the site."
                    )
                    continue
                is_prefilled |= before.is_prefilled
            self.changed += before is not None
            self.added += before is None
            self._writes.append((key, row, codes, is_prefilled))
        if self.mirrors:
            self.gone = [one.pk for key, one in stored.items() if one.is_ours and key not in given]

    def apply(self) -> None:
        names = "round task person state origin answers is_prefilled seconds submitted_at".split()  # noqa: SIM905
        insert_rows(Assignment, names, self._rows(), replacing_on=("task", "person"))
        for start in range(0, len(self.gone), _IDS_AT_ONCE):
            Assignment.objects.filter(pk__in=self.gone[start : start + _IDS_AT_ONCE]).delete()
        if self._writes or self.gone:
            recount(self.round, self.round.tasks.all())

    def _stored(self) -> dict[Key, _Stored]:
        is_ours = Case(When(Q(origin=self.origin), then=1), default=0)
        assignments = self.round.assignments.annotate(is_ours=is_ours)
        fields = ("task", "person", "id", "is_ours", "is_prefilled")
        numbers, codes = read_answers(assignments, self.round.schema, *fields)
        return {
            (task, person): _Stored(pk, bool(ours), bool(prefilled), row)
            for (task, person, pk, ours, prefilled), row in zip(
                numbers.tolist(), codes, strict=True
            )
        }

    def _given(
        self, item_ids: Mapping[str, int], people: Mapping[str, Person]
    ) -> dict[Key, tuple[int, Codes]]:
        """Each of the table's rows, cut up by the questions of its item's tasks."""
        table, tasks = self.labels.table, defaultdict(list)
        regular = self.round.tasks.filter(role=Task.Role.REGULAR)
        for task_id, item_id, questions in regular.values_list("pk", "item", "questions"):
            asked = np.isin(table.schema.names, questions) if questions else None
            tasks[item_id].append((task_id, asked))
        tasks_of = [tasks.get(item_ids.get(name, 0), ()) for name in table.items]
        ids = [people[name].pk if name in people else None for name in table.annotators]
        given: dict[Key, tuple[int, Codes]] = {}
        for row in np.flatnonzero((table.codes != UNANSWERED).any(axis=1)).tolist():
            if (person_id := ids[table.annotator_of_row[row]]) is None:
                continue
            for task_id, asked in tasks_of[table.item_of_row[row]]:
                codes = table.codes[row]
                if asked is not None:
                    codes = np.where(asked, codes, np.int16(UNANSWERED))
                    if codes.max() == UNANSWERED:
                        continue
                other, other_codes = given.setdefault((task_id, person_id), (row, codes))
                if other != row and (other_codes != codes).any():
                    (item, who), (other_item, _) = self._names(row), self._names(other)
                    self.conflicts.append(
                        f"{item} and {other_item} are one photo, which {who} tagged in two ways."
                    )
        return given

    def _names(self, row: int) -> tuple[str, str]:
        table = self.labels.table
        return table.items[table.item_of_row[row]], table.annotators[table.annotator_of_row[row]]

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        as_json, as_stored = (
            answers_writer(self.round.schema),
            connection.ops.adapt_datetimefield_value,
        )
        now, done, origin = as_stored(timezone.now()), Assignment.State.DONE.value, str(self.origin)
        for (task_id, person_id), row, codes, is_prefilled in self._writes:
            seconds, time = float(self.labels.seconds[row]), self.labels.times[row]
            yield (
                *(self.round.pk, task_id, person_id, done, origin, as_json(codes.tolist())),
                is_prefilled,
                None if math.isnan(seconds) else seconds,
                now if math.isnan(time) else as_stored(datetime.fromtimestamp(time, UTC)),
            )
