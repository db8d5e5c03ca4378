"""The kinds of round. Each is a module that meets `RoundKind`, listed in the setting `ROUND_KINDS`.

All kinds run on the same leases and the same work page.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings
from django.urls import reverse

from annotation_site.library.models import Item
from annotation_site.rounds.models import Assignment, Round


class RoundKind(Protocol):
    def form(self, round: Round) -> dict[str, Any]:
        """Return the questions for the work page, which receives them once."""

    def present(self, assignment: Assignment) -> dict[str, Any]:
        """Return what the page needs for one assignment: at least its `pictures` and `answers`."""

    def pictures(self, assignment: Assignment) -> list[Item | str]:
        """List the items and stored files that the assignment's annotator may see."""

    def clean(self, assignment: Assignment, answers: Mapping[str, str]) -> dict[str, Any]:
        """Check answers and return them as they are stored, or raise InputError."""


def kind_of(round: Round) -> RoundKind:
    return cast(RoundKind, import_module(settings.ROUND_KINDS[round.kind]))


def picture_url(assignment: Assignment, number: int = 0) -> str:
    """Make a picture's address, which reveals neither the photo nor the method behind it."""
    return reverse("api:assignment-picture", args=[assignment.pk, number])
