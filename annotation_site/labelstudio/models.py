import secrets

from django.db import models

from annotation_site.rounds.models import Round


def new_key() -> str:
    return secrets.token_hex(8)


class Link(models.Model):
    """A round's project in Label Studio."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="label_studio")
    key = models.CharField(max_length=16, default=new_key)
    """It is written into the project's description, so that the project is found at any address."""
    project_id = models.PositiveIntegerField(null=True)
    pushed_at = models.DateTimeField(null=True)
    pulled_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.round} in Label Studio"

    @property
    def mark(self) -> str:
        return f"tagbooth:{self.key}"
