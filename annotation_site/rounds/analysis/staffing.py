"""Whether the people on a round can finish it."""

from django.db.models import Count, F, OuterRef, Q, Subquery, Sum, Value
from django.db.models.functions import Coalesce, Greatest

from annotation_site.accounts.models import Person
from annotation_site.rounds.models import Assignment, Member, Round
from annotation_site.rounds.selectors import open_links

Takes = Member.Takes


def answers_nobody_can_give(round: Round) -> int:
    """Of the answers to come, those for which everyone on the round has had their turn."""
    if not round.is_open or open_links(round).filter(most_workers__gt=F("joined")).exists():
        return 0
    takes = dict(round.members.values_list("person", "takes"))
    team = Person.objects.team().exclude(pk__in=round.exclusions.values("person"))
    otherwise = Takes.PHOTOS if Takes.ASSETS in takes.values() else Takes.ALL
    takers = {
        pk: takes.get(pk, otherwise)
        for pk in team.values_list("pk", flat=True)
        if round.is_for_everyone or pk in takes
    }
    is_photo = Q(item__system=None)
    return sum(
        _shortfall(round, kind, [pk for pk, own in takers.items() if own != others])
        for kind, others in ((is_photo, Takes.ASSETS), (~is_photo, Takes.PHOTOS))
    )


def _shortfall(round: Round, kind: Q, people: list[int]) -> int:
    turns = Assignment.objects.filter(task=OuterRef("pk"), person__in=people).exclude(
        state=Assignment.State.EXPIRED
    )
    had = Coalesce(Subquery(turns.values("task").annotate(count=Count("pk")).values("count")), 0)
    short = Greatest(F("free") - Value(len(people)) + had, 0)
    return round.tasks.filter(kind, free__gt=0).aggregate(total=Sum(short))["total"] or 0
