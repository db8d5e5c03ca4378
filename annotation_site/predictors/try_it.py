"""The page that matches one photo."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.model_server import model_server
from annotation_site.core.ui.pages import bound
from annotation_site.library.models import System
from annotation_site.predictors.example import example_portrait
from annotation_site.predictors.forms import TryItForm
from annotation_site.predictors.served import Served, title_of
from models.common.errors import InputError, ServerUnavailable
from models.renderers.registry import DEFAULT_SYSTEM
from models.vision.photos import MAX_PHOTO_BYTES, data_uri, encode_picture, open_photo

PREVIEW_SIDE = 480


@never_cache
def try_it(request: SignedInRequest) -> HttpResponse:
    form = bound(TryItForm, request)
    context: dict[str, Any] = {
        "systems": System.objects.all(),
        "chosen": request.POST.get("system", DEFAULT_SYSTEM),
        "served": Served(),
    }
    status = 200
    if form.is_valid():
        upload = form.cleaned_data["photo"]
        try:
            context["is_example"] = upload is None
            context |= _matched(
                upload.read(MAX_PHOTO_BYTES + 1) if upload else example_portrait(),
                context["chosen"],
            )
        except (InputError, ServerUnavailable) as error:
            context["problem"], status = str(error), 400 if isinstance(error, InputError) else 503
    return render(request, "predictors/try_it.html", context, status=status)


def _matched(photo: bytes, system: str) -> dict[str, Any]:
    """Predictors are named by the reply, which may come before or after a release."""
    with model_server() as client:
        entry = client.match(photo, system)
    answers = [
        (title_of(predictor), [(name, entry["tags"][name]) for name in attributes])
        for predictor, attributes in entry["predictors"].items()
    ]
    preview = data_uri(encode_picture(open_photo(photo, PREVIEW_SIDE)), "image/jpeg")
    return {"entry": entry, "preview": preview, "answers": answers}
