"""Receives an answer or a skip. Each is counted, or its author is told why not."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from annotation_site.accounts.audit import record
from annotation_site.core.database.sql import first_row
from annotation_site.rounds.kinds import kind_of
from annotation_site.rounds.models import Assignment, Task
from annotation_site.rounds.selectors import is_left_out, other_parts, rounds_open_to
from annotation_site.rounds.services.carry_over import carry_late_answer
from annotation_site.rounds.services.slots import claim_slot, lock_round, recount
from annotation_site.rounds.work.leases import count_answer
from annotation_site.rounds.work.quotas import crowd_worker_of
from models.common.errors import InputError

MAX_SECONDS = 3600
GONE = "This assignment is gone: its photo may have been removed."
LEFT_OUT = "A manager has left your answers out of this round's results."

State = Assignment.State
_ANSWERED = (State.DONE, State.SPARE)
_CHANGED = ("state", "answers", "revision", "seconds", "skip_reason", "submitted_at", "is_training")


class Receipt(NamedTuple):
    is_counted: bool
    notice: str = ""
    """Why it is not counted, or where it is counted if that is another round."""


@transaction.atomic
def submit(
    *,
    assignment: Assignment,
    answers: Mapping[str, str],
    revision: int,
    seconds: float | None,
    age: float | None = None,
) -> Receipt:
    """Store an answer. Sending the stored one again changes nothing.

    Another answer replaces the stored one if its `revision` is higher or if, by its `age` in
    seconds, it was given later. Two devices count their revisions apart, so the page sends both.
    """
    was_leased = _lock_and_refresh(assignment)
    cleaned = kind_of(assignment.round).clean(assignment, answers)
    asked = assignment.task.questions or cleaned
    own = {name: option for name, option in cleaned.items() if name in asked}
    revised = _revised_parts(assignment, cleaned) if len(own) < len(cleaned) else []
    if assignment.state in _ANSWERED and own == assignment.answers and not revised:
        return _receipt(assignment)
    _accept(assignment, revision, age)
    if assignment.state in _ANSWERED:
        _note_correction(assignment, own)
    else:
        assignment.state = State.DONE if _claims_slot(assignment) else State.SPARE
        assignment.is_training = assignment.task.role == Task.Role.TRAINING
        count_answer(assignment, 1)
    for part, new in revised:
        _note_correction(part, new)
        Assignment.objects.filter(pk=part.pk).update(answers=new)
    assignment.answers, assignment.skip_reason = own, ""
    assignment.seconds = None if seconds is None else min(seconds, MAX_SECONDS)
    assignment.save(update_fields=_CHANGED)
    return Receipt(True) if was_leased else _receipt(assignment)


@transaction.atomic
def skip(*, assignment: Assignment, reason: str, revision: int, age: float | None = None) -> None:
    _lock_and_refresh(assignment)
    if not (reason := reason.strip()[:200]):
        raise InputError("Say why you skip this one.")
    if (assignment.state, assignment.skip_reason) == (State.SKIPPED, reason):
        return
    _accept(assignment, revision, age)
    if assignment.state in _ANSWERED:
        if (worker := crowd_worker_of(assignment.person)) and worker.finished_at:
            raise InputError("Your completion code is for this answer too, so it stays.")
        _note_correction(assignment, {})
        count_answer(assignment, -1)
    assignment.state, assignment.answers, assignment.skip_reason = State.SKIPPED, {}, reason
    assignment.save(update_fields=_CHANGED)
    recount(assignment.round, Task.objects.filter(pk=assignment.task_id))


def _lock_and_refresh(assignment: Assignment) -> bool:
    """Lock the round, read what others have changed, and return whether the lease still holds.

    Whatever would keep an answer from counting ends its lease, so one that holds needs no checks.
    """
    lock_round(assignment.round)
    sql = "SELECT state FROM rounds_assignment WHERE id = %(id)s"
    if (now := first_row(sql, id=assignment.pk)) is None:
        raise InputError(GONE, "gone")
    if now[0] != State.LEASED or assignment.state != State.LEASED:
        assignment.refresh_from_db(fields=["origin", *_CHANGED])
        assignment.task.refresh_from_db()
    return assignment.state == State.LEASED


def _accept(assignment: Assignment, revision: int, age: float | None) -> None:
    """Give the assignment a new revision and time, unless the stored answer is the later one."""
    round = assignment.round
    if assignment.state != State.LEASED and not rounds_open_to(assignment.person).contains(round):
        raise InputError(f"You have been taken off {round}.", "not_member")
    given_at = timezone.now() - timedelta(seconds=age or 0)
    is_later = assignment.submitted_at is None or given_at > assignment.submitted_at
    if revision <= assignment.revision and not (age is not None and is_later):
        raise InputError(
            "You have since given another answer to this item, and that one stands.", "overtaken"
        )
    assignment.revision, assignment.submitted_at = max(revision, assignment.revision + 1), given_at


def _claims_slot(assignment: Assignment) -> bool:
    if assignment.state == State.LEASED:
        return True
    round = assignment.round
    if not round.is_open or is_left_out(round, assignment.person):
        return False
    return assignment.task.role != Task.Role.REGULAR or claim_slot(assignment.task_id)


def _revised_parts(
    assignment: Assignment, cleaned: Mapping[str, Any]
) -> list[tuple[Assignment, dict[str, Any]]]:
    """Find the person's other answers about the item that `cleaned` changes."""
    parts = [
        (part, {name: cleaned.get(name, option) for name, option in part.answers.items()})
        for part in other_parts(assignment)
    ]
    return [(part, new) for part, new in parts if new != part.answers]


def _receipt(assignment: Assignment) -> Receipt:
    round = assignment.round
    if is_left_out(round, assignment.person):
        return Receipt(False, LEFT_OUT)
    if assignment.task.role == Task.Role.RETIRED:
        return Receipt(False, "This item had been withdrawn from the round.")
    if assignment.state == State.DONE:
        return Receipt(True)
    if round.is_open:
        return Receipt(False, "This item needed no more answers. Yours is kept as a spare.")
    if (successor := round.successor) is None:
        return Receipt(False, f"{round} had closed. Your answer is kept, in case it reopens.")
    if carry_late_answer(assignment, successor):
        return Receipt(True, f"{round} had closed, so your answer went to {successor}.")
    return Receipt(
        False, f"{round} had closed, and your answer does not carry over to {successor}."
    )


def _note_correction(assignment: Assignment, new: Mapping[str, object]) -> None:
    if not assignment.round.is_open:
        raise InputError("This round is closed, so its answers can no longer change.", "closed")
    if assignment.is_training:
        raise InputError("A training answer stands once its feedback has been shown.")
    differences = ", ".join(
        f"{name} {old} → {new.get(name, 'skipped')}"
        for name, old in assignment.answers.items()
        if old != new.get(name)
    )
    if differences:
        subjects = (assignment.task.item, assignment.round, differences)
        record(assignment.person, "answer.change", "Changed {} in {}: {}", *subjects)
