"""The review queue, and deciding one item."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.library.models import Item
from annotation_site.rounds.models import Assignment, Round
from annotation_site.rounds.results import Results
from annotation_site.rounds.review import adjudicate, adopt_asset_tags
from annotation_site.rounds.selectors import tagging_rounds
from annotation_site.schemas.selectors import picture_url
from annotation_site.ui.pages import page_of
from models.tags.errors import InputError
from models.tags.schema import UNKNOWN_NAME, Option

SKIPS_SHOWN = 50
_UNKNOWN = Option(UNKNOWN_NAME, "The picture does not show it.", "unknown.svg")


def review(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    skips = round.assignments.filter(state=Assignment.State.SKIPPED).order_by("-submitted_at")
    context = {
        "round": round,
        "page": page_of(request, _queue(round), 24),
        "gold": round.verdicts.exclude(gold="").select_related("item__system"),
        "skips": skips.select_related("person", "task__item")[:SKIPS_SHOWN],
    }
    return render(request, "rounds/review.html", context)


def items(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    listed = Item.objects.filter(pk__in=round.tasks.values("item")).select_related("system")
    if query := request.GET.get("q", "").strip()[:200]:
        listed = listed.filter(name__icontains=query)
    context = {"round": round, "page": page_of(request, listed), "q": query}
    return render(request, "rounds/items.html", context)


def item(request: SignedInRequest, round_id: int, item_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    item = get_object_or_404(Item.objects.filter(pk__in=round.tasks.values("item")), pk=item_id)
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
            waiting = [other for other, _ in _queue(round) if other != item]
            if waiting and "next" in request.POST:
                return redirect("round-item", round.pk, waiting[0].pk)
            return redirect("review", round.pk)
    context = {"round": round, "item": item, "gold": gold, "problem": problem}
    context["questions"] = _ballots(round, item, answers)
    return render(request, "rounds/item.html", context, status=400 if problem else 200)


@require_POST
def publish_asset_tags(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    count = adopt_asset_tags(actor=request.user, round=round)
    messages.success(request, f"The search now uses this round’s tags for {count:,} assets.")
    return redirect(round.system or round)


def _queue(round: Round) -> list[tuple[Item, list[str]]]:
    return Results(round).to_review() + Results(round, assets=True).to_review()


def _ballots(round: Round, item: Item, decided: dict[str, str]) -> list[dict[str, Any]]:
    """Each attribute with who voted for what, the unsettled ones first."""
    results = Results(round, assets=not item.is_photo)
    unsettled = results.aggregate.unsettled[results.items.index(item)]
    voters = defaultdict(list)
    for row in results.annotations:
        if row.item == item.name:
            for answer in row.answers.items():
                voters[answer].append(row.annotator + " (pre-filled)" * row.is_prefilled)
    ballots = [
        {
            "column": column,
            "attribute": attribute,
            "is_unsettled": bool(unsettled[column]),
            "result": results.tags[item.name].get(attribute.name),
            "decided": decided.get(attribute.name, ""),
            "options": [
                (option, picture_url(option), voters[attribute.name, option.name])
                for option in (*attribute.options, _UNKNOWN)
            ],
        }
        for column, attribute in enumerate(round.schema.attributes)
    ]
    return sorted(ballots, key=lambda ballot: not ballot["is_unsettled"])
