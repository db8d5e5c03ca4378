"""The work page and the calls that it makes."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest, for_annotators_too
from annotation_site.accounts.models import Person
from annotation_site.accounts.views import sign_in_as
from annotation_site.library.storage import picture_response
from annotation_site.rounds.models import Assignment, CrowdLink, Round, Task
from annotation_site.rounds.selectors import rounds_open_to
from annotation_site.rounds.work import answers, crowd, direct
from annotation_site.rounds.work.kinds import kind_of
from annotation_site.rounds.work.leases import lease_work
from annotation_site.ui.pages import bound, form_page, json_object
from models.tags.errors import InputError

HISTORY_LENGTH = 20

State = Assignment.State


class SendingForm(forms.Form):
    revision = forms.IntegerField(min_value=1, max_value=1_000_000)
    seconds = forms.FloatField(min_value=0)
    skip = forms.CharField(required=False)


class WorkerForm(forms.Form):
    worker_id = forms.CharField(label="Your worker id", max_length=64)


@for_annotators_too
@ensure_csrf_cookie
def work(request: SignedInRequest, round_id: int) -> HttpResponse:
    person = request.user
    round = get_object_or_404(rounds_open_to(person), pk=round_id)
    recent = (
        round.assignments.filter(person=person, origin=Assignment.Origin.SITE)
        .exclude(submitted_at=None)
        .exclude(task__role=Task.Role.TRAINING)
        .select_related("task__item__system")
        .order_by("-submitted_at")[:HISTORY_LENGTH]
    )
    setup = {
        "form": kind_of(round).form(round),
        "leaseUrl": reverse("work-lease", args=[round.pk]),
        "history": [_presented(assignment) for assignment in recent][::-1],
        # Keeps what the browser stores apart from other people's and other projects'.
        "store": salted_hmac("work-store", f"{person.pk} {round.pk}").hexdigest()[:16],
    }
    worker = round.crowd_workers.filter(person=person).first()
    way_in = f"{worker.link.get_absolute_url()}?worker={worker}" if worker else request.path
    return render(request, "rounds/work.html", {"round": round, "setup": setup, "way_in": way_in})


@for_annotators_too
@require_POST
def lease(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(rounds_open_to(request.user), pk=round_id)
    return JsonResponse(_standing(round, request.user))


@for_annotators_too
@require_POST
def answer(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = _own(request, assignment_id)
    sent = json_object(request.body)
    form, given = SendingForm(sent), sent.get("answers", {})
    is_text = isinstance(given, dict) and all(isinstance(value, str) for value in given.values())
    if not (form.is_valid() and is_text):
        raise InputError("Send a revision, seconds, and answers as text or a reason to skip.")
    revision, seconds = form.cleaned_data["revision"], form.cleaned_data["seconds"]
    if "skip" in sent:
        answers.skip(assignment=assignment, reason=form.cleaned_data["skip"], revision=revision)
    else:
        answers.submit(assignment=assignment, answers=given, revision=revision, seconds=seconds)
    reply = _standing(assignment.round, request.user)
    if assignment.task.role == Task.Role.TRAINING and assignment.state == State.DONE:
        reply["key"] = assignment.round.verdicts.get(item=assignment.task.item_id).answers
    return JsonResponse(reply)


@for_annotators_too
def picture(request: SignedInRequest, assignment_id: int, number: int) -> HttpResponse:
    assignment = _own(request, assignment_id)
    pictures = kind_of(assignment.round).pictures(assignment)
    if number >= len(pictures):
        raise Http404
    return picture_response(pictures[number])


@for_annotators_too
def asset(request: SignedInRequest, round_id: int, item_id: int) -> HttpResponse:
    round = get_object_or_404(rounds_open_to(request.user), pk=round_id, kind=Round.Kind.DIRECT)
    return picture_response(get_object_or_404(direct.assets_of(round), pk=item_id))


@login_not_required
def crowd_entrance(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(CrowdLink, token=token, is_open=True)

    def start(worker_id: str) -> HttpResponse:
        sign_in_as(request, crowd.admit(link=link, worker_id=worker_id))
        return redirect("work", link.round_id)

    given = next(filter(None, map(request.GET.get, crowd.WORKER_ID_PARAMETERS)), "")
    intro = (
        f"{link.round.instructions} You will answer questions about up to {link.items_each} "
        "pictures, and get your completion code at the end."
    )
    form = bound(WorkerForm, request, initial={"worker_id": given})
    return form_page(request, form, start, title="Welcome", intro=intro, submit="Start")


def _own(request: SignedInRequest, assignment_id: int) -> Assignment:
    own = request.user.assignments.select_related("round__version", "task__item__system")
    return get_object_or_404(own, pk=assignment_id)


def _standing(round: Round, person: Person) -> dict[str, Any]:
    leases = lease_work(round=round, person=person)
    own = round.assignments.filter(person=person, origin=Assignment.Origin.SITE)
    return {
        "assignments": [_presented(assignment) for assignment in leases],
        "done": own.filter(state__in=[State.DONE, State.SPARE]).count(),
        "code": None if leases else crowd.completion_code(person),
    }


def _presented(assignment: Assignment) -> dict[str, Any]:
    return {
        "id": assignment.pk,
        "url": reverse("work-answer", args=[assignment.pk]),
        "revision": assignment.revision,
        "seconds": assignment.seconds or 0,
        "isTraining": assignment.task.role == Task.Role.TRAINING,
        **kind_of(assignment.round).present(assignment),
    }
