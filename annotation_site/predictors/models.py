from pathlib import Path

from django.db import models
from django.urls import reverse
from django.utils import timezone

from annotation_site.jobs.models import Job
from annotation_site.library.models import System
from annotation_site.rounds.models import Round
from annotation_site.schemas.models import SchemaVersion
from models.releases.publication import published_folder


class TrainingRun(models.Model):
    class Preset(models.TextChoices):
        DEFAULT = "default", "default: accurate, and quick to serve"
        ACCURATE = "accurate", "accurate: for pre-filling and batches; far slower to serve"
        FAST = "fast", "fast: serves more photos a second"
        PAPER = "paper", "paper: fine-tunes a ResNet-50; slow without a GPU"

    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    version = models.ForeignKey(SchemaVersion, models.PROTECT, related_name="+")
    system = models.ForeignKey(System, models.PROTECT, null=True, related_name="+")
    """The rendering system that its retrieval is scored on."""
    preset = models.CharField(max_length=20, choices=Preset)
    job = models.OneToOneField(Job, models.PROTECT, related_name="training_run")
    untrained = models.JSONField(default=list)
    """The attributes that too few photos had a tag for. A release of it does not answer them."""
    curve = models.JSONField(default=list)
    evaluation = models.JSONField(default=dict)
    comparison = models.JSONField(default=dict)
    """Its score beside that of the predictors which were served when it was last compared."""
    comparison_job = models.OneToOneField(
        Job, models.SET_NULL, null=True, related_name="compared_run"
    )
    """The job that last compared it again."""

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def published_name(self) -> str:
        return f"predictors/run-{self.pk}"

    @property
    def folder(self) -> Path:
        return published_folder() / self.published_name

    @property
    def card(self) -> Path:
        return self.folder.with_suffix(".md")


class Release(models.Model):
    """Serves a run in front of those served so far. With no run, the starter is served alone."""

    run = models.ForeignKey(TrainingRun, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return str(self.run or "the starter predictor")


def released_run() -> TrainingRun | None:
    release = Release.objects.select_related("run__version").first()
    return release.run if release else None
