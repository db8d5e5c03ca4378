from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that has been acted on, so that sending it again does nothing more."""

    key = models.CharField(max_length=64, unique=True)
    """A keyed hash of the page that the form was on, and of all that was typed into it."""
    location = models.TextField(blank=True)
    """The address that the form redirected to, or empty if its reply showed a secret."""
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"form sent at {self.at}"
