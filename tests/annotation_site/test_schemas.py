import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation_site.schemas import services
from annotation_site.schemas.models import SchemaVersion
from models.tags.errors import InputError
from models.tags.lineage import carry
from models.tags.yaml_text import parse_yaml
from tests.support.project import client_of
from tests.support.tags import EXAMPLE, EXAMPLE_YAML

RENAMED = EXAMPLE_YAML.replace("medium,", "{name: middling, was: medium},")


def save(text):
    return services.save_schema(actor=None, data=parse_yaml(text))


def test_a_draft_is_edited_in_place_until_it_is_used(version):
    assert save(EXAMPLE_YAML.replace("2.25", "3")).pk == version.pk


def test_a_used_version_stays_as_it_was(start, version):
    start()
    second = save(RENAMED)
    assert (second.number, second.is_frozen) == (2, False)
    assert SchemaVersion.objects.get(pk=version.pk).schema == EXAMPLE
    with pytest.raises(InputError, match="in use"):
        services.discard_draft(actor=None, version=version)
    with pytest.raises(InputError, match="nothing to save"):
        save(EXAMPLE_YAML)


def test_a_draft_keeps_its_renames_through_export_and_import(manager, system):
    client, draft = client_of(manager), save(RENAMED)
    exported = client.get(f"/api/schemas/{draft.pk}/yaml/").content
    client.post("/schemas/import/", {"file": SimpleUploadedFile("draft.yaml", exported + b"\n")})
    again = SchemaVersion.objects.get(pk=draft.pk)
    assert again.saved_at > draft.saved_at
    assert carry({"length": "medium"}, again.lineage) == {"length": "middling"}


def test_an_editor_cannot_overwrite_what_it_has_not_seen(version):
    stamp = services.edit_stamp(version)
    services.save_edit(actor=None, data=parse_yaml(RENAMED), started_from=stamp)
    with pytest.raises(InputError, match="since this editor opened"):
        services.save_edit(actor=None, data=parse_yaml(EXAMPLE_YAML), started_from=stamp)
    with pytest.raises(InputError, match="already a schema"):
        services.save_edit(actor=None, data=parse_yaml(EXAMPLE_YAML), started_from="")


def test_names_and_definitions_stay_text_on_every_page(manager, people, photos, start):
    markup = "<script>alert(1)</script>"
    version = save(EXAMPLE_YAML.replace("example", markup).replace("medium", markup))
    round = start(name=markup, version=version, instructions=markup)
    client = client_of(manager)
    for url in (
        *(
            "/",
            "/activity/",
            "/schemas/",
            f"/schemas/{version.pk}/",
            f"/schemas/{version.pk}/edit/",
        ),
        *(
            f"/work/{round.pk}/",
            f"/rounds/{round.pk}/report/0/",
            f"/rounds/{round.pk}/items/{photos[0].pk}/",
        ),
    ):
        page = client.get(url).content.decode()
        assert "alert(1)" in page
        assert markup not in page
