"""Taking an answer or a skip. Sending the same one twice changes nothing."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from annotation_site.accounts.audit import record
from annotation_site.database.sql import first_row
from annotation_site.rounds.models import Assignment, Task
from annotation_site.rounds.places import lock, recount, take_place
from annotation_site.rounds.selectors import is_left_out
from annotation_site.rounds.work.kinds import kind_of
from annotation_site.rounds.work.leases import count_answer
from models.tags.errors import InputError

MAX_SECONDS = 3600
GONE = "This assignment is gone: its photo may have been removed."

State = Assignment.State
_CHANGED = ("state", "answers", "revision", "seconds", "skip_reason", "submitted_at")


@transaction.atomic
def submit(
    *, assignment: Assignment, answers: Mapping[str, str], revision: int, seconds: float | None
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
        count_answer(assignment, 1)
    assignment.answers, assignment.revision, assignment.skip_reason = cleaned, revision, ""
    assignment.seconds = None if seconds is None else min(seconds, MAX_SECONDS)
    assignment.submitted_at = timezone.now()
    assignment.save(update_fields=_CHANGED)


@transaction.atomic
def skip(*, assignment: Assignment, reason: str, revision: int) -> None:
    if not _is_news(assignment, revision):
        return
    if not reason.strip():
        raise InputError("Say why you skip this one.")
    if assignment.state in (State.DONE, State.SPARE):
        _note_correction(assignment, {})
        count_answer(assignment, -1)
    assignment.state, assignment.revision, assignment.answers = State.SKIPPED, revision, {}
    assignment.skip_reason, assignment.submitted_at = reason.strip()[:200], timezone.now()
    assignment.save(update_fields=_CHANGED)
    recount(assignment.round, Task.objects.filter(pk=assignment.task_id))


def _is_news(assignment: Assignment, revision: int) -> bool:
    lock(assignment.round)
    sql = "SELECT state, revision FROM rounds_assignment WHERE id = %(id)s"
    if (now := first_row(sql, id=assignment.pk)) is None:
        raise InputError(GONE, "gone")
    if now != (State.LEASED, assignment.revision) or assignment.state != State.LEASED:
        assignment.refresh_from_db(fields=["origin", *_CHANGED])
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
