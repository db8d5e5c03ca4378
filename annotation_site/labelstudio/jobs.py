"""Pushing and pulling in the background."""

from annotation_site.accounts.access import Actor
from annotation_site.jobs.models import Job
from annotation_site.jobs.services import Outcome, progress_of, start_job
from annotation_site.labelstudio.pull import pull_round
from annotation_site.labelstudio.push import push_round
from annotation_site.labelstudio.remote import check_set_up
from annotation_site.rounds.models import Round


def start_push(*, actor: Actor, round: Round, link_pictures: bool) -> Job:
    check_set_up()
    title = f"Push {round} to Label Studio"
    return start_job(
        "label_studio_push",
        actor=actor,
        title=title,
        round_id=round.pk,
        link_pictures=link_pictures,
    )


def start_pull(*, actor: Actor, round: Round, dry_run: bool) -> Job:
    check_set_up()
    title = f"Pull {round} from Label Studio"
    return start_job(
        "label_studio_pull", actor=actor, title=title, round_id=round.pk, dry_run=dry_run
    )


def push_job(job: Job, round_id: int, link_pictures: bool) -> Outcome:
    round = Round.objects.get(pk=round_id)
    report = push_round(
        actor=job.actor, round=round, link_pictures=link_pictures, progress=progress_of(job)
    )
    return Outcome(
        str(report), report.address, "Open it in Label Studio", report.problems, round.pk
    )


def pull_job(job: Job, round_id: int, dry_run: bool) -> Outcome:
    round = Round.objects.get(pk=round_id)
    report = pull_round(actor=job.actor, round=round, dry_run=dry_run, progress=progress_of(job))
    return Outcome(str(report), "round", "Back to the round", report.problems, round.pk)
