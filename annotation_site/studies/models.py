from django.db import models

from annotation_site.rounds.models import Round


class Study(models.Model):
    """What a study adds to its round, which does the assigning."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="study")
    arms = models.JSONField()
    """The names of the methods compared. A task's content refers to them by position."""
    aspects = models.JSONField(default=list)
    """Each aspect's name and question, if this is a rating study."""

    def __str__(self) -> str:
        return str(self.round)
