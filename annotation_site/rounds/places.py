"""Keeping each task's count of free places true.

Whatever takes or frees a place follows one pattern: in a transaction, `lock` the round, check,
write.
"""

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest

from annotation_site.rounds.models import Assignment, Round, Task

State = Assignment.State


def lock(round: Round) -> None:
    """Wait for others who are changing the round, then see whether they left it open."""
    rounds = Round.objects.select_for_update().filter(pk=round.pk)
    round.is_open = rounds.values_list("is_open", flat=True).get()


def take_place(task_id: int) -> bool:
    return bool(Task.objects.filter(pk=task_id, free__gt=0).update(free=F("free") - 1))


def recount(round: Round, tasks: QuerySet[Task]) -> None:
    """Work the free places out afresh, and give them first to spare answers."""
    left_out = round.exclusions.values("person")
    holders = (
        Assignment.objects.filter(task=OuterRef("pk"), state__in=[State.LEASED, State.DONE])
        .exclude(person__in=left_out)
        .values("task")
        .annotate(count=Count("pk"))
        .values("count")
    )
    tasks.update(free=Greatest(F("needed") - Coalesce(Subquery(holders), 0), 0))
    if round.is_open:
        spares = round.assignments.filter(state=State.SPARE, task__free__gt=0)
        for spare in spares.exclude(person__in=left_out).order_by("submitted_at"):
            if take_place(spare.task_id):
                Assignment.objects.filter(pk=spare.pk).update(state=State.DONE)


def end_leases(round: Round, assignments: QuerySet[Assignment]) -> None:
    leases = assignments.filter(state=State.LEASED)
    if task_ids := list(leases.values_list("task", flat=True)):
        leases.update(state=State.EXPIRED)
        recount(round, Task.objects.filter(pk__in=task_ids))
