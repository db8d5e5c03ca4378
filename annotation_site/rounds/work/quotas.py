"""A crowd worker's quota: how much work they are given, and when they have earned their code."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from annotation_site.accounts.models import Person
from annotation_site.rounds.models import Assignment, CrowdWorker, Task

SPARE_SKIPS = 5
"""Skips are limited too, or a link would let anyone leaf through every photo."""

State = Assignment.State


@dataclass(frozen=True)
class Quota:
    worker: CrowdWorker
    answered: int
    """Hidden gold and spare answers are work like any other. Training is not."""
    skipped: int
    expired: int
    leased: int

    @property
    def items_left(self) -> int:
        wanted = self.worker.link.items_each
        if self.worker.finished_at or self.skipped + self.expired >= wanted + SPARE_SKIPS:
            return 0
        return max(0, wanted - self.answered - self.leased)

    @property
    def is_earned(self) -> bool:
        """Whether a worker with no work left gets a code: they met the quota, or answered most."""
        return self.answered >= self.worker.link.items_each or self.answered > self.skipped


def crowd_worker_of(person: Person) -> CrowdWorker | None:
    if person.origin != Person.Origin.CROWD:
        return None
    return CrowdWorker.objects.select_related("link").get(person=person)


def quota_of(worker: CrowdWorker) -> Quota:
    return quotas_of(CrowdWorker.objects.filter(pk=worker.pk))[0]


def quotas_of(workers: QuerySet[CrowdWorker]) -> list[Quota]:
    work = Assignment.objects.filter(person__in=workers.values("person")).exclude(
        Q(is_training=True) | Q(task__role=Task.Role.TRAINING, answers={})
    )
    counted = work.values_list("person", "state").annotate(Count("pk"))
    counts = {(person, state): count for person, state, count in counted}

    def count(worker: CrowdWorker, *states: str) -> int:
        return sum(counts.get((worker.person_id, state), 0) for state in states)

    return [
        Quota(
            worker,
            answered=count(worker, State.DONE, State.SPARE),
            skipped=count(worker, State.SKIPPED),
            expired=count(worker, State.EXPIRED),
            leased=count(worker, State.LEASED),
        )
        for worker in workers.select_related("link").order_by("pk")
    ]


def completion_code(person: Person) -> str | None:
    """Return the code of a worker who has no work left, if it is earned. Once given, it stays."""
    if (worker := crowd_worker_of(person)) is None:
        return None
    if not worker.finished_at:
        if not quota_of(worker).is_earned:
            return None
        CrowdWorker.objects.filter(pk=worker.pk).update(finished_at=timezone.now())
    return worker.code
