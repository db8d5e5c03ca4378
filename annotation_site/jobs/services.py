"""A job is a function `(job, **arguments) -> Outcome` that is safe to run again from the start."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.db import transaction
from django.utils.module_loading import import_string
from django_tasks import task

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.jobs.models import Job
from models.tags.errors import InputError
from serving.client import ServerUnavailable

Progress = Callable[[str, int, int], None]
"""Told the stage, and how many of how many are done."""

_SECONDS_BETWEEN_REPORTS = 0.5


@dataclass(frozen=True)
class Outcome:
    summary: str
    link: str = ""
    link_text: str = ""
    problems: Sequence[str] = ()


def no_progress(stage: str, done: int, total: int) -> None:
    pass


@transaction.atomic
def start_job(
    function: Callable[..., Outcome],
    *,
    actor: Actor,
    title: str,
    queue: str = "default",
    **arguments: Any,
) -> Job:
    require_manager(actor)
    job = Job.objects.create(
        title=title[:300],
        function=f"{function.__module__}.{function.__name__}",
        arguments=arguments,
        queue=queue,
        actor=actor,
    )
    record(actor, "job.start", f"Started: {title}")
    _enqueue(job)
    return job


@transaction.atomic
def retry_job(*, actor: Actor, job: Job) -> None:
    require_manager(actor)
    if Job.objects.filter(pk=job.pk, status=Job.Status.FAILED).update(status=Job.Status.WAITING):
        record(actor, "job.retry", f"Started again: {job}")
        _enqueue(job)


@transaction.atomic
def resume_interrupted_jobs() -> None:
    """Call only while no worker runs."""
    for job in Job.objects.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING]).reverse():
        Job.objects.filter(pk=job.pk).update(status=Job.Status.WAITING)
        _enqueue(job)


def progress_of(job: Job) -> Progress:
    last_report = 0.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal last_report
        if stage != job.stage or time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
            last_report, job.stage = time.monotonic(), stage
            Job.objects.filter(pk=job.pk).update(stage=stage[:200], done=done, total=total)

    return report


@task
def run_job(job_id: int) -> None:
    jobs = Job.objects.filter(pk=job_id)
    if not jobs.filter(status=Job.Status.WAITING).update(status=Job.Status.RUNNING):
        return
    job, status = jobs.get(), Job.Status.FAILED
    try:
        outcome = import_string(job.function)(job, **job.arguments)
        status = Job.Status.FINISHED
    except (InputError, ServerUnavailable, OSError) as error:
        outcome = Outcome(str(error))
    except Exception:
        logging.getLogger(__name__).exception("Job %s failed", job_id)
        outcome = Outcome("An unexpected error stopped this job. The log has the details.")
    jobs.update(status=status, outcome=asdict(outcome))


def _enqueue(job: Job) -> None:
    run_job.using(queue_name=job.queue).enqueue(job.pk)
