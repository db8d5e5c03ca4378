from collections import defaultdict
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.ui.pages import confirmation_page, page_of, start_page
from annotation_site.library.catalogues import Catalogues
from annotation_site.library.models import Item, System
from annotation_site.library.selectors import assets_in_order
from annotation_site.library.services import start_system_import
from annotation_site.predictors.served import Served, searched_catalogue
from annotation_site.systems import coverage, services
from annotation_site.systems.forms import PhotoSourceForm, SystemForm
from models.common.wording import listing


def systems(request: SignedInRequest) -> HttpResponse:
    listed, served, assets = list(System.objects.all()), Served(), defaultdict(list)
    catalogues, rows = Catalogues(listed), []
    present = Item.objects.present().filter(system__in=listed)
    for asset in present.select_related("system").order_by("name"):
        assets[asset.system].append(asset)
    for system in listed:
        searched, own = catalogues.searched(system, served.versions), assets[system]
        tagged, sample = int(searched.catalogue.tagged.sum()), own[:: max(1, len(own) // 6)][:6]
        rows.append((system, searched, len(own), tagged, sample))
    return render(request, "systems/systems.html", {"rows": rows})


def system(request: SignedInRequest, system_id: int) -> HttpResponse:
    if deleted := System.all.filter(pk=system_id, is_deleted=True).first():
        return render(request, "systems/deleted_system.html", {"system": deleted})
    system = get_object_or_404(System, pk=system_id)
    searched, queued = searched_catalogue(system), coverage.queued_assets(system)
    version, catalogue = searched.version, searched.catalogue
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
        "searched": searched,
        "page": page_of(request, sorted(assets, key=lambda row: row[1] is not None), 96),
        "tagged": len(assets) - len(waiting),
        "unqueued": waiting.count(None),
        "queues": set(filter(None, waiting)),
        "form": form,
        "source": source,
        "coverage": source and coverage.compare(system, source),
    }
    return render(request, "systems/system.html", context)


@require_POST
def queue_assets(request: SignedInRequest, system_id: int) -> HttpResponse:
    system = get_object_or_404(System, pk=system_id)
    return redirect(services.queue_untagged(actor=request.user, system=system))


def add_system(request: SignedInRequest) -> HttpResponse:
    name = request.GET.get("name", "")
    known = System.objects.filter(name=name.replace("\0", "")).first()
    initial = {
        "name": name,
        "version": searched_catalogue(known).version if known else Served().versions[0],
    }
    intro = "A new system needs tags for its assets, and no retraining."
    start, title = partial(start_system_import, dry_run=True), "Add a rendering system"
    return start_page(request, SystemForm, start, title, "Check", intro, initial=initial)


def delete_system(request: SignedInRequest, system_id: int) -> HttpResponse:
    system = get_object_or_404(System, pk=system_id)
    return confirmation_page(
        request,
        lambda: services.delete_system(actor=request.user, system=system),
        title=f"Delete {system}?",
        intro="Its pictures and prompts go for good, and a client that asks for it is told that "
        f"there is no such system. {_what_stays(system)}",
        submit="Delete",
        done=f"{system} is deleted.",
        then="systems",
    )


def delete_asset(request: SignedInRequest, system_id: int, asset_id: int) -> HttpResponse:
    system = get_object_or_404(System, pk=system_id)
    asset = get_object_or_404(system.assets.present(), pk=asset_id)
    return confirmation_page(
        request,
        lambda: services.delete_asset(actor=request.user, asset=asset),
        title=f"Delete {asset} from {system}?",
        item=asset,
        intro="Its picture and prompt go for good, and the model server no longer offers it. "
        + _what_stays(system),
        submit="Delete",
        done=f"{asset} is deleted from {system}.",
        then=system.get_absolute_url(),
    )


def _what_stays(system: System) -> str:
    if not (rounds := list(services.rounds_using(system))):
        return f"No round or study has used {system}."
    return (
        f"The answers and results of {listing(map(str, rounds))} stay, and nobody is asked any "
        "more about a deleted picture."
    )
