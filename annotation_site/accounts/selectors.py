from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from annotation_site.accounts.models import AuditEntry, Invitation, Person


def people_with_counts() -> QuerySet[Person]:
    done = Count("assignments", filter=Q(assignments__state="done"))
    return Person.objects.exclude(origin=Person.Origin.REMOVED).annotate(answer_count=done)


def as_spelt(typed: str) -> str:
    """Failed tries are counted by name, so every spelling of a name must count as one."""
    person = Person.objects.filter(username__iexact=typed).first()
    return person.username if person else typed


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def activity(query: str) -> QuerySet[AuditEntry]:
    entries = AuditEntry.objects.select_related("actor")
    if query:
        return entries.filter(Q(summary__icontains=query) | Q(actor__username__iexact=query))
    return entries
