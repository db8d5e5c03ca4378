from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation_site.accounts.access import SignedInRequest
from annotation_site.accounts.models import Person
from annotation_site.jobs.services import start_job
from annotation_site.library.models import System
from annotation_site.library.selectors import default_system
from annotation_site.library.sources import keep_uploads
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import progress, progress_by_round
from annotation_site.studies import results
from annotation_site.studies.forms import StudyForm, TablesForm
from annotation_site.studies.paper_tables import PAPER_TABLE_3, table_2
from annotation_site.studies.services import Plan, create_in_background
from annotation_site.ui.pages import bound, form_page, page_of


def studies(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, Round.objects.exclude(study=None))
    progress = progress_by_round(page)
    rows = [(round, progress[round.pk]) for round in page]
    return render(request, "studies/studies.html", {"page": page, "rows": rows})


def new_study(request: SignedInRequest) -> HttpResponse:
    def start(
        rounds: Iterable[Round],
        uploads: list[UploadedFile],
        system: System,
        people: Iterable[Person],
        **fields: Any,
    ) -> HttpResponse:
        names = [Path(str(upload.name)).stem for upload in uploads]
        plan = Plan(
            system_id=system.pk,
            round_ids=[round.pk for round in rounds],
            people_ids=[person.pk for person in people],
            uploads=[(name, "") for name in names],
            **fields,
        )
        plan.check()
        kept = [(name, keep_uploads([upload])) for name, upload in zip(names, uploads, strict=True)]
        arguments = asdict(replace(plan, uploads=kept))
        title = f"Prepare the study {plan.name}"
        return redirect(
            start_job(create_in_background, actor=request.user, title=title, **arguments)
        )

    intro = "Judges see photos that the served predictor was not trained on, in shuffled order."
    form = bound(StudyForm, request, initial={"system": default_system()})
    return form_page(request, form, start, title="New study", intro=intro, submit="Start the study")


def study(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(Round.objects.exclude(study=None), pk=round_id)
    context: dict[str, Any] = {"round": round, "progress": progress(round)}
    if round.kind == Round.Kind.RATING:
        context["ratings"] = results.ratings(round)
    else:
        is_matching = round.kind == Round.Kind.MATCHING
        context["shares"] = results.matching(round) if is_matching else results.preference(round)
    return render(request, "studies/study.html", context)


def paper_tables(request: SignedInRequest) -> HttpResponse:
    latest = {
        kind: Round.objects.filter(
            kind=kind, assignments__state="done", assignments__task__item__system=None
        )
        .values_list("pk", flat=True)
        .first()
        for kind in TablesForm.base_fields
    }
    form = TablesForm(latest | request.GET.dict(), label_suffix="")
    form.is_valid()
    chosen = {kind: form.cleaned_data.get(kind) for kind in form.fields}
    context = {
        "form": form,
        "table_2": table_2(**chosen),
        "table_3": results.matching(chosen["matching"]) if chosen["matching"] else [],
        "paper_table_3": PAPER_TABLE_3,
    }
    return render(request, "studies/paper_tables.html", context)
