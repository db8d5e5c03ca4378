from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.library.models import System
from annotation_site.predictors import services
from annotation_site.predictors.charts import loss_chart
from annotation_site.predictors.example import example_portrait
from annotation_site.predictors.forms import PrefillForm, TrainingForm, TryItForm
from annotation_site.predictors.models import Release, TrainingRun, released_run
from annotation_site.predictors.prefill import start_prefill
from annotation_site.predictors.selectors import model_server
from annotation_site.rounds.selectors import tagging_rounds
from annotation_site.ui.pages import bound, form_page, page_of
from models.photos import MAX_PHOTO_BYTES, data_uri, encode_picture, open_photo
from models.renderers.registry import DEFAULT_SYSTEM
from models.tags import bucket
from models.tags.errors import InputError, ServerUnavailable

PREVIEW_SIDE = 480


def predictors(request: SignedInRequest) -> HttpResponse:
    runs = TrainingRun.objects.select_related("round", "version", "system", "job")
    releases = list(Release.objects.select_related("run")[:2])
    context = {
        "page": page_of(request, runs),
        "release": releases[0] if releases else None,
        "fallback": str(releases[1]) if len(releases) > 1 else "the starter predictor",
    }
    return render(request, "predictors/predictors.html", context)


def train(request: SignedInRequest) -> HttpResponse:
    def start(**fields: Any) -> HttpResponse:
        return redirect(services.start_training(actor=request.user, **fields))

    intro = (
        "The round is exported as it is now. A tenth of its photos is kept out for scoring. "
        "Nothing is served until you release it."
    )
    form = bound(TrainingForm, request, initial=request.GET.dict())
    return form_page(request, form, start, title="Train a predictor", intro=intro, submit="Train")


def run(request: SignedInRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(TrainingRun, pk=run_id)
    scored = run.evaluation.get("attributes", {})
    context = {
        "run": run,
        "job": run.job,
        "is_served": run == released_run(),
        # In the schema's order, which PostgreSQL's JSON does not keep.
        "attributes": [(name, scored[name]) for name in run.version.schema.names if name in scored],
        "chart": loss_chart(run.curve),
        "has_card": bucket.fetch(run.card),
    }
    return render(request, "predictors/run.html", context)


@require_POST
def release(request: SignedInRequest, run_id: int | None = None) -> HttpResponse:
    run = None if run_id is None else get_object_or_404(TrainingRun, pk=run_id)
    services.release(actor=request.user, run=run)
    messages.success(request, "Released. The model server switches within seconds.")
    return redirect("predictors")


@require_POST
def roll_back(request: SignedInRequest, release_id: int) -> HttpResponse:
    services.roll_back(actor=request.user, release_id=release_id)
    messages.success(request, "Rolled back. The model server switches within seconds.")
    return redirect("predictors")


def prefill_round(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)

    def start(**fields: Any) -> HttpResponse:
        return redirect(start_prefill(actor=request.user, round=round, **fields))

    intro = "The served predictor proposes answers, and annotators only correct them."
    form = bound(PrefillForm, request)
    return form_page(
        request, form, start, title=f"Pre-fill {round}", intro=intro, submit="Pre-fill"
    )


@never_cache
def try_it(request: SignedInRequest) -> HttpResponse:
    form = bound(TryItForm, request)
    context: dict[str, Any] = {
        "systems": System.objects.all(),
        "chosen": request.POST.get("system", DEFAULT_SYSTEM),
        "served": released_run() or "the starter predictor",
    }
    status = 200
    if form.is_valid():
        upload = form.cleaned_data["photo"]
        try:
            context |= _matched(
                upload.read(MAX_PHOTO_BYTES + 1) if upload else example_portrait(),
                context["chosen"],
            )
        except (InputError, ServerUnavailable) as error:
            context["problem"], status = str(error), 400 if isinstance(error, InputError) else 503
    return render(request, "predictors/try_it.html", context, status=status)


def _matched(photo: bytes, system: str) -> dict[str, Any]:
    with model_server() as client:
        entry = client.match(photo, system)
    preview = data_uri(encode_picture(open_photo(photo, PREVIEW_SIDE)), "image/jpeg")
    return {"entry": entry, "preview": preview}
