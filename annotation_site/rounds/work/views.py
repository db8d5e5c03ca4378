"""The work page, which then calls the API, and the crowd's way in to it."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import ensure_csrf_cookie

from annotation_site.accounts.access import SignedInRequest, for_annotators_too
from annotation_site.accounts.limits import limited_entry
from annotation_site.accounts.views import sign_in_as
from annotation_site.rounds.models import CrowdLink
from annotation_site.rounds.selectors import rounds_open_to
from annotation_site.rounds.work import crowd, desk
from annotation_site.rounds.work.kinds import kind_of
from annotation_site.ui.pages import bound, form_page


class WorkerForm(forms.Form):
    worker_id = forms.CharField(label="Your worker id", max_length=64)


@for_annotators_too
@ensure_csrf_cookie
def work(request: SignedInRequest, round_id: int) -> HttpResponse:
    person = request.user
    round = get_object_or_404(rounds_open_to(person), pk=round_id)
    setup = {
        "form": kind_of(round).form(round),
        "leaseUrl": reverse("api:lease", args=[round.pk]),
        "history": desk.history(round, person),
        # Keeps what the browser stores apart from other people's and other projects'.
        "store": salted_hmac("work-store", f"{person.pk} {round.pk}").hexdigest()[:16],
    }
    worker = round.crowd_workers.filter(person=person).first()
    way_in = f"{worker.link.get_absolute_url()}?worker={worker}" if worker else request.path
    return render(request, "rounds/work.html", {"round": round, "setup": setup, "way_in": way_in})


@login_not_required
@limited_entry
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
