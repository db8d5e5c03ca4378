"""Letting the served predictors propose answers, while a share of the photos stays blind."""

import json
from typing import Any

from django.db import transaction

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.core.database.bulk import update_rows
from annotation_site.core.model_server import model_server
from annotation_site.jobs.models import Job
from annotation_site.jobs.services import Outcome, Progress, no_progress, progress_of, start_job
from annotation_site.library import storage
from annotation_site.library.models import Item
from annotation_site.predictors.proposals import Proposer
from annotation_site.predictors.served import Served
from annotation_site.rounds.models import Round, Task
from annotation_site.rounds.services.slots import lock
from models.common.errors import InputError
from models.common.wording import how_many
from models.datasets.splits import TEST, TEST_SHARE, lottery_number, split_of

BLIND_PERCENT = 25


def stays_blind(photo: Item, blind_percent: int) -> bool:
    """The test split always does, so that pre-filling takes no label from it."""
    share_of_the_rest = (blind_percent / 100 - TEST_SHARE) / (1 - TEST_SHARE)
    return (
        split_of(photo.sha256) == TEST or lottery_number(photo.sha256, "blind") < share_of_the_rest
    )


def start_prefill(*, actor: Actor, round: Round, blind_percent: int, least_sure_first: bool) -> Job:
    _check_open(round)
    options: dict[str, Any] = {"blind_percent": blind_percent, "least_sure_first": least_sure_first}
    return start_job(
        "prefill", actor=actor, title=f"Pre-fill {round}", round_id=round.pk, **options
    )


def prefill_job(job: Job, round_id: int, blind_percent: int, least_sure_first: bool) -> Outcome:
    round = Round.objects.get(pk=round_id)
    return prefill_round(
        actor=job.actor,
        round=round,
        blind_percent=blind_percent,
        least_sure_first=least_sure_first,
        progress=progress_of(job),
    )


def prefill_round(
    *,
    actor: Actor,
    round: Round,
    blind_percent: int = BLIND_PERCENT,
    least_sure_first: bool = True,
    progress: Progress = no_progress,
) -> Outcome:
    require_manager(actor)
    _check_open(round)
    propose = Proposer(Served().lineup, round.schema_version)
    waiting = round.tasks.filter(free__gt=0, item__system=None).select_related("item")
    tasks, problems = list(waiting), []
    with model_server() as client:
        for number, task in enumerate(tasks):
            progress("Predicting", number, len(tasks))
            try:
                tags = client.tags(storage.read(task.item.picture))["tags"]
            except InputError as error:
                if error.code == "not_found" and not round.tasks.filter(pk=task.pk).exists():
                    continue  # the photo has been removed meanwhile
                if error.code != "no_face":
                    raise
                problems.append(f"{task.item}: {error}")
                continue
            answers, confidence = propose(tags)
            asked = task.questions or round.schema.names
            proposed = {name: answers[name] for name in asked if name in answers}
            task.prefill = {} if stays_blind(task.item, blind_percent) else proposed
            if least_sure_first:
                task.position = confidence
    filled = sum(bool(task.prefill) for task in tasks)
    summary = f"Pre-filled {how_many(filled, 'photo')} of {round}; {len(tasks) - filled:,} blind."
    with transaction.atomic():
        lock(round)
        _check_open(round)
        rows = ((json.dumps(task.prefill), task.position, task.pk) for task in tasks)
        update_rows(Task, ("prefill", "position"), rows)
        round.bookmarks.update(position=0)
        record(actor, "round.prefill", summary)
    return Outcome(summary, "round", "Back to the round", problems, round.pk)


def _check_open(round: Round) -> None:
    if not round.is_open:
        raise InputError(f"{round} is closed, so there is nothing to pre-fill.")
