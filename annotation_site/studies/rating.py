"""Rating one avatar from 1 to 5 on each of a study's aspects."""

from collections.abc import Mapping
from typing import Any

from annotation_site.library.models import Item
from annotation_site.rounds.kinds import picture_url
from annotation_site.rounds.models import Assignment, Round
from annotation_site.studies.choosing import trial_pictures
from models.common.errors import InputError

SCORES = {"1": "Very poor", "2": "Poor", "3": "Fair", "4": "Good", "5": "Very good"}


def form(round: Round) -> dict[str, Any]:
    options = [
        {"name": score, "label": label, "definition": f"{score} of 5"}
        for score, label in SCORES.items()
    ]
    aspects = round.study.aspects
    return {
        "questions": [{"name": name, "text": text, "options": options} for name, text in aspects]
    }


def present(assignment: Assignment) -> dict[str, Any]:
    captions = assignment.task.content.get("captions", ["The photo", "The avatar to rate"])
    return {
        "pictures": [picture_url(assignment, number) for number in range(len(captions))],
        "captions": captions,
        "answers": {name: str(score) for name, score in assignment.answers.items()},
    }


def pictures(assignment: Assignment) -> list[Item | str]:
    """List a trial's pictures.

    That of a 3D avatar has no library photo, and lists its own files.
    """
    content = assignment.task.content
    return content["files"] if "files" in content else trial_pictures(assignment, [0])


def clean(assignment: Assignment, answers: Mapping[str, str]) -> dict[str, Any]:
    names = [name for name, _ in assignment.round.study.aspects]
    if any(answers.get(name) not in SCORES for name in names):
        raise InputError("Rate every aspect from 1 to 5.")
    return {name: int(answers[name]) for name in names}
