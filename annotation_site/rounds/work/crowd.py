"""Links for Prolific and MTurk: a worker arrives with an id and leaves with a completion code."""

import re
import secrets

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.accounts.models import Person
from annotation_site.accounts.passes import crowd_pass
from annotation_site.rounds.models import CrowdLink, CrowdWorker, Member, Round
from annotation_site.rounds.services.slots import lock_open_round, lock_round
from annotation_site.rounds.work.leases import lease_work
from models.common.errors import InputError
from models.common.wording import how_many
from models.releases.publication import token_hash

_FULL = "This task has all the workers it needs. Please return it."


@transaction.atomic
def create_link(
    *, actor: Actor, round: Round, items_each: int, most_workers: int, fixed_code: str = ""
) -> CrowdLink:
    require_manager(actor)
    lock_open_round(round)
    link = CrowdLink.objects.create(
        round=round,
        token=secrets.token_urlsafe(18),
        items_each=items_each,
        most_workers=most_workers,
        fixed_code=fixed_code,
    )
    limits = f"{how_many(most_workers, 'worker')}, {how_many(items_each, 'item')} each"
    record(actor, "crowd.create", "Made a crowd link for {}: {}", round, limits)
    return link


@transaction.atomic
def close_link(*, actor: Actor, link: CrowdLink) -> None:
    """Close a link to new workers. Those who have started can finish, and get their codes."""
    require_manager(actor)
    if CrowdLink.objects.filter(pk=link.pk, is_open=True).update(is_open=False):
        record(actor, "crowd.close", "Closed a crowd link for {}", link.round)


@transaction.atomic
def admit(*, link: CrowdLink, worker_id: str, key: str = "") -> Person:
    """Let a worker in, and lease them their first items. They are nobody outside this round.

    `key` is a secret that only they have. Coming back under the same id takes the same key.
    """
    round = link.round
    lock_round(round)
    link.refresh_from_db(fields=["is_open"])
    if not re.fullmatch(r"[\w@.-]{1,64}", worker_id, re.ASCII):
        raise InputError("A worker id has up to 64 letters and digits. Copy it from your platform.")
    worker = CrowdWorker(round=round, link=link, worker_id=worker_id)
    if known := worker.namesakes().filter(link=link).first():
        if key and constant_time_compare(known.key_hash, token_hash(key)):
            return known.person
        raise InputError(
            "This id has already started this task. Carry on in the browser where you started, or "
            "ask the requester for your own link.",
            "id_in_use",
        )
    is_left_out = round.exclusions.filter(person__in=worker.namesakes().values("person")).exists()
    if not link.is_open or is_left_out or link.workers.count() >= link.most_workers:
        raise InputError(_FULL)
    worker.person = person = Person.objects.create(
        username=f"{worker_id}/{secrets.token_hex(3)}",
        origin=Person.Origin.CROWD,
        password=make_password(None),
    )
    worker.code = link.fixed_code or secrets.token_hex(5).upper()
    worker.key_hash = key and token_hash(key)
    worker.save()
    Member.objects.create(round=round, person=person)
    if not lease_work(round=round, person=person):
        raise InputError(_FULL)
    record(person, "crowd.join", "Joined {} through a crowd link", round)
    return person


def own_address(worker: CrowdWorker) -> str:
    """Make the address of a worker's own page. It needs no cookie, which a frame could not keep."""
    return f"{reverse('crowd-work', args=[worker.link.token])}?pass={crowd_pass(worker.person)}"
