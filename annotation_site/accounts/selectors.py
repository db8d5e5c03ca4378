from collections import defaultdict
from collections.abc import Sequence

from django.apps import apps
from django.db.models import Count, Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from annotation_site.accounts.models import AuditEntry, Invitation, Mention, Person


def present_people() -> QuerySet[Person]:
    return Person.objects.exclude(origin=Person.Origin.REMOVED)


def people_with_counts() -> QuerySet[Person]:
    done = Count("assignments", filter=Q(assignments__state="done"))
    return present_people().annotate(answer_count=done)


def canonical_username(typed: str) -> str:
    """Return the stored spelling of a username.

    Failed tries are counted by name, so every spelling of a name must count as one.
    """
    person = Person.objects.filter(username__iexact=typed).first()
    return person.username if person else typed


def open_invitations() -> QuerySet[Invitation]:
    has_working_maker = Q(maker=None) | Q(maker__role=Person.Role.MANAGER, maker__is_active=True)
    return Invitation.objects.filter(has_working_maker, expires_at__gt=timezone.now())


def activity(query: str) -> QuerySet[AuditEntry]:
    entries = AuditEntry.objects.select_related("actor")
    if query:
        return entries.filter(Q(summary__icontains=query) | Q(actor__username__iexact=query))
    return entries


def with_links(entries: Sequence[AuditEntry]) -> list[tuple[AuditEntry, list[tuple[str, str]]]]:
    """Cut each entry's summary into pieces, with a link for each named thing that still exists."""
    prefetch_related_objects(entries, "mentions")
    ids = defaultdict(set)
    for entry in entries:
        for mention in entry.mentions.all():
            ids[mention.model].add(mention.object_id)
    pages = {
        (label, pk): subject.get_absolute_url()
        for label, own in ids.items()
        for pk, subject in apps.get_model(label)._base_manager.in_bulk(own).items()
        if hasattr(subject, "get_absolute_url")
    }

    def link(mention: Mention | None) -> str:
        return pages.get((mention.model, mention.object_id), "") if mention else ""

    return [(one, [(words, link(named)) for words, named in one.pieces()]) for one in entries]
