from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.accounts.authentication import ApiRequest
from annotation_site.core.api.inputs import Input
from annotation_site.core.api.operations import operation, route
from annotation_site.core.ui.pages import download
from annotation_site.schemas import services
from annotation_site.schemas.forms import SchemaFileForm
from annotation_site.schemas.models import SchemaVersion
from models.labels.labelstudio.interface import format_config
from models.tags.schema.files import schema_to_data
from models.tags.schema.formats import format_yaml
from models.tags.schema.lineage import data_with_lineage

_AS_IN_YAML = "`name`, `attributes`, and any `rules` and `defaults`, as in a YAML schema."


class Change(serializers.Serializer):
    subject = serializers.CharField()
    text = serializers.CharField()
    asks_again = serializers.BooleanField()


class SchemaVersionSerializer(serializers.ModelSerializer):
    schema = serializers.DictField(source="data", help_text=_AS_IN_YAML)
    changes = Change(many=True, help_text="Since the version before.")
    notes = serializers.ListField(child=serializers.CharField(), required=False)

    class Meta:
        model = SchemaVersion
        fields = ["id", "name", "number", "previous", "is_frozen", "schema", "changes", "notes"]


class NewSchema(Input):
    schema = serializers.DictField(help_text=f"{_AS_IN_YAML} `was` refers to the last version.")


@operation(paginated=SchemaVersionSerializer)
def list_schemas(request: ApiRequest) -> QuerySet[SchemaVersion]:
    """List every version of every schema."""
    return SchemaVersion.objects.select_related("previous")


@operation(body=NewSchema, response=SchemaVersionSerializer, status=201)
def save_schema(request: ApiRequest, schema: dict[str, Any]) -> SchemaVersion:
    """Save a new schema, or the next version of one, as a draft.

    It takes the place of any other draft of that name, and freezes when it is first used.
    """
    return services.save_schema(actor=request.user, data=schema)


@operation(body=SchemaFileForm, response=SchemaVersionSerializer, status=201)
def import_schema(request: ApiRequest, file: UploadedFile) -> SchemaVersion:
    """Save a YAML file, or a Label Studio labelling config, as a draft."""
    version, notes = services.import_schema(actor=request.user, file=file)
    version.notes = notes  # type: ignore[attr-defined]
    return version


@operation(response=SchemaVersionSerializer)
def read_schema(request: ApiRequest, version_id: int) -> SchemaVersion:
    """Read a version."""
    return get_object_or_404(SchemaVersion, pk=version_id)


@operation()
def discard_draft(request: ApiRequest, version_id: int) -> None:
    """Discard a draft."""
    version = get_object_or_404(SchemaVersion, pk=version_id)
    services.discard_draft(actor=request.user, version=version)


@operation(file="application/yaml")
def download_schema(request: ApiRequest, version_id: int) -> HttpResponseBase:
    """Download a version as YAML."""
    version = get_object_or_404(SchemaVersion, pk=version_id)
    data = schema_to_data(version.schema)
    # A draft may be edited elsewhere and imported again, so it keeps what it descends from.
    if version.previous and not version.is_frozen:
        data = {"name": version.name, "based_on": version.previous.number}
        data |= data_with_lineage(version.schema, version.lineage)
    name = f"{version.name}-v{version.number}.yaml"
    return download(format_yaml(data).encode(), name, "application/yaml")


@operation(file="application/xml")
def download_labelling_config(request: ApiRequest, version_id: int) -> HttpResponseBase:
    """Download a version as a Label Studio labelling config."""
    version = get_object_or_404(SchemaVersion, pk=version_id)
    name = f"{version.name}-v{version.number}.xml"
    return download(format_config(version.schema).encode(), name, "application/xml")


urlpatterns = [
    route("schemas/", "schemas", get=list_schemas, post=save_schema),
    route("schemas/import/", "import-schema", post=import_schema),
    route("schemas/<int:version_id>/", "schema", get=read_schema, delete=discard_draft),
    route("schemas/<int:version_id>/yaml/", "schema-yaml", get=download_schema),
    route("schemas/<int:version_id>/label-config/", "schema-config", get=download_labelling_config),
]
