from annotation_site.accounts.access import Actor
from annotation_site.accounts.models import AuditEntry


def record(actor: Actor, action: str, summary: str) -> None:
    """Call inside the change's own transaction, so that neither exists without the other."""
    AuditEntry.objects.create(actor=actor, action=action, summary=summary)
