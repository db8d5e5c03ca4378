from django.db import models
from django.urls import reverse
from django.utils import timezone

from annotation_site.accounts.models import Person
from annotation_site.library.models import Item


class Identity(models.Model):
    """One person's photos, and what is fine-tuned on them."""

    owner = models.ForeignKey(Person, models.PROTECT, related_name="+")
    name = models.CharField(max_length=100)
    key = models.CharField(max_length=32, unique=True)
    """Its id on the model server."""
    agreed_at = models.DateTimeField(default=timezone.now)
    """When the owner confirmed that the person agreed."""

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("identity", args=[self.pk])


class Avatar(models.Model):
    owner = models.ForeignKey(Person, models.PROTECT, related_name="+")
    key = models.CharField(max_length=32, unique=True)
    prompt = models.TextField(blank=True)
    identity = models.ForeignKey(Identity, models.SET_NULL, null=True, related_name="avatars")
    method = models.CharField(max_length=20)
    """Its arm in a rating study: draft, prompt, photos, photos and prompt, or edit."""
    created_at = models.DateTimeField(default=timezone.now)
    study_items = models.ManyToManyField(Item, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        who = str(self.identity or "someone")
        return self.prompt.replace("[V]", who) if self.prompt else who

    def get_absolute_url(self) -> str:
        return reverse("avatar", args=[self.pk])
