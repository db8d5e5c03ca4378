"""Handing out work, so that each task gets its number of different people and no more.

Every answer waits for this, so it is plain SQL. `desk.rounds_with_work` states the same rules
through the ORM, and a test holds the two equal.
"""

import random
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from annotation_site.accounts.models import Person
from annotation_site.core.database.sql import change, first_row
from annotation_site.rounds.models import Assignment, Bookmark, Member, Round, Task
from annotation_site.rounds.services.slots import end_leases, lock, take_place
from annotation_site.rounds.work.shares import share_of, worker_behind

LEASE = timedelta(minutes=15)
HELD_AT_ONCE = 2
"""The one on screen, and the next, whose picture is loaded meanwhile."""

State = Assignment.State

_THEIRS = "round_id = %(round)s AND person_id = %(person)s"
_TERMS = f"""
SELECT
  (SELECT takes FROM rounds_member WHERE {_THEIRS}),
  EXISTS (SELECT 1 FROM rounds_exclusion WHERE {_THEIRS}),
  EXISTS (SELECT 1 FROM rounds_member WHERE round_id = %(round)s AND takes = 'assets'),
  EXISTS (SELECT 1 FROM rounds_task WHERE round_id = %(round)s AND role IN ('training', 'hidden')),
  EXISTS (
    SELECT 1 FROM rounds_assignment
    WHERE round_id = %(round)s AND state = 'leased' AND expires_at < %(now)s
  )
"""
_RENEW = f"UPDATE rounds_assignment SET expires_at = %(until)s WHERE {_THEIRS} AND state = 'leased'"
_FIRST_UNSEEN = """
SELECT id, position, prefill <> '{{}}' FROM rounds_task task
WHERE round_id = %(round)s AND {wanted} AND NOT EXISTS (
  SELECT 1 FROM rounds_assignment
  WHERE task_id = task.id AND person_id = %(person)s AND state <> 'expired'
)
ORDER BY {order} LIMIT 1
"""
_UNSEEN_BY = """ AND NOT EXISTS (
  SELECT 1 FROM rounds_assignment WHERE task_id = task.id AND person_id IN ({})
)"""
_OF_SYSTEM = " AND (SELECT system_id FROM library_item WHERE id = task.item_id) IS {} NULL"
# An expired lease is taken up again. Once shown a pre-filled answer, the person has seen it.
_LEASE = """
INSERT INTO rounds_assignment
  (round_id, task_id, person_id, state, origin, expires_at, answers, revision, is_prefilled,
   skip_reason)
VALUES (%(round)s, %(task)s, %(person)s, 'leased', 'site', %(until)s, '{}', 0, %(prefilled)s, '')
ON CONFLICT (task_id, person_id) DO UPDATE SET
  state = 'leased',
  expires_at = excluded.expires_at,
  is_prefilled = rounds_assignment.is_prefilled OR excluded.is_prefilled
"""


class _Terms(NamedTuple):
    takes: str | None
    """None for someone who is no member."""
    is_left_out: bool
    has_asset_people: bool
    has_gold: bool
    has_overdue: bool


@transaction.atomic(savepoint=False)
def lease_work(*, round: Round, person: Person) -> list[Assignment]:
    """Renew and top up the person's leases, and give them in the order of work."""
    lock(round)
    now, ids = timezone.now(), {"round": round.pk, "person": person.pk}
    terms = _Terms._make(first_row(_TERMS, now=now, **ids) or ())
    is_welcome = round.is_for_everyone and person.origin == Person.Origin.TEAM
    if (
        not round.is_open
        or terms.is_left_out
        or not (is_welcome or terms.takes or person.is_manager)
    ):
        return []
    wanted = HELD_AT_ONCE - change(_RENEW, until=now + LEASE, **ids)
    if terms.has_overdue:
        end_leases(round, round.assignments.filter(expires_at__lt=now))
    for _ in range(wanted):
        if (task := _next_task(round, person, terms)) is None:
            break
        task_id, _, is_prefilled = task
        take_place(task_id)
        change(_LEASE, task=task_id, until=now + LEASE, prefilled=bool(is_prefilled), **ids)
    held = round.assignments.filter(person=person, state=State.LEASED)
    return sorted(held.select_related("task__item"), key=lambda lease: lease.pk)


def bookmark_of(round: Round, person: Person) -> tuple[float, int]:
    """Under the round's lock: its position, and how many answers the person has given."""
    sql = f"SELECT position, done FROM rounds_bookmark WHERE {_THEIRS}"
    if row := first_row(sql, round=round.pk, person=person.pk):
        return row[0], row[1]
    own = round.assignments.filter(person=person, origin=Assignment.Origin.SITE)
    done = own.filter(state__in=[State.DONE, State.SPARE]).count()
    return Bookmark.objects.create(round=round, person=person, done=done).position, done


def count_answer(assignment: Assignment, more: int) -> None:
    if assignment.origin == Assignment.Origin.SITE:
        sql = f"UPDATE rounds_bookmark SET done = done + %(more)s WHERE {_THEIRS}"
        change(sql, more=more, round=assignment.round_id, person=assignment.person_id)


def _next_task(round: Round, person: Person, terms: _Terms) -> tuple[Any, ...] | None:
    kind, ids = "", {"round": round.pk, "person": person.pk}
    if terms.takes == Member.Takes.ASSETS:
        kind = _OF_SYSTEM.format("NOT")
    elif terms.has_asset_people or terms.takes == Member.Takes.PHOTOS:
        kind = _OF_SYSTEM.format("")
    if worker := worker_behind(person):
        if not share_of(worker).items_left:
            return None
        # Someone who takes a second link must not vote twice on one item.
        if others := worker.namesakes().exclude(pk=worker.pk).values_list("person", flat=True):
            kind += _UNSEEN_BY.format(", ".join(map(str, others)))

    def first(wanted: str, order: str, **more: Any) -> tuple[Any, ...] | None:
        return first_row(_FIRST_UNSEEN.format(wanted=wanted + kind, order=order), **ids, **more)

    start = bookmark_of(round, person)[0]
    if (regular := first("free > 0 AND position >= %(start)s", "position", start=start)) is None:
        return None
    change(f"UPDATE rounds_bookmark SET position = %(at)s WHERE {_THEIRS}", at=regular[1], **ids)
    if not terms.has_gold:
        return regular
    gold = first("role = %(role)s", "id", role=Task.Role.TRAINING.value)
    if gold is None and random.random() * 100 < round.gold_percent:
        gold = first("role = %(role)s", "random()", role=Task.Role.HIDDEN.value)
    return gold or regular
