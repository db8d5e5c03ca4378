"""A rendering system's page. It lives here because what is left to do is measured by rounds."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.ui.pages import page_of
from annotation_site.library.models import System
from annotation_site.library.selectors import assets_in_order
from annotation_site.publishing import standing_of
from annotation_site.rounds.analysis import coverage
from annotation_site.rounds.selectors import tagging_rounds


class PhotoSourceForm(forms.Form):
    round = forms.ModelChoiceField(
        tagging_rounds()
        .filter(assignments__state="done", assignments__task__item__system=None)
        .distinct(),
        label="Photos of",
        empty_label=None,
    )


def system(request: SignedInRequest, system_id: int) -> HttpResponse:
    if deleted := System.all.filter(pk=system_id, is_deleted=True).first():
        return render(request, "library/deleted_system.html", {"system": deleted})
    system = get_object_or_404(System, pk=system_id)
    standing, queued = standing_of(system), coverage.queued_assets(system)
    version, catalogue = standing.version, standing.catalogue
    assets = [
        (asset, version.schema.decode(codes) if tagged else None, queued.get(asset.pk))
        for asset, codes, tagged in zip(
            assets_in_order(system, catalogue), catalogue.codes, catalogue.tagged, strict=True
        )
    ]
    waiting = [round for _, tags, round in assets if tags is None]
    form = PhotoSourceForm(request.GET if "round" in request.GET else None, label_suffix="")
    rounds = form.fields["round"].queryset  # type: ignore[attr-defined]
    source = form.cleaned_data["round"] if form.is_valid() else rounds.first()
    context = {
        "system": system,
        "version": version,
        "standing": standing,
        "page": page_of(request, sorted(assets, key=lambda row: row[1] is not None), 96),
        "tagged": len(assets) - len(waiting),
        "unqueued": waiting.count(None),
        "queues": set(filter(None, waiting)),
        "form": form,
        "source": source,
        "coverage": source and coverage.compare(system, source),
    }
    return render(request, "rounds/system.html", context)


@require_POST
def queue_assets(request: SignedInRequest, system_id: int) -> HttpResponse:
    system = get_object_or_404(System, pk=system_id)
    version = standing_of(system).version
    return redirect(coverage.queue_untagged(actor=request.user, system=system, version=version))
