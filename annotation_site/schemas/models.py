from datetime import datetime
from functools import cached_property

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from models.tags.schema import Schema
from models.tags.schema.alignment import VersionedSchema
from models.tags.schema.changes import Change, changes
from models.tags.schema.files import schema_from_data
from models.tags.schema.lineage import Descent, Lineage

_FROZEN: dict[tuple[int, datetime], Schema] = {}


class SchemaVersion(models.Model):
    """One version of a schema.

    The versions of one schema have one name, and only the last can be a draft.
    """

    name = models.CharField(max_length=60)
    number = models.PositiveIntegerField()
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="next")
    data = models.JSONField()
    descents = models.JSONField(default=dict)
    """How it descends from `previous`: see `lineage`."""
    is_frozen = models.BooleanField(default=False)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "-number"]
        constraints = [
            models.UniqueConstraint(Lower("name"), "number", name="one_version_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.name} v{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("schema", args=[self.pk])

    @cached_property
    def schema(self) -> Schema:
        """The parsed schema.

        A frozen one is cached for the process, since every answer needs it.
        """
        if not self.is_frozen:
            return schema_from_data(self.data)
        key = (self.pk, self.saved_at)
        if key not in _FROZEN:
            _FROZEN[key] = schema_from_data(self.data)
        return _FROZEN[key]

    @cached_property
    def lineage(self) -> Lineage:
        return {name: Descent(**descent) for name, descent in self.descents.items()}

    @property
    def changes(self) -> list[Change]:
        return changes(self.previous.schema, self.schema, self.lineage) if self.previous else []

    @cached_property
    def history(self) -> list["SchemaVersion"]:
        """The schema's versions, from the first to this one."""
        earlier = SchemaVersion.objects.filter(name=self.name, number__lt=self.number)
        return [*earlier.order_by("number"), self]

    @property
    def versioned(self) -> VersionedSchema:
        return VersionedSchema(self.schema, [version.lineage for version in self.history[1:]])
