from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.ui.pages import (
    bound,
    form_page,
    page_of,
    search_query,
)
from annotation_site.library.forms import PhotosForm
from annotation_site.library.models import Item
from annotation_site.library.photo_import import start_photo_import
from annotation_site.library.selectors import photos_named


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
