"""Links for Prolific and MTurk: a worker arrives with an id and leaves with a completion code."""

import re
import secrets

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.accounts.models import Person
from annotation_site.rounds.models import Assignment, CrowdLink, CrowdWorker, Member, Round, Task
from annotation_site.rounds.places import lock
from models.tags.errors import InputError
from models.tags.wording import how_many

WORKER_ID_PARAMETERS = ("PROLIFIC_PID", "workerId", "worker")

State = Assignment.State


@transaction.atomic
def create_link(
    *, actor: Actor, round: Round, items_each: int, most_workers: int, fixed_code: str = ""
) -> CrowdLink:
    require_manager(actor)
    link = CrowdLink.objects.create(
        round=round,
        token=secrets.token_urlsafe(18),
        items_each=items_each,
        most_workers=most_workers,
        fixed_code=fixed_code,
    )
    terms = f"{how_many(most_workers, 'worker')}, {how_many(items_each, 'item')} each"
    record(actor, "crowd.create", f"Made a {link}: {terms}")
    return link


@transaction.atomic
def close_link(*, actor: Actor, link: CrowdLink) -> None:
    require_manager(actor)
    link.is_open = False
    link.save(update_fields=["is_open"])
    record(actor, "crowd.close", f"Closed a {link}")


def open_links(round: Round) -> QuerySet[CrowdLink]:
    return round.crowd_links.filter(is_open=True).annotate(joined=Count("workers")).order_by("pk")


@transaction.atomic
def admit(*, link: CrowdLink, worker_id: str) -> Person:
    """The same id is the same person throughout a round, and nobody outside it."""
    round = link.round
    lock(round)
    if not re.fullmatch(r"[\w@.-]{1,64}", worker_id, re.ASCII):
        raise InputError("A worker id has up to 64 letters and digits. Copy it from your platform.")
    if worker := round.crowd_workers.filter(worker_id__iexact=worker_id).first():
        return worker.person
    has_room = link.workers.count() < link.most_workers and round.tasks.filter(free__gt=0).exists()
    if not (round.is_open and has_room):
        raise InputError("This task has all the workers it needs. Please return it.")
    person = Person.objects.create(
        username=f"{worker_id}/{secrets.token_hex(3)}",
        origin=Person.Origin.CROWD,
        password=make_password(None),
    )
    code = link.fixed_code or secrets.token_hex(5).upper()
    CrowdWorker.objects.create(
        round=round, link=link, worker_id=worker_id, person=person, code=code
    )
    Member.objects.create(round=round, person=person)
    record(person, "crowd.join", f"Joined {round} through a crowd link")
    return person


def items_left_for(person: Person) -> int | None:
    """How many more a crowd worker may be given. None for anyone else."""
    if person.origin != Person.Origin.CROWD:
        return None
    quota = CrowdWorker.objects.get(person=person).link.items_each
    work = person.assignments.exclude(task__role=Task.Role.TRAINING)
    # Skips are limited too, or a link would let anyone leaf through every photo.
    if work.filter(state__in=[State.SKIPPED, State.EXPIRED]).count() >= quota + 5:
        return 0
    return max(0, quota - work.filter(state__in=[State.LEASED, State.DONE, State.SPARE]).count())


def completion_code(person: Person) -> str | None:
    """Call when the person has no work left. One who has answered nothing has earned no code."""
    if person.origin != Person.Origin.CROWD:
        return None
    if not person.assignments.filter(state__in=[State.DONE, State.SPARE]).exists():
        return None
    workers = CrowdWorker.objects.filter(person=person)
    workers.filter(finished_at=None).update(finished_at=timezone.now())
    return workers.get().code
