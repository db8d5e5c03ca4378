"""Matching and preference: choose one of a few avatars, shuffled afresh for each judge."""

import random
from collections.abc import Mapping
from typing import Any

from django.utils.crypto import salted_hmac

from annotation_site.library.models import Item
from annotation_site.rounds.kinds import picture_url
from annotation_site.rounds.models import Assignment, Round
from models.common.errors import InputError

QUESTION = "choice"
NEITHER = "neither"


def form(round: Round) -> dict[str, Any]:
    is_matching = round.kind == Round.Kind.MATCHING
    text = (
        "Which avatar was made from this photo?" if is_matching else "Which avatar fits it better?"
    )
    return {"questions": [{"name": QUESTION, "text": text, "options": []}]}


def present(assignment: Assignment) -> dict[str, Any]:
    meanings = _meanings(assignment)
    options = [
        {"name": label, "label": f"Avatar {number}", "picture": picture_url(assignment, number)}
        if meaning is not None
        else {"name": label, "label": "No preference", "sign": "="}
        for number, (label, meaning) in enumerate(meanings.items(), 1)
    ]
    labels = {meaning: label for label, meaning in meanings.items()}
    given = {name: labels[meaning] for name, meaning in assignment.answers.items()}
    return {"pictures": [picture_url(assignment)], "options": options, "answers": given}


def pictures(assignment: Assignment) -> list[Item | str]:
    return trial_pictures(assignment, _order(assignment))


def clean(assignment: Assignment, answers: Mapping[str, str]) -> dict[str, Any]:
    """Return the choice as the picture's index in the trial, or None for neither."""
    meanings = _meanings(assignment)
    if answers.get(QUESTION) not in meanings:
        raise InputError("Choose one of the avatars.")
    return {QUESTION: meanings[answers[QUESTION]]}


def _order(assignment: Assignment) -> list[int]:
    count = len(assignment.task.content["pictures"])
    seed = salted_hmac("study-order", str(assignment.pk)).hexdigest()
    return random.Random(seed).sample(range(count), count)


def _meanings(assignment: Assignment) -> dict[str, int | None]:
    meanings: dict[str, int | None] = dict(zip("ABCD", _order(assignment), strict=False))
    return meanings | ({NEITHER: None} if assignment.round.kind == Round.Kind.PREFERENCE else {})


def trial_pictures(assignment: Assignment, order: list[int]) -> list[Item | str]:
    """List the photo, and then the trial's own pictures in the order given."""
    listed = assignment.task.content["pictures"]
    shown = (listed[position] for position in order)
    others = [Item.objects.get(pk=one) if isinstance(one, int) else one for one in shown]
    return [assignment.task.item, *others]
