"""Rendering systems in the library, and the tags that their assets are searched by."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.jobs.models import Job
from annotation_site.jobs.services import Outcome, Progress, no_progress, progress_of, start_job
from annotation_site.jobs.uploads import save_uploads
from annotation_site.library import storage
from annotation_site.library.models import AssetTags, Item, System
from annotation_site.library.selectors import catalogue_of
from annotation_site.library.sources import as_folder
from annotation_site.publishing import publish
from annotation_site.schemas.models import SchemaVersion
from annotation_site.schemas.services import freeze
from models.common.errors import InputError
from models.common.wording import how_many, spelling_key
from models.renderers.registry import builtin_names, open_path
from models.renderers.system import RenderingSystem


@dataclass(frozen=True)
class SystemImport:
    system: System
    assets: int
    new: int
    untagged: int
    notes: tuple[str, ...]
    is_plan: bool

    def __str__(self) -> str:
        return (
            f"{self.system} {'will have' if self.is_plan else 'has'} "
            f"{how_many(self.assets, 'asset')}: {self.new:,} new, "
            f"{self.untagged:,} still to tag."
        )


@transaction.atomic
def install_builtin_systems() -> None:
    for name in builtin_names():
        shipped = storage.builtin_system(name)
        system, _ = System.objects.get_or_create(
            name__iexact=name,
            defaults={"name": name, "is_builtin": True, "credit": asdict(shipped.credit)},
        )
        if system.is_builtin:
            present = set(system.assets.values_list("name", flat=True))
            Item.objects.bulk_create(
                Item(system=system, name=asset.name)
                for asset in shipped.catalogue.assets
                if asset.name not in present
            )


@storage.storing()
def add_system(
    *,
    actor: Actor,
    name: str,
    path: Path,
    version: SchemaVersion,
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> SystemImport:
    """Add a system, or update it: known assets keep their tags unless the catalogue has others."""
    require_manager(actor)
    check_system_name(name)
    with as_folder(path) as folder:
        source = _opened(folder, path, version)
        assets = []
        for number, listed in enumerate(source.catalogue.assets):
            progress("Reading assets", number, len(source.catalogue.assets))
            preview = source.preview(listed.name)
            picture = storage.store(preview, ".png") if preview and not dry_run else ""
            assets.append(Item(name=listed.name, picture=picture, prompt=listed.prompt))
    tags = source.catalogue.tags_by_name()
    with transaction.atomic():
        credit = asdict(source.credit) | {"title": name}
        system, _ = System.objects.get_or_create(
            name__iexact=name, defaults={"name": name, "credit": credit}
        )
        known = {asset.name: asset for asset in system.assets.all()}
        for asset in assets:
            before = known.get(asset.name, asset)
            asset.pk, asset.system = before.pk, system
            asset.picture = asset.picture or before.picture
            asset.prompt = asset.prompt or before.prompt
            asset.save()
        set_asset_tags(actor=actor, system=system, version=version, tags=tags)
        tagged = catalogue_of(system, version).tagged
        new = sum(name not in known or bool(known[name].deleted_at) for name in tags)
        notes = tuple(_renamed(note, folder, path) for note in source.catalogue.notes)
        report = SystemImport(system, len(tagged), new, int((~tagged).sum()), notes, dry_run)
        record(actor, "system.import", f"Imported {path.name}. {report}")
        transaction.set_rollback(dry_run)
    return report


def _opened(folder: Path, path: Path, version: SchemaVersion) -> RenderingSystem:
    try:
        return open_path(folder, version.schema)
    except InputError as error:
        raise InputError(_renamed(error.message, folder, path), error.code) from None


def _renamed(message: str, folder: Path, path: Path) -> str:
    """Replace a zip's scratch folder in a message with the name of the zip."""
    if folder == path:
        return message
    return re.sub(
        rf"{re.escape(str(folder))}|^{re.escape(folder.name)}\b", lambda _: path.name, message
    )


def start_system_import(
    *, actor: Actor, name: str, art: list[UploadedFile], version: SchemaVersion, dry_run: bool
) -> Job:
    check_system_name(name)
    files = save_uploads(art)
    return start_job(
        "import_system",
        actor=actor,
        title=f"Import the rendering system {name}",
        upload_paths=[files],
        name=name,
        files=files,
        version_id=version.pk,
        dry_run=dry_run,
    )


def import_system_job(
    job: Job, name: str, files: str, version_id: int, dry_run: bool = False
) -> Outcome:
    if (version := SchemaVersion.objects.filter(pk=version_id).first()) is None:
        raise InputError("The draft schema that this import was to use has been discarded.")
    report = add_system(
        actor=job.actor,
        name=name,
        path=settings.HOME / files,
        version=version,
        dry_run=dry_run,
        progress=progress_of(job),
    )
    link = "" if dry_run else "system"
    return Outcome(str(report), link, "See the system", report.notes, link_id=report.system.pk)


def check_system_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,59}", name, re.ASCII):
        raise InputError("Name the system with up to 60 letters, digits, hyphens and underscores.")
    if name.casefold() in builtin_names():
        raise InputError(f"{name} is a built-in system. Choose another name.")
    # A client may spell a name with a hyphen or an underscore, and must go on getting that system.
    names = list(System.objects.values_list("name", flat=True))
    alike = [other for other in names if spelling_key(other) == spelling_key(name)]
    if alike and name.casefold() not in map(str.casefold, alike):
        raise InputError(f"{name} is too like the name of the system {alike[0]}. Choose another.")


def set_asset_tags(
    *, actor: Actor, system: System, version: SchemaVersion, tags: Mapping[str, Mapping[str, str]]
) -> None:
    """Overlay the stored tags with `tags`, by asset name, and publish. Call it in a transaction."""
    if not System.objects.filter(pk=system.pk).exists():
        raise InputError(f"The rendering system {system.name} has been deleted.")
    freeze(actor=actor, version=version)
    stored = AssetTags.objects.filter(asset__system=system, version=version)
    before = dict(stored.values_list("asset__name", "answers"))
    rows = (
        AssetTags(asset=asset, version=version, answers={**before.get(asset.name, {}), **answers})
        for asset in system.assets.present()
        if (answers := tags.get(asset.name))
    )
    AssetTags.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["asset", "version"], update_fields=["answers"]
    )
    transaction.on_commit(publish)
