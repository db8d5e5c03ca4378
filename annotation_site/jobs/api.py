from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.accounts.authentication import ApiRequest
from annotation_site.core.api.operations import operation, route
from annotation_site.jobs import services
from annotation_site.jobs.models import Job


class Outcome(serializers.Serializer):
    summary = serializers.CharField(
        default="", allow_blank=True, help_text="The plan, the result, or why it failed."
    )
    problems = serializers.ListField(child=serializers.CharField(), default=list)
    round = serializers.IntegerField(
        default=None, allow_null=True, help_text="The round or study that it made or filled."
    )
    link = serializers.CharField(default="", allow_blank=True)


class JobSerializer(serializers.ModelSerializer):
    status = serializers.ChoiceField(Job.Status.choices[:-1], required=False)
    outcome = Outcome(source="result")

    class Meta:
        model = Job
        fields = [
            *("id", "title", "actor", "status", "stage", "done", "total", "outcome", "created_at")
        ]

    def to_representation(self, job: Job) -> dict[str, Any]:
        """Report a cancelled job as having failed at the stage `cancelled`.

        Programs count on every job ending as finished, planned or failed.
        """
        as_failed = {"status": Job.Status.FAILED, "stage": job.status}
        return super().to_representation(job) | (as_failed if job.status == "cancelled" else {})


@operation(paginated=JobSerializer)
def list_jobs(request: ApiRequest) -> QuerySet[Job]:
    """List the jobs."""
    return Job.objects.all()


@operation(response=JobSerializer)
def read_job(request: ApiRequest, job_id: int) -> Job:
    """Read a job. Ask again while it is waiting or running."""
    return get_object_or_404(Job, pk=job_id)


@operation(response=JobSerializer, status=202)
def confirm_job(request: ApiRequest, job_id: int) -> Job:
    """Carry out an import that was sent with dry_run, and is now planned."""
    services.confirm_job(actor=request.user, job=get_object_or_404(Job, pk=job_id))
    return Job.objects.get(pk=job_id)


@operation(response=JobSerializer, status=202)
def retry_job(request: ApiRequest, job_id: int) -> Job:
    """Start a failed job again."""
    services.retry_job(actor=request.user, job=get_object_or_404(Job, pk=job_id))
    return Job.objects.get(pk=job_id)


@operation()
def discard_job(request: ApiRequest, job_id: int) -> None:
    """Discard a planned or failed import, with its uploads."""
    services.discard_job(actor=request.user, job=get_object_or_404(Job, pk=job_id))


urlpatterns = [
    route("jobs/", "jobs", get=list_jobs),
    route("jobs/<int:job_id>/", "job", get=read_job, delete=discard_job),
    route("jobs/<int:job_id>/confirm/", "confirm-job", post=confirm_job),
    route("jobs/<int:job_id>/retry/", "retry-job", post=retry_job),
]
