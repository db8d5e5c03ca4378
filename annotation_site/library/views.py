from functools import partial

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.ui.pages import page_of, search_query, start_page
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
    intro = "You will see what the import would do first. No photo is added twice."
    start = partial(start_photo_import, dry_run=True)
    return start_page(request, PhotosForm, start, "Import photos", "Check", intro)
