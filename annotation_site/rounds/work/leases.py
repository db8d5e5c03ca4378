"""Handing out work, so that each task gets its number of different people and no more."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from annotation_site.accounts.models import Person
from annotation_site.rounds.models import Assignment, Member, Round, Task
from annotation_site.rounds.places import end_leases, lock, take_place
from annotation_site.rounds.selectors import is_left_out, rounds_open_to
from annotation_site.rounds.work.crowd import items_left_for

LEASE = timedelta(minutes=15)
HELD_AT_ONCE = 2
"""The one on screen, and the next, whose picture is loaded meanwhile."""

State = Assignment.State


@transaction.atomic
def lease_work(*, round: Round, person: Person) -> list[Assignment]:
    """Renew and top up the person's leases, and give them in the order of work."""
    lock(round)
    may_work = rounds_open_to(person).filter(pk=round.pk).exists()
    if not round.is_open or not may_work or is_left_out(round, person):
        return []
    now = timezone.now()
    held = round.assignments.filter(person=person, state=State.LEASED)
    held.update(expires_at=now + LEASE)
    end_leases(round, round.assignments.filter(expires_at__lt=now))
    for _ in range(HELD_AT_ONCE - held.count()):
        task = _next_task(round, person)
        if task is None:
            break
        take_place(task.pk)
        Assignment.objects.update_or_create(
            round=round,
            task=task,
            person=person,
            defaults={
                "state": State.LEASED,
                "expires_at": now + LEASE,
                # Once shown a pre-filled answer, the person has seen it for good.
                **({"is_prefilled": True} if task.prefill else {}),
            },
        )
    return list(held.select_related("task__item__system").order_by("pk"))


def has_work(round: Round, person: Person) -> bool:
    overdue = round.assignments.filter(state=State.LEASED, expires_at__lt=timezone.now())
    unseen = _unseen_tasks(round, person)
    return not is_left_out(round, person) and (
        round.assignments.filter(person=person, state=State.LEASED).exists()
        or unseen.filter(free__gt=0).exists()
        or unseen.filter(pk__in=overdue.values("task")).exists()
    )


def _next_task(round: Round, person: Person) -> Task | None:
    if items_left_for(person) == 0:
        return None
    unseen = _unseen_tasks(round, person)
    regular = unseen.filter(free__gt=0).order_by("position").first()
    if regular is None:
        return None
    gold = unseen.filter(role=Task.Role.TRAINING).order_by("pk").first()
    if gold is None and random.random() * 100 < round.gold_percent:
        gold = unseen.filter(role=Task.Role.HIDDEN).order_by("?").first()
    return gold or regular


def _unseen_tasks(round: Round, person: Person) -> QuerySet[Task]:
    seen = Assignment.objects.filter(task=OuterRef("pk"), person=person).exclude(
        state=State.EXPIRED
    )
    tasks = round.tasks.filter(~Exists(seen))
    takes = round.members.filter(person=person).values_list("takes", flat=True).first()
    if takes == Member.Takes.ASSETS:
        return tasks.exclude(item__system=None)
    if round.members.filter(takes=Member.Takes.ASSETS).exists() or takes == Member.Takes.PHOTOS:
        return tasks.filter(item__system=None)
    return tasks
