"""A round's photos and tags as a dataset folder."""

from collections import Counter
from pathlib import Path, PurePosixPath

import numpy as np
from django.conf import settings
from django.urls import reverse

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.accounts.models import Person
from annotation_site.jobs.models import Job
from annotation_site.jobs.services import Outcome, Progress, no_progress, progress_of
from annotation_site.library import storage
from annotation_site.rounds.models import Round
from annotation_site.rounds.results import Results
from annotation_site.rounds.selectors import counted
from models.tags.aggregation import aggregate
from models.tags.dataset import Dataset, DatasetPhoto, open_dataset, split_sizes, write_dataset
from models.tags.errors import InputError
from models.tags.schema import UNANSWERED
from models.tags.splits import DEFAULT_SEED, TEST, split_of
from models.tags.table import TagTable


def export_round(
    *,
    actor: Actor,
    round: Round,
    folder: Path,
    seed: int = DEFAULT_SEED,
    progress: Progress = no_progress,
) -> Dataset:
    require_manager(actor)
    results = Results(round)
    splits = {item.name: split_of(item.sha256, seed) for item in results.items}
    # A predictor must never be tested against its own suggestions.
    usable = [
        row for row in results.annotations if not (row.is_prefilled and splits[row.item] == TEST)
    ]
    table = results.table_of(usable)
    tags = aggregate(table, round.aggregation, results.verdicts).codes
    rows = np.flatnonzero((tags != UNANSWERED).any(axis=1))
    if not len(rows):
        raise InputError(f"{round} has no tagged photo yet.", "empty_round")
    items = [results.items[row] for row in rows]
    photos = {
        item.name: DatasetPhoto(
            f"{splits[item.name]}/{PurePosixPath(item.original).name}",
            item.name,
            item.sha256,
            splits[item.name],
            item.groups,
        )
        for item in items
    }
    votes = TagTable.from_rows(
        round.schema,
        ((photos[name].file, who, codes) for name, who, codes in table.rows() if name in photos),
        [photo.file for photo in photos.values()],
    )
    people = Person.objects.filter(pk__in=counted(round).values("person"))
    prefilled = {row.item for row in usable if row.is_prefilled}
    sources = {
        "round": round.name,
        "schema_version": round.schema_version.number,
        "aggregation": round.aggregation,
        "seed": seed,
        "annotators": dict(Counter(people.values_list("origin", flat=True))),
        "prefilled": [item.sha256 for item in items if item.name in prefilled],
    }
    dataset = Dataset(folder, tuple(photos.values()), tags[rows], votes, sources)
    originals = {item.sha256: (number, item.original) for number, item in enumerate(items)}

    def read(photo: DatasetPhoto) -> bytes:
        number, key = originals[photo.sha256]
        progress("Exporting photos", number, len(items))
        return storage.read(key)

    write_dataset(dataset, read)
    record(actor, "round.export", f"Exported {round}: {describe(dataset)}")
    return dataset


def describe(dataset: Dataset) -> str:
    sizes = ", ".join(f"{count:,} {split}" for split, count in split_sizes(dataset.photos).items())
    return f"{len(dataset.photos):,} photos ({sizes})"


def dataset_folder(job_id: int) -> Path:
    return Path(settings.HOME, "datasets", f"dataset-{job_id}")


def dataset_for_job(job: Job, round: Round) -> Dataset:
    """A job that starts again keeps the dataset that it began with."""
    folder = dataset_folder(job.pk)
    if folder.exists():
        return open_dataset(folder)
    return export_round(actor=job.actor, round=round, folder=folder, progress=progress_of(job))


def export_in_background(job: Job, round_id: int) -> Outcome:
    dataset = dataset_for_job(job, Round.objects.get(pk=round_id))
    summary = f"Exported {describe(dataset)} to {dataset.folder}"
    return Outcome(summary, reverse("download-dataset", args=[job.pk]), "Download as a zip")
