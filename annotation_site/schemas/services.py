import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.core.database.locks import transaction_lock
from annotation_site.schemas.models import SchemaVersion
from annotation_site.schemas.selectors import latest_version
from models.common.errors import InputError
from models.common.files import decode_text
from models.common.wording import suggest
from models.tags.schema.changes import changes
from models.tags.schema.files import (
    MAX_SCHEMA_BYTES,
    builtin_schema_names,
    load_schema,
    parse_schema_file,
    schema_from_data,
    schema_to_data,
)
from models.tags.schema.lineage import read_lineage
from models.tags.schema.rebasing import rebased

SCHEMAS = "schemas"


class NothingToSave(InputError):
    def __init__(self, version: SchemaVersion) -> None:
        super().__init__(f"This is the same as {version}: nothing to save.")
        self.version = version


def install_builtin_schemas() -> None:
    # Each comes after the one that it extends, so that a new schema moves no other's id.
    for schema in sorted(map(load_schema, builtin_schema_names()), key=lambda one: len(one.names)):
        if latest_version(schema.name) is None:
            data = schema_to_data(schema)
            SchemaVersion.objects.create(name=schema.name, number=1, data=data, is_frozen=True)


@transaction.atomic
def save_schema(*, actor: Actor, data: Any) -> SchemaVersion:
    """Make `data` the newest version of the schema it names: a draft, until it is used.

    Its `was` keys refer to the version numbered `based_on`, or else to the last frozen one.
    """
    require_manager(actor)
    transaction_lock(SCHEMAS)
    schema = schema_from_data(data)
    version = latest_version(schema.name) or SchemaVersion(name=schema.name, number=1)
    if version.is_frozen:
        version = SchemaVersion(name=version.name, number=version.number + 1, previous=version)
    schema = replace(schema, name=version.name)
    if version.previous:
        lineage = read_lineage(version.previous.schema, schema, _up_to(version.previous, data))
        if not changes(version.previous.schema, schema, lineage):
            raise NothingToSave(version.previous)
        version.descents = {name: asdict(descent) for name, descent in lineage.items()}
    version.data, version.saved_at = schema_to_data(schema), timezone.now()
    version.save()
    record(actor, "schema.save", f"Saved the draft {version}")
    return version


@transaction.atomic
def save_edit(*, actor: Actor, data: Any, started_from: str) -> SchemaVersion:
    """Save as `save_schema` does, unless that would overwrite something the editor has not seen."""
    transaction_lock(SCHEMAS)
    latest = latest_version(schema_from_data(data).name)
    if latest and started_from != edit_stamp(latest):
        raise InputError(
            f"{latest} was saved or first used since this editor opened. Open it in another tab "
            "and make your changes there."
            if started_from
            else f"There is already a schema called {latest.name}."
        )
    # The editor has seen every version, so none of its `was` keys is out of date.
    return save_schema(actor=actor, data={**data, "based_on": latest.number if latest else 0})


def import_schema(*, actor: Actor, file: UploadedFile) -> tuple[SchemaVersion, list[str]]:
    """Import YAML or a labelling config. Return the draft, or the same last version, and notes."""
    text = decode_text(file.read(MAX_SCHEMA_BYTES + 1), file.name or "The file", MAX_SCHEMA_BYTES)
    data, notes = parse_schema_file(text, Path(str(file.name)).stem)
    try:
        return save_schema(actor=actor, data=data), notes
    except NothingToSave as same:
        return same.version, [*notes, same.message]


def _up_to(last: SchemaVersion, data: Any) -> Any:
    """Rebase a file's data onto `last`, since it may have been written for an earlier version."""
    based_on = str(data.get("based_on", 1))
    if not re.fullmatch("[0-9]{1,9}", based_on):
        raise InputError("'based_on' must be the number of a version.")
    since = [version.lineage for version in last.history[max(1, int(based_on)) :]]
    return rebased(data, since, last.schema)


def edit_stamp(version: SchemaVersion) -> str:
    return f"{version.pk} {version.is_frozen} {version.saved_at.isoformat()}"


@transaction.atomic
def discard_draft(*, actor: Actor, version: SchemaVersion) -> None:
    require_manager(actor)
    deleted, _ = SchemaVersion.objects.filter(pk=version.pk, is_frozen=False).delete()
    if not deleted:
        raise InputError(f"{version} is in use, so it stays.")
    record(actor, "schema.discard", f"Discarded the draft {version}")


def freeze(*, actor: Actor, version: SchemaVersion) -> None:
    """Freeze a version. Call this in the transaction that first stores anything under it."""
    transaction_lock(SCHEMAS)
    if not SchemaVersion.objects.filter(pk=version.pk, saved_at=version.saved_at).exists():
        raise InputError(f"{version} has just been changed. Try again.")
    if SchemaVersion.objects.filter(pk=version.pk, is_frozen=False).update(is_frozen=True):
        record(actor, "schema.freeze", f"Froze {version} on its first use")
    version.is_frozen = True


def version_for_command(name_or_path: str) -> SchemaVersion:
    """Find what `--schema` names: a built-in schema, the site's `NAME` or `NAME v2`, or a file."""
    wanted = name_or_path.casefold()
    wanted += " v1" if wanted in builtin_schema_names() else ""
    versions = list(SchemaVersion.objects.all())
    for version in versions:
        if wanted in (str(version).casefold(), version.name.casefold()):
            return version
    if not Path(name_or_path).is_file():
        hint = suggest(name_or_path, map(str, versions))
        raise InputError(f"There is no schema or file '{name_or_path}'. {hint}", "unknown_schema")
    schema = load_schema(name_or_path)
    for version in versions:
        if version.schema == schema:
            return version
    if latest_version(schema.name):
        raise InputError(
            f"The project has a different schema called {schema.name}. Rename this one, or import "
            "it on the Schemas page as a new version."
        )
    return save_schema(actor=None, data=schema_to_data(schema))
