"""The review queue, and deciding one item."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.library.models import Item
from annotation_site.rounds.models import Assignment, Round
from annotation_site.rounds.results import items_by_id
from annotation_site.rounds.review import adjudicate, adopt_asset_tags, ballots, review_queue
from annotation_site.rounds.selectors import round_items, tagging_rounds
from annotation_site.schemas.selectors import picture_url
from annotation_site.ui.pages import page_of, search_query
from models.tags.errors import InputError
from models.tags.schema import UNKNOWN_OPTION
from models.tags.wording import how_many

SKIPS_SHOWN = 50


def review(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    skips = round.assignments.filter(state=Assignment.State.SKIPPED).order_by("-submitted_at")
    queue = review_queue(round)
    page = page_of(request, list(queue), 24)
    context = {
        "round": round,
        "page": page,
        "waiting": [(item, queue[item.pk]) for item in items_by_id(list(page))],
        "gold": round.verdicts.exclude(gold="").select_related("item__system"),
        "skips": skips.select_related("person", "task__item")[:SKIPS_SHOWN],
    }
    return render(request, "rounds/review.html", context)


def items(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    query = search_query(request)
    context = {"round": round, "page": page_of(request, round_items(round, query)), "q": query}
    return render(request, "rounds/items.html", context)


def item(request: SignedInRequest, round_id: int, item_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    item = get_object_or_404(round_items(round), pk=item_id)
    verdict = round.verdicts.filter(item=item).first()
    answers, gold = (verdict.answers, verdict.gold) if verdict else ({}, "")
    problem = None
    if request.method == "POST":
        posted = enumerate(round.schema.names)
        answers = {name: value for i, name in posted if (value := request.POST.get(f"answer-{i}"))}
        gold = request.POST.get("gold", "")
        try:
            adjudicate(actor=request.user, round=round, item=item, answers=answers, gold=gold)
        except InputError as error:
            problem = error.message
        else:
            messages.success(request, f"Saved your decision on {item}.")
            queue = review_queue(round) if "next" in request.POST else {}
            if following := next((pk for pk in queue if pk != item.pk), None):
                return redirect("round-item", round.pk, following)
            return redirect("review", round.pk)
    context = {"round": round, "item": item, "gold": gold, "problem": problem}
    context["questions"] = _questions(round, item, answers)
    return render(request, "rounds/item.html", context, status=400 if problem else 200)


@require_POST
def publish_asset_tags(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    assets = how_many(adopt_asset_tags(actor=request.user, round=round), "asset")
    messages.success(request, f"The search now uses this round’s tags for {assets}.")
    return redirect(round.system or round)


def _questions(round: Round, item: Item, decided: dict[str, str]) -> list[dict[str, Any]]:
    """Each attribute with who voted for what, the unsettled ones first."""
    questions = [
        {
            "column": column,
            "attribute": attribute,
            "is_unsettled": ballot.is_unsettled,
            "result": ballot.result,
            "decided": decided.get(attribute.name, ""),
            "options": [
                (option, picture_url(option), ballot.voters.get(option.name, []))
                for option in (*attribute.options, UNKNOWN_OPTION)
            ],
        }
        for column, ballot in enumerate(ballots(round, item))
        for attribute in [round.schema.attributes[column]]
    ]
    return sorted(questions, key=lambda question: not question["is_unsettled"])
