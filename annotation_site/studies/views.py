from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.ui.pages import page_of, start_page
from annotation_site.rounds.analysis.annotators import answers_nobody_can_give
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import progress, progress_by_round
from annotation_site.studies import results
from annotation_site.studies.forms import NewStudyForm, TableSourcesForm
from annotation_site.studies.paper_tables import PAPER_TABLE_3, latest_of_each_kind, table_2
from annotation_site.studies.services import start_study


def studies(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, Round.objects.exclude(study=None))
    progress = progress_by_round(page)
    rows = [(round, progress[round.pk]) for round in page]
    return render(request, "studies/studies.html", {"page": page, "rows": rows})


def new_study(request: SignedInRequest) -> HttpResponse:
    intro = "Judges see photos that the served predictor was not trained on, in shuffled order."
    return start_page(request, NewStudyForm, start_study, "New study", "Start the study", intro)


def study(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(Round.objects.exclude(study=None), pk=round_id)
    context: dict[str, Any] = {"round": round, "progress": progress(round)}
    context["stuck"] = answers_nobody_can_give(round)
    if round.kind == Round.Kind.RATING:
        context["ratings"] = results.ratings(round)
    else:
        context["rates"] = results.choice_rates(round)
    return render(request, "studies/study.html", context)


def paper_tables(request: SignedInRequest) -> HttpResponse:
    form = TableSourcesForm(latest_of_each_kind() | request.GET.dict(), label_suffix="")
    form.is_valid()
    chosen = {kind: form.cleaned_data.get(kind) for kind in form.fields}
    context = {
        "form": form,
        "table_2": table_2(**chosen),
        "table_3": results.matching(chosen["matching"]) if chosen["matching"] else [],
        "paper_table_3": PAPER_TABLE_3,
    }
    return render(request, "studies/paper_tables.html", context)
