"""Imports a file of annotations into a round, atomically. Importing it again adds nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict, Unpack

import numpy as np
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.accounts.models import Person
from annotation_site.accounts.services import find_people
from annotation_site.jobs.models import Job
from annotation_site.jobs.services import Outcome, start_job
from annotation_site.jobs.uploads import save_upload
from annotation_site.rounds.exchange.finding import find_items, missing_items, system_for
from annotation_site.rounds.exchange.imported_tasks import (
    add_missing_tasks,
    overlaps,
    without_own_aggregate,
)
from annotation_site.rounds.exchange.merging import Merge
from annotation_site.rounds.models import Assignment, Round
from annotation_site.rounds.selectors import tagging_rounds
from annotation_site.rounds.services.lifecycle import create_round
from annotation_site.rounds.services.slots import lock_round
from annotation_site.schemas.models import SchemaVersion
from annotation_site.schemas.services import version_for_command
from models.common.errors import InputError
from models.common.wording import how_many, suggest
from models.labels.files import read_labels
from models.labels.labels import DEFAULT_COLUMNS, Columns, Labels
from models.tags.schema.files import load_schema
from models.tags.table import TagTable

LABELLED_BY = {
    "": Person.Origin.IMPORTED,
    "people": Person.Origin.OUTSIDE,
    "models": Person.Origin.MODEL,
}


@dataclass(frozen=True)
class LabelImport:
    round: Round
    is_new_round: bool
    added: int
    changed: int
    unchanged: int
    missing: list[str]
    notes: tuple[str, ...]
    """Notes for the user, including the answers that do not fit the schema."""
    is_plan: bool = True

    def __str__(self) -> str:
        added = how_many(self.added, "annotation")
        counts = f"{added} added, {self.changed:,} changed"
        if self.is_plan:
            start = "Will start this round, add" if self.is_new_round else "Will add"
            counts = f"{start} {added} and change {self.changed:,}"
        skipped = "Will skip" if self.is_plan else "Skipped"
        missing = f" {skipped} {how_many(len(self.missing), 'file')} not in the library."
        summary = f"{self.round}: {counts}, {self.unchanged:,} already there."
        return summary + missing * bool(self.missing)


@transaction.atomic
def import_labels(
    *,
    actor: Actor,
    labels: Labels,
    round_name: str,
    version: SchemaVersion,
    skip_missing: bool = False,
    origin: str = Person.Origin.IMPORTED,
    dry_run: bool = False,
    announce: Callable[[LabelImport], None] = lambda _: None,
) -> LabelImport:
    """Import labels that are in the schema `version` into a round, which is made if it is new."""
    require_manager(actor)
    if not labels.subjects:
        raise InputError("The table has no rows.")
    known = Round.objects.filter(name__iexact=round_name.strip()).first()
    if known:
        lock_round(known)
        if known.version != version:
            raise InputError(f"{known} uses {known.version or 'no schema'}, not {version}.")
    system = known.system if known else system_for(labels)
    found = find_items(labels, system.name if system else "", known)
    missing = missing_items(labels, found, skip_missing)
    item_ids = np.array([found.ids.get(subject, 0) for subject in labels.subjects], np.int64)
    round = known or create_round(
        actor=actor, name=round_name, version=version, system=system, **overlaps(labels, item_ids)
    )
    labels = without_own_aggregate(labels, item_ids, round)
    added_items = add_missing_tasks(round, labels, item_ids)
    table = labels.table
    people = find_people(table.annotators, origin)
    merge = Merge(
        round, labels, found.ids, people, origin=Assignment.Origin.IMPORTED, mirrors=False
    )
    for item_id in found.unclear.keys() & item_ids[merge.differing].tolist():
        raise found.unclear[item_id]
    if not round.is_open and (added_items or merge.added or merge.changed):
        raise InputError(f"{round} is closed. Reopen it, or import into another round.")
    if merge.conflicts:
        raise InputError(merge.conflicts[0])
    notes = (
        *table.notes,
        *labels.problems,
        *found.notes,
        *_prefilled_note(labels),
        *removed_note(table, people),
    )
    plan = LabelImport(
        round, not known, merge.added, merge.changed, merge.unchanged, missing, notes
    )
    announce(plan)
    if dry_run:
        transaction.set_rollback(True)
        return plan
    merge.apply()
    report = replace(plan, is_plan=False)
    record(actor, "labels.import", f"Imported annotations into {report}")
    return report


def removed_note(table: TagTable, people: dict[str, Person]) -> list[str]:
    count = len(table.annotators) - len(people)
    return [f"Left out the answers of {count:,} who were removed from the project."] * bool(count)


def _prefilled_note(labels: Labels) -> list[str]:
    count = 0 if labels.is_own else int(labels.is_prefilled.sum())
    began = f"{how_many(count, 'annotation')} began from a prediction"
    return [f"{began}. The round's agreement leaves those out."] * bool(count)


def import_label_file(
    *,
    path: Path,
    round_name: str,
    schema: str | None,
    labelled_by: str = "",
    columns: Columns = DEFAULT_COLUMNS,
    skip_missing: bool = False,
    dry_run: bool = False,
    announce: Callable[[LabelImport], None] = lambda _: None,
) -> LabelImport:
    """Import a file for the command line. With no schema named, an existing round keeps its own."""
    if labelled_by not in LABELLED_BY:
        raise InputError(f"--labelled-by is wrong. {suggest(labelled_by, ['people', 'models'])}")
    round = tagging_rounds().filter(name__iexact=round_name.strip()).first()

    def find_version() -> SchemaVersion:
        if round and not schema:
            return round.schema_version
        return version_for_command(schema or "hairstyle")

    # A new schema is saved only along with the import, and the file is read outside any lock.
    with transaction.atomic():
        wanted = find_version().schema
        transaction.set_rollback(True)
    if schema and Path(schema).is_file() and (in_file := load_schema(schema)) == wanted:
        wanted = in_file  # Only the file knows what a config asks about, and what it left out.
    labels, origin = read_labels(path, wanted, columns), LABELLED_BY[labelled_by]
    with transaction.atomic():
        if (version := find_version()).schema != wanted:
            raise InputError(f"{version} has just been changed. Try again.")
        report = import_labels(
            actor=None,
            labels=labels,
            round_name=round_name,
            version=version,
            origin=origin,
            skip_missing=skip_missing,
            dry_run=dry_run,
            announce=announce,
        )
        transaction.set_rollback(report.is_plan)
    return report


class LabelOptions(TypedDict, total=False):
    """How to read an uploaded file. An import's job stores these as they are."""

    labelled_by: str
    skip_missing: bool
    dry_run: bool
    item_column: str
    annotator_column: str
    label_column: str


def start_label_import(
    *,
    actor: Actor,
    file: UploadedFile,
    name: str,
    version: SchemaVersion,
    **options: Unpack[LabelOptions],
) -> Job:
    saved = save_upload(file)
    return start_job(
        "import_labels",
        actor=actor,
        title=f"Import annotations into {name}",
        upload_paths=[saved],
        file=saved,
        round_name=name,
        version_id=version.pk,
        **options,
    )


def import_labels_job(
    job: Job, file: str, version_id: int, round_name: str, **options: Unpack[LabelOptions]
) -> Outcome:
    version = SchemaVersion.objects.filter(pk=version_id).first()
    if version is None:
        raise InputError("The schema was a draft, and has been discarded.")
    item, annotator = options.get("item_column", ""), options.get("annotator_column", "")
    columns = Columns(item, annotator, options.get("label_column", "").splitlines())
    report = import_labels(
        actor=job.actor,
        labels=read_labels(settings.HOME / file, version.schema, columns),
        version=version,
        round_name=round_name,
        origin=LABELLED_BY[options.get("labelled_by", "")],
        skip_missing=options.get("skip_missing", False),
        dry_run=options.get("dry_run", False),
    )
    problems = [*report.notes, *(f"{name}: not in the library" for name in report.missing)]
    link = "" if report.is_plan else "round"
    return Outcome(str(report), link, "Open the round", problems, report.round.pk if link else None)
