"""The work page, which then calls the API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import ensure_csrf_cookie

from annotation_site.accounts.access import SignedInRequest, for_annotators_too
from annotation_site.accounts.models import Person
from annotation_site.rounds.kinds import kind_of
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import rounds_open_to
from annotation_site.rounds.work import desk


@for_annotators_too
@ensure_csrf_cookie
def work(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(rounds_open_to(request.user), pk=round_id)
    return work_page(request, round, request.user)


def work_page(
    request: HttpRequest, round: Round, person: Person, crowd_pass: str = "", **context: Any
) -> HttpResponse:
    setup = {
        "form": kind_of(round).form(round),
        "leaseUrl": reverse("api:lease", args=[round.pk]),
        "history": desk.history(round, person),
        "person": person.pk,
        "isCrowd": person.origin == Person.Origin.CROWD,
        "pass": crowd_pass,
        # Keeps what the browser stores apart from other people's and other projects'.
        "store": salted_hmac("work-store", f"{person.pk} {round.pk}").hexdigest()[:16],
    }
    context |= {"round": round, "person": person, "setup": setup}
    return render(request, "rounds/work.html", context)
