"""Starting rounds and changing their settings."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.accounts.models import Person
from annotation_site.library.models import Item, System
from annotation_site.library.selectors import default_system, sample_photos
from annotation_site.rounds import forms, services
from annotation_site.rounds.carry_over import continue_round
from annotation_site.rounds.labels import import_labels
from annotation_site.rounds.models import Member, Round
from annotation_site.rounds.results import Results
from annotation_site.schemas.models import SchemaVersion
from annotation_site.ui.pages import bound, form_page, uploaded_text
from models.tags.errors import InputError
from models.tags.sheets import MAX_SHEET_BYTES, parse_sheet
from models.tags.table import tag_table_from_sheet

People = Iterable[Person]


def new_round(request: SignedInRequest) -> HttpResponse:
    def start(what: str, count: int | None, people: People, **fields: Any) -> HttpResponse:
        if what == "photos":
            items = services.fresh_photos(count, fields["name"])
        else:
            items, fields["asset_overlap"] = _visible_assets(fields["system"]), fields["overlap"]
        team = services.team_of(people)
        return redirect(services.create_round(actor=request.user, items=items, team=team, **fields))

    form = bound(forms.TaggingRoundForm, request, initial=_initial(request))
    return form_page(request, form, start, title="New tagging round", submit="Start the round")


def new_design_round(request: SignedInRequest) -> HttpResponse:
    def start(
        count: int | None, people: People, asset_people: People, **fields: Any
    ) -> HttpResponse:
        items = services.fresh_photos(count, fields["name"]) + _visible_assets(fields["system"])
        team = services.team_of(people, asset_people)
        return redirect(services.create_round(actor=request.user, items=items, team=team, **fields))

    intro = (
        "Try a schema on a small sample. Some people tag the photos and others the assets; the "
        "report then shows what to change."
    )
    form = bound(forms.DesignRoundForm, request, initial=_initial(request))
    return form_page(
        request, form, start, title="New design round", intro=intro, submit="Start the round"
    )


def new_direct_round(request: SignedInRequest) -> HttpResponse:
    def start(
        same_photos_as: Round | None, count: int | None, people: People, **fields: Any
    ) -> HttpResponse:
        _visible_assets(fields["system"])
        if same_photos_as is None:
            photos = services.fresh_photos(count, fields["name"])
        elif not (photos := sample_photos(Results(same_photos_as).items, count, fields["name"])):
            raise InputError(f"{same_photos_as} has no photos.")
        round = services.create_round(
            actor=request.user,
            kind=Round.Kind.DIRECT,
            items=photos,
            team=services.team_of(people),
            **fields,
        )
        return redirect(round)

    intro = "The baseline to measure tags against: annotators pick the best asset from a grid."
    form = bound(forms.DirectRoundForm, request, initial=_initial(request))
    return form_page(
        request, form, start, title="New direct round", intro=intro, submit="Start the round"
    )


def next_round(request: SignedInRequest) -> HttpResponse:
    def start(**fields: Any) -> HttpResponse:
        return redirect(continue_round(actor=request.user, **fields))

    intro = (
        "Labels carry over where they can. A split or a new attribute queues only that question, "
        "on the items it touches. The old round closes, and goes on reading as it did."
    )
    form = bound(forms.NextRoundForm, request, initial=request.GET.dict())
    return form_page(
        request, form, start, title="Continue a round", intro=intro, submit="Start the round"
    )


def import_table(request: SignedInRequest) -> HttpResponse:
    def load(
        file: UploadedFile, name: str, version: SchemaVersion, skip_missing: bool
    ) -> HttpResponse:
        sheet = parse_sheet(uploaded_text(file, MAX_SHEET_BYTES), str(file.name), "file")
        table = tag_table_from_sheet(sheet, version.schema)
        report = import_labels(
            actor=request.user,
            table=table,
            round_name=name,
            version=version,
            skip_missing=skip_missing,
        )
        messages.success(request, str(report))
        for note in table.notes:
            messages.warning(request, note)
        return redirect(report.round)

    form = bound(forms.LabelsForm, request, initial=request.GET.dict())
    return form_page(request, form, load, title="Import a tag table", submit="Import")


def round_settings(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(Round, pk=round_id)

    def save(people: People, asset_people: People = (), **fields: Any) -> HttpResponse:
        team = services.team_of(people, asset_people)
        services.change_round(actor=request.user, round=round, team=team, **fields)
        messages.success(request, "Settings saved.")
        return redirect(round)

    members = round.members.values_list("person", flat=True)
    initial = {
        "people": list(members.exclude(takes=Member.Takes.ASSETS)),
        "asset_people": list(members.filter(takes=Member.Takes.ASSETS)),
    }
    form = bound(forms.SettingsForm, request, round=round, initial=initial)
    return form_page(request, form, save, "rounds/settings.html", round=round, submit="Save")


def add_photos(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(Round, pk=round_id, kind__in=[Round.Kind.TAGS, Round.Kind.DIRECT])

    def add(count: int | None) -> HttpResponse:
        added = services.add_photos(actor=request.user, round=round, count=count)
        messages.success(request, f"Added {added:,} photos.")
        return redirect(round)

    form = bound(forms.AddPhotosForm, request)
    return form_page(request, form, add, title=f"Add photos to {round}", submit="Add")


@require_POST
def open_or_close(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(Round, pk=round_id)
    services.set_open(actor=request.user, round=round, is_open=request.POST.get("open") == "yes")
    return redirect(round)


def _initial(request: SignedInRequest) -> dict[str, Any]:
    return {"system": default_system(), **request.GET.dict()}


def _visible_assets(system: System) -> list[Item]:
    assets = [asset for asset in system.assets.all() if asset.can_be_seen]
    if not assets:
        raise InputError(f"The assets of {system} have no pictures or prompts to look at.")
    return assets
