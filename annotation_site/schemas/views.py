from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.ui.pages import bind_form, confirmation_page, form_page, json_object
from annotation_site.schemas import services
from annotation_site.schemas.forms import SchemaFileForm
from annotation_site.schemas.models import SchemaVersion
from annotation_site.schemas.selectors import latest_version, picture_url
from models.tags.schema.lineage import data_with_lineage, lineage_by_name


def schemas(request: SignedInRequest) -> HttpResponse:
    return render(request, "schemas/schemas.html", {"versions": SchemaVersion.objects.all()})


def schema(request: SignedInRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(SchemaVersion, pk=version_id)
    context = {
        "version": version,
        "is_latest": version == latest_version(version.name),
        "versions": SchemaVersion.objects.filter(name=version.name).reverse(),
        "changes": version.changes,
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
    base, lineage = latest.previous, latest.lineage
    if latest.is_frozen:
        base, lineage = latest, lineage_by_name(latest.schema, latest.schema)
    data = data_with_lineage(latest.schema, lineage)
    return _editor(request, data, base, services.edit_stamp(latest))


@require_POST
def save_schema(request: SignedInRequest) -> HttpResponse:
    sent = json_object(request.body)
    version = services.save_edit(
        actor=request.user, data=sent.get("schema"), started_from=str(sent.get("stamp", ""))
    )
    return JsonResponse({"url": version.get_absolute_url()})


def import_schema(request: SignedInRequest) -> HttpResponse:
    def save(file: UploadedFile) -> HttpResponse:
        version, notes = services.import_schema(actor=request.user, file=file)
        for note in notes:
            messages.warning(request, note)
        return redirect(version)

    form = bind_form(SchemaFileForm, request)
    return form_page(request, form, save, title="Import a schema", submit="Import")


def discard_draft(request: SignedInRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(SchemaVersion, pk=version_id)
    if version.previous:
        intro = f"Its changes go for good. {version.previous} stays as it is."
    else:
        intro = f"It is the only version of {version.name}, so the whole schema goes for good."
    return confirmation_page(
        request,
        lambda: services.discard_draft(actor=request.user, version=version),
        stored=lambda: {"draft": services.edit_stamp(version)},
        title=f"Discard the draft {version}?",
        intro=intro,
        submit="Discard draft",
        done="The draft is discarded.",
        then="schemas",
    )


def _editor(
    request: SignedInRequest, data: dict[str, Any], base: SchemaVersion | None, stamp: str
) -> HttpResponse:
    attributes = base.schema.attributes if base else ()
    old_options = {attribute.name: attribute.option_names for attribute in attributes}
    setup = {"schema": data, "oldOptions": old_options, "stamp": stamp}
    return render(request, "schemas/editor.html", {"setup": setup, "base": base})
