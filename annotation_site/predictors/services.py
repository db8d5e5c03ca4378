from django.db import transaction

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.jobs.models import Job
from annotation_site.jobs.services import start_job
from annotation_site.predictors.models import Release, TrainingRun, released_run
from annotation_site.predictors.training import train
from annotation_site.publishing import publish
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import counted
from models.tags.errors import InputError


@transaction.atomic
def start_training(*, actor: Actor, round: Round, preset: str) -> TrainingRun:
    if not counted(round).filter(task__item__system=None).exists():
        raise InputError(f"{round} has no tagged photo yet.")
    job = start_job(train, actor=actor, title=f"Train on {round}", queue="training")
    return TrainingRun.objects.create(
        round=round, version=round.schema_version, system=round.system, preset=preset, job=job
    )


@transaction.atomic
def release(*, actor: Actor, run: TrainingRun | None) -> None:
    """None is the starter predictor."""
    require_manager(actor)
    if run and run.job.status != Job.Status.FINISHED:
        raise InputError(f"{str(run).capitalize()} has not finished.")
    if run != released_run():
        record(actor, "predictor.release", f"Released {Release.objects.create(run=run)}")
        transaction.on_commit(publish)


@transaction.atomic
def roll_back(*, actor: Actor, release_id: int) -> None:
    """Undo the newest release. It is named, so that pressing twice undoes no other."""
    require_manager(actor)
    newest = Release.objects.first()
    if newest is None or newest.pk != release_id:
        raise InputError("That release is no longer the one being served.")
    newest.delete()
    served = released_run() or "the starter predictor"
    record(actor, "predictor.roll_back", f"Rolled back from {newest} to {served}")
    transaction.on_commit(publish)
