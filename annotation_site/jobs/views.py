from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.core.ui.pages import page_of
from annotation_site.jobs import services
from annotation_site.jobs.models import Job


def jobs(request: SignedInRequest) -> HttpResponse:
    listed = Job.objects.select_related("actor").defer("outcome")
    return render(request, "jobs/jobs.html", {"page": page_of(request, listed)})


def job(request: SignedInRequest, job_id: int) -> HttpResponse:
    return render(request, "jobs/job.html", {"job": get_object_or_404(Job, pk=job_id)})


@require_POST
def retry(request: SignedInRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id)
    services.retry_job(actor=request.user, job=job)
    return redirect(job)


@require_POST
def confirm(request: SignedInRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id)
    services.confirm_job(actor=request.user, job=job)
    return redirect(job)


@require_POST
def discard(request: SignedInRequest, job_id: int) -> HttpResponse:
    services.discard_job(actor=request.user, job=get_object_or_404(Job, pk=job_id))
    return redirect("jobs")
