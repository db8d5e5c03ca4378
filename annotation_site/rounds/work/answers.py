"""Taking an answer or a skip. Sending the same one twice changes nothing."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from annotation_site.accounts.audit import record
from annotation_site.rounds.models import Assignment, Task
from annotation_site.rounds.places import lock, recount, take_place
from annotation_site.rounds.selectors import is_left_out
from annotation_site.rounds.work.kinds import kind_of
from models.tags.errors import InputError

MAX_SECONDS = 3600

State = Assignment.State


@transaction.atomic
def submit(
    *, assignment: Assignment, answers: Mapping[str, str], revision: int, seconds: float
) -> None:
    """`revision` counts the person's sendings for this assignment; only a higher one is taken."""
    if not _is_news(assignment, revision):
        return
    cleaned = kind_of(assignment.round).clean(assignment, answers)
    if assignment.state in (State.DONE, State.SPARE):
        if cleaned != assignment.answers:
            _note_correction(assignment, cleaned)
    else:
        assignment.state = State.DONE if _has_place(assignment) else State.SPARE
    assignment.answers, assignment.revision, assignment.skip_reason = cleaned, revision, ""
    assignment.seconds = min(seconds, MAX_SECONDS)
    assignment.submitted_at = timezone.now()
    assignment.save()


@transaction.atomic
def skip(*, assignment: Assignment, reason: str, revision: int) -> None:
    if not _is_news(assignment, revision):
        return
    if not reason.strip():
        raise InputError("Say why you skip this one.")
    if assignment.state in (State.DONE, State.SPARE):
        _note_correction(assignment, {})
    assignment.state, assignment.revision, assignment.answers = State.SKIPPED, revision, {}
    assignment.skip_reason, assignment.submitted_at = reason.strip()[:200], timezone.now()
    assignment.save()
    recount(assignment.round, Task.objects.filter(pk=assignment.task_id))


def _is_news(assignment: Assignment, revision: int) -> bool:
    lock(assignment.round)
    assignment.refresh_from_db(fields=["state", "revision", "answers"])
    return revision > assignment.revision


def _has_place(assignment: Assignment) -> bool:
    if assignment.state == State.LEASED or assignment.task.role != Task.Role.REGULAR:
        return True
    round = assignment.round
    may_count = round.is_open and not is_left_out(round, assignment.person)
    return may_count and take_place(assignment.task_id)


def _note_correction(assignment: Assignment, new: Mapping[str, object]) -> None:
    if not assignment.round.is_open:
        raise InputError("This round is closed, so its answers can no longer change.")
    if assignment.task.role == Task.Role.TRAINING:
        raise InputError("A training answer stands once its feedback has been shown.")
    differences = ", ".join(
        f"{name} {old} → {new.get(name, 'skipped')}"
        for name, old in assignment.answers.items()
        if old != new.get(name)
    )
    record(assignment.person, "answer.change", f"Changed {assignment.task}: {differences}")
