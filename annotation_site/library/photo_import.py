"""Bringing a folder or zip of photos into the library. Doing it twice adds nothing."""

from dataclasses import dataclass, field
from pathlib import Path

from django.db import transaction
from django.urls import reverse

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.jobs.models import Job
from annotation_site.jobs.services import Outcome, Progress, no_progress, progress_of
from annotation_site.library import storage
from annotation_site.library.models import Item, PhotoName
from annotation_site.library.sources import SourceFile, drop_uploads, open_files
from models.tags.errors import InputError
from models.tags.fairface import GROUPS, Groups, groups_from_sheet, is_label_file, read_groups
from models.tags.files import decode_text
from models.tags.names import NameIndex
from models.tags.sheets import MAX_SHEET_BYTES, parse_sheet
from models.tags.splits import content_hash

_FAIRFACE_FOLDERS = ("train", "val")


@dataclass
class PhotoImport:
    added: int = 0
    already_there: int = 0
    with_groups: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"Added {self.added:,} photos; {self.already_there:,} were already there; "
            f"{len(self.problems):,} could not be read. "
            f"{self.with_groups:,} have FairFace's groups."
        )


@dataclass
class _Found:
    photo: Item
    names: list[str] = field(default_factory=list)
    groups: Groups | None = None


def import_photos(
    *, actor: Actor, path: Path, metadata: Path | None = None, progress: Progress = no_progress
) -> PhotoImport:
    require_manager(actor)
    report = PhotoImport()
    stored = set(Item.objects.photos().values_list("sha256", flat=True))
    found: dict[str, _Found] = {}
    with open_files(path) as files:
        pictures = [file for file in files if file.is_picture]
        if not pictures:
            raise InputError(f"{path.name} holds no JPEG, PNG, WebP or HEIC file.", "no_photos")
        rows = NameIndex((read_groups(metadata) if metadata else _own_groups(files)).items())
        source = path.resolve().name if path.is_dir() else path.stem
        names = [_names_of(file, source) for file in pictures]
        groups = [rows.find(own[0]) for own in names]
        if metadata and not any(groups):
            raise InputError(f"No row of {metadata.name} names a photo such as {names[0][0]}.")
        for number, file in enumerate(pictures):
            progress("Reading photos", number, len(pictures))
            try:
                data = file.read()
                sha256 = content_hash(data)
                if sha256 not in found:
                    photo = Item(sha256=sha256)
                    if sha256 not in stored:
                        photo.picture = storage.store_for_showing(data)
                        photo.original = storage.store(data, file.suffix)
                    found[sha256] = _Found(photo)
            except InputError as error:
                report.problems.append(f"{file.name}: {error}")
                continue
            found[sha256].names += names[number]
            found[sha256].groups = found[sha256].groups or groups[number]
    if not found:
        raise InputError(
            f"No photo in {path.name} could be read. {report.problems[0]}", "no_photos"
        )
    with transaction.atomic():
        report.added = _save(found)
        report.already_there = len(pictures) - len(report.problems) - report.added
        report.with_groups = sum(bool(entry.groups) for entry in found.values())
        record(actor, "photos.import", f"Imported {path.name}. {report}")
    return report


def import_uploaded_photos(job: Job, photos: str, metadata: str) -> Outcome:
    report = import_photos(
        actor=job.actor,
        path=Path(photos),
        metadata=Path(metadata) if metadata else None,
        progress=progress_of(job),
    )
    drop_uploads(photos, metadata)
    return Outcome(str(report), reverse("photos"), "See the photos", report.problems)


def _own_groups(files: list[SourceFile]) -> dict[str, Groups]:
    groups: dict[str, Groups] = {}
    for file in files:
        if is_label_file(file.name):
            text = decode_text(file.read(), file.name, MAX_SHEET_BYTES)
            groups |= groups_from_sheet(parse_sheet(text, file.name, "file"))
    return groups


def _names_of(file: SourceFile, source: str) -> list[str]:
    """Shortest first. FairFace has a 1.jpg in each of its folders, so there the folder stays."""
    in_full = f"{source}/{file.name}"
    if "/" not in file.name and source.casefold() in _FAIRFACE_FOLDERS:
        return [in_full]
    return [file.name, in_full]


def _save(found: dict[str, _Found]) -> int:
    existing = {photo.sha256: photo for photo in Item.objects.photos()}
    taken = {photo.name for photo in existing.values()}
    new: list[Item] = []
    regrouped: list[Item] = []
    for sha256, entry in found.items():
        photo = entry.photo = existing.get(sha256, entry.photo)
        if photo.pk is None:
            entry.names.append(f"{sha256[:12]}/{entry.names[0]}")
            photo.name = next(name for name in entry.names if name not in taken)
            taken.add(photo.name)
            entry.names[-1] = photo.name
            new.append(photo)
        given = {group: value for group, value in (entry.groups or {}).items() if value}
        if photo.pk and not given.items() <= photo.groups.items():
            regrouped.append(photo)
        for group, value in given.items():
            setattr(photo, group, value)
    Item.objects.bulk_create(new)
    Item.objects.bulk_update(regrouped, GROUPS, batch_size=500)
    PhotoName.objects.bulk_create(
        (
            PhotoName(photo=entry.photo, name=name)
            for entry in found.values()
            for name in entry.names
        ),
        ignore_conflicts=True,
    )
    return len(new)
