from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.schemas import services
from annotation_site.schemas.models import SchemaVersion
from annotation_site.schemas.selectors import latest_version, picture_url
from annotation_site.ui.pages import bound, download, form_page, json_object, uploaded_text
from models.tags.changes import changes
from models.tags.lineage import data_with_lineage, lineage_by_name
from models.tags.schema_format import MAX_SCHEMA_BYTES, format_yaml, parse_yaml


class ImportForm(forms.Form):
    file = forms.FileField(
        label="YAML file",
        help_text="Under the name of an existing schema, it becomes that schema’s next version, "
        "in place of any draft.",
    )


def schemas(request: SignedInRequest) -> HttpResponse:
    return render(request, "schemas/schemas.html", {"versions": SchemaVersion.objects.all()})


def schema(request: SignedInRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(SchemaVersion, pk=version_id)
    previous = version.previous
    context = {
        "version": version,
        "is_latest": version == latest_version(version.name),
        "versions": SchemaVersion.objects.filter(name=version.name).reverse(),
        "changes": previous and changes(previous.schema, version.schema, version.lineage),
        "attributes": [
            (attribute, [(option, picture_url(option)) for option in attribute.options])
            for attribute in version.schema.attributes
        ],
    }
    return render(request, "schemas/schema.html", context)


def new_schema(request: SignedInRequest) -> HttpResponse:
    return _editor(request, {"name": "", "attributes": []}, base=None, stamp="")


def edit_schema(request: SignedInRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(SchemaVersion, pk=version_id)
    latest = latest_version(version.name) or version
    if latest.is_frozen:
        base, lineage = latest, lineage_by_name(latest.schema, latest.schema)
        return _editor(
            request, data_with_lineage(latest.schema, lineage), base, services.edit_stamp(latest)
        )
    data = data_with_lineage(latest.schema, latest.lineage)
    return _editor(request, data, latest.previous, services.edit_stamp(latest))


@require_POST
def save_schema(request: SignedInRequest) -> HttpResponse:
    sent = json_object(request.body)
    version = services.save_edit(
        actor=request.user, data=sent.get("schema"), started_from=str(sent.get("stamp", ""))
    )
    return JsonResponse({"url": version.get_absolute_url()})


def import_schema(request: SignedInRequest) -> HttpResponse:
    def save(file: UploadedFile) -> HttpResponse:
        data = parse_yaml(uploaded_text(file, MAX_SCHEMA_BYTES))
        return redirect(services.save_schema(actor=request.user, data=data))

    form = bound(ImportForm, request)
    return form_page(request, form, save, title="Import a schema", submit="Import")


def export_schema(request: SignedInRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(SchemaVersion, pk=version_id)
    # A draft may be edited elsewhere and imported again, so it keeps what it descends from.
    is_revision = version.previous and not version.is_frozen
    data = data_with_lineage(version.schema, version.lineage) if is_revision else version.data
    name = f"{version.name}-v{version.number}.yaml"
    return download(format_yaml(data).encode(), name, "application/yaml")


@require_POST
def discard_draft(request: SignedInRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(SchemaVersion, pk=version_id)
    services.discard_draft(actor=request.user, version=version)
    return redirect("schemas")


def _editor(
    request: SignedInRequest, data: dict[str, Any], base: SchemaVersion | None, stamp: str
) -> HttpResponse:
    attributes = base.schema.attributes if base else ()
    old_options = {attribute.name: attribute.option_names for attribute in attributes}
    setup = {"schema": data, "oldOptions": old_options, "stamp": stamp}
    return render(request, "schemas/editor.html", {"setup": setup, "base": base})
