from collections import defaultdict
from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation_site.accounts.access import SignedInRequest
from annotation_site.library.forms import PhotosForm, SystemForm
from annotation_site.library.models import Item, System
from annotation_site.library.photo_import import start_photo_import
from annotation_site.library.selectors import catalogues_of, photos_named
from annotation_site.library.services import start_system_import
from annotation_site.publishing import served_version
from annotation_site.ui.pages import bound, form_page, page_of, search_query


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
    catalogues, assets = (
        catalogues_of(list(System.objects.all()), served_version()),
        defaultdict(list),
    )
    for asset in Item.objects.exclude(system=None).select_related("system").order_by("name"):
        assets[asset.system].append(asset)
    rows = [
        (system, len(own), int(catalogue.tagged.sum()), own[:: max(1, len(own) // 6)][:6])
        for system, catalogue in catalogues.items()
        for own in [assets[system]]
    ]
    return render(request, "library/systems.html", {"rows": rows})


def add_system(request: SignedInRequest) -> HttpResponse:
    def start(**fields: Any) -> HttpResponse:
        return redirect(start_system_import(actor=request.user, dry_run=True, **fields))

    initial = {"name": request.GET.get("name"), "version": served_version()}
    intro = "A new system needs tags for its assets, and no retraining."
    form = bound(SystemForm, request, initial=initial)
    return form_page(
        request, form, start, title="Add a rendering system", intro=intro, submit="Check"
    )
