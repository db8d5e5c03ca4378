"""Importing a tag table into a round, whole or not at all. Doing it twice adds nothing."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

import numpy as np
from django.db import transaction
from django.utils import timezone

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.accounts.models import Person
from annotation_site.accounts.services import annotators_named
from annotation_site.library.models import Item
from annotation_site.library.selectors import default_system, photo_index
from annotation_site.rounds.models import MAX_OVERLAP, Assignment, Round, Task
from annotation_site.rounds.places import lock, recount
from annotation_site.rounds.selectors import tagging_rounds
from annotation_site.rounds.services import add_tasks, create_round
from annotation_site.schemas.models import SchemaVersion
from annotation_site.schemas.services import version_for_command
from models.tags.errors import InputError, listing
from models.tags.table import TagTable, read_tag_table

State = Assignment.State


@dataclass(frozen=True)
class LabelImport:
    round: Round
    added: int
    changed: int
    unchanged: int
    missing: list[str]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        skipped = f" Skipped {len(self.missing):,} files that are not in the library." * bool(
            self.missing
        )
        return (
            f"{self.round}: {self.added:,} annotations added, {self.changed:,} changed, "
            f"{self.unchanged:,} already there.{skipped}"
        )


@transaction.atomic
def import_labels(
    *,
    actor: Actor,
    table: TagTable,
    round_name: str,
    version: SchemaVersion,
    skip_missing: bool = False,
    origin: str = Person.Origin.IMPORTED,
) -> LabelImport:
    """`table` is in `version`'s terms. The round is made if it is new."""
    require_manager(actor)
    if not table.items:
        raise InputError("The table has no rows.")
    round = Round.objects.filter(name__iexact=round_name.strip()).first() or create_round(
        actor=actor,
        name=round_name,
        version=version,
        system=default_system(),
        overlap=min(mode(np.bincount(table.item_of_row).tolist()), MAX_OVERLAP),
    )
    lock(round)
    if round.version != version:
        raise InputError(f"{round} uses {round.version or 'no schema'}, not {version}.")
    if not round.is_open:
        raise InputError(f"{round} is closed. Reopen it, or import into another round.")
    item_ids = _item_ids(round, table)
    missing = [name for name in table.items if name not in item_ids]
    if missing and not (skip_missing and item_ids):
        advice = ", or choose to skip them (--skip-missing)" if item_ids else ""
        raise InputError(
            f"{len(missing):,} of the table's files are not in the library: {listing(missing)}. "
            f"Import those photos first{advice}.",
            "unknown_photo",
        )
    absent = set(item_ids.values()) - set(round.tasks.values_list("item", flat=True))
    add_tasks(round, [photo for photo in Item.objects.photos() if photo.pk in absent])
    added, changed, unchanged = _store(round, table, item_ids, origin)
    recount(round, round.tasks.all())
    report = LabelImport(round, added, changed, unchanged, missing, table.notes)
    record(actor, "labels.import", f"Imported a tag table into {report}")
    return report


@transaction.atomic
def import_label_file(
    *, path: Path, round_name: str, schema: str | None, skip_missing: bool
) -> LabelImport:
    """For the command line. With no schema named, a round that exists keeps its own."""
    round = tagging_rounds().filter(name__iexact=round_name.strip()).first()
    if round and not schema:
        version = round.schema_version
    else:
        version = version_for_command(schema or "hairstyle")
    return import_labels(
        actor=None,
        table=read_tag_table(path, version.schema),
        round_name=round_name,
        version=version,
        skip_missing=skip_missing,
    )


def _item_ids(round: Round, table: TagTable) -> dict[str, int]:
    photos = photo_index()
    assets = dict(round.tasks.exclude(item__system=None).values_list("item__name", "item"))
    return {name: pk for name in table.items if (pk := assets.get(name) or photos.find(name))}


def _store(
    round: Round, table: TagTable, item_ids: dict[str, int], origin: str
) -> tuple[int, int, int]:
    people = annotators_named(table.annotators, origin)
    tasks = defaultdict(list)
    for task in round.tasks.filter(role=Task.Role.REGULAR):
        tasks[task.item_id].append(task)
    stored = {(row.task_id, row.person_id): row for row in round.assignments.all()}
    given: dict[tuple[int, int], tuple[str, dict[str, str]]] = {}
    for name, annotator, codes in table.rows():
        answers = round.schema.decode(codes)
        for task in tasks[item_ids.get(name, 0)]:
            part = {key: answers[key] for key in task.questions or answers if key in answers}
            other_name, other = given.setdefault((task.pk, people[annotator].pk), (name, part))
            if other != part:
                raise InputError(
                    f"{name} and {other_name} are one photo, which {annotator} tagged in two ways."
                )
    new: list[Assignment] = []
    changed: list[Assignment] = []
    now = timezone.now()
    for (task_id, person_id), (name, part) in given.items():
        row = stored.get((task_id, person_id))
        if not part or (row and part.items() <= row.answers.items()):
            continue
        if row and row.answers and row.origin != Assignment.Origin.IMPORTED:
            raise InputError(f"{row.person} has already tagged {name} differently on the site.")
        row = row or Assignment(round=round, task_id=task_id, person_id=person_id)
        (changed if row.pk else new).append(row)
        row.state, row.origin, row.submitted_at = State.DONE, Assignment.Origin.IMPORTED, now
        row.answers = row.answers | part
    Assignment.objects.bulk_create(new)
    Assignment.objects.bulk_update(
        changed, ["state", "origin", "submitted_at", "answers"], batch_size=200
    )
    return len(new), len(changed), len(given) - len(new) - len(changed)
