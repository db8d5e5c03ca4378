"""What a kind of round must supply to run on the shared leases and the shared work page."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings
from django.urls import reverse

from annotation_site.library.models import Item
from annotation_site.rounds.models import Assignment, Round


class RoundKind(Protocol):
    def form(self, round: Round) -> dict[str, Any]:
        """The questions, as the work page wants them. Sent once."""

    def present(self, assignment: Assignment) -> dict[str, Any]:
        """What the page needs for one assignment: at least its `pictures` and `answers`."""

    def pictures(self, assignment: Assignment) -> list[Item | str]:
        """The items and stored files that its holder may see."""

    def clean(self, assignment: Assignment, answers: Mapping[str, str]) -> dict[str, Any]:
        """The answers as they are stored. Raises InputError."""


def kind_of(round: Round) -> RoundKind:
    return cast(RoundKind, import_module(settings.ROUND_KINDS[round.kind]))


def picture_url(assignment: Assignment, number: int = 0) -> str:
    """Names neither the photo nor the method behind a picture."""
    return reverse("api:assignment-picture", args=[assignment.pk, number])
