from collections import defaultdict
from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.ui.pages import (
    bound,
    confirmation_page,
    form_page,
    page_of,
    search_query,
    warn_of,
)
from annotation_site.library import deletion
from annotation_site.library.catalogues import Catalogues
from annotation_site.library.forms import PhotosForm, SystemForm
from annotation_site.library.models import Item, System
from annotation_site.library.photo_import import start_photo_import
from annotation_site.library.selectors import photos_named
from annotation_site.library.services import start_system_import
from annotation_site.predictors.served import Served
from annotation_site.publishing import served_version, standing_of
from models.common.wording import listing


def photos(request: SignedInRequest) -> HttpResponse:
    grouped = Item.objects.photos().exclude(race="").order_by()
    races, query = grouped.values_list("race").annotate(Count("id")), search_query(request)
    newest_first = page_of(request, photos_named(query).reverse())
    context = {"page": newest_first, "q": query, "races": sorted(races)}
    return render(request, "library/photos.html", context)


def import_photos(request: SignedInRequest) -> HttpResponse:
    def start(**fields: Any) -> HttpResponse:
        return redirect(start_photo_import(actor=request.user, dry_run=True, **fields))

    intro = "You will see what the import would do first. No photo is added twice."
    form = bound(PhotosForm, request)
    return form_page(request, form, start, title="Import photos", intro=intro, submit="Check")


def systems(request: SignedInRequest) -> HttpResponse:
    listed, served, assets = list(System.objects.all()), Served(), defaultdict(list)
    catalogues, rows = Catalogues(listed), []
    present = Item.objects.present().filter(system__in=listed)
    for asset in present.select_related("system").order_by("name"):
        assets[asset.system].append(asset)
    for system in listed:
        standing, own = catalogues.standing(system, served.versions), assets[system]
        tagged, sample = int(standing.catalogue.tagged.sum()), own[:: max(1, len(own) // 6)][:6]
        rows.append((system, standing, len(own), tagged, sample))
    return render(request, "library/systems.html", {"rows": rows})


def add_system(request: SignedInRequest) -> HttpResponse:
    def start(**fields: Any) -> HttpResponse:
        return redirect(start_system_import(actor=request.user, dry_run=True, **fields))

    name = request.GET.get("name", "")
    known = System.objects.filter(name=name.replace("\0", "")).first()
    initial = {"name": name, "version": standing_of(known).version if known else served_version()}
    intro = "A new system needs tags for its assets, and no retraining."
    form = bound(SystemForm, request, initial=initial)
    return form_page(
        request, form, start, title="Add a rendering system", intro=intro, submit="Check"
    )


def delete_system(request: SignedInRequest, system_id: int) -> HttpResponse:
    system = get_object_or_404(System, pk=system_id)
    return confirmation_page(
        request,
        lambda: warn_of(request, deletion.delete_system(actor=request.user, system=system)),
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
        lambda: warn_of(request, deletion.delete_asset(actor=request.user, asset=asset)),
        title=f"Delete {asset} from {system}?",
        item=asset,
        intro="Its picture and prompt go for good, and the model server no longer offers it. "
        + _what_stays(system),
        submit="Delete",
        done=f"{asset} is deleted from {system}.",
        then=system.get_absolute_url(),
    )


def _what_stays(system: System) -> str:
    if not (rounds := list(deletion.rounds_using(system))):
        return f"No round or study has used {system}."
    return (
        f"The answers and results of {listing(map(str, rounds))} stay, and nobody is asked any "
        "more about a deleted picture."
    )
