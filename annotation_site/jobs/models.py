from typing import Any

from django.db import models
from django.shortcuts import resolve_url
from django.urls import reverse
from django.utils import timezone

from annotation_site.accounts.models import Person


class Job(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        PLANNED = "planned"
        """An import that has shown what it would do, and waits to be confirmed."""
        FINISHED = "finished"
        FAILED = "failed"
        CANCELLED = "cancelled"

    title = models.CharField(max_length=300)
    kind = models.CharField(max_length=200)
    """A key of the setting `JOB_KINDS`, which names the function that does the work."""
    arguments = models.JSONField()
    queue = models.CharField(max_length=20)
    actor = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING)
    stage = models.CharField(max_length=200, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    outcome = models.JSONField(default=dict)
    attempts = models.PositiveIntegerField(default=0)
    uploads = models.JSONField(default=list)
    """The paths, within the home folder, of the uploads that are kept until it has finished."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def result(self) -> dict[str, Any]:
        """The outcome, with its link as an address."""
        if not (link := self.outcome.get("link")):
            return dict(self.outcome)
        target = self.outcome.get("link_id") or self.outcome.get("round")
        return {**self.outcome, "link": resolve_url(link, *filter(None, [target]))}

    @property
    def is_over(self) -> bool:
        return self.status not in (self.Status.WAITING, self.Status.RUNNING)


class Erasure(models.Model):
    """Something outside the database that is still to be deleted.

    It is written in the transaction that deletes the rows, and tried until it is done, so that a
    removal either changes nothing or finishes.
    """

    class Kind(models.TextChoices):
        FOLDER = "folder", "a folder, by its path within the home folder"
        FEATURES = "features", "the cached features of a photo, by its hash"
        AVATAR = "avatar", "an avatar on the model server, by its key"
        IDENTITY = "identity", "an identity on the model server, by its key"
        UNNAMED = "unnamed", "every stored file and upload that no row names"

    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"
