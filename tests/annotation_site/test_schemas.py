import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation_site.schemas import services
from annotation_site.schemas.models import SchemaVersion
from models.common.errors import InputError
from models.tags.schema.formats import parse_yaml
from models.tags.schema.lineage import carry
from tests.support.project import api_of, client_of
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


REVISED = """
name: example
attributes:
  - name: reach
    was: length
    type: ordinal
    options: [short, {name: middling, was: medium}, long, {name: very_long, was: long}]
  - {name: parting, type: nominal, options: [none, {name: parted, was: [side, middle]}]}
  - {name: fringe, was: "", type: nominal, options: [no, {name: yes, was: []}]}
"""


def upload(manager, text):
    file = SimpleUploadedFile("schema.yaml", text.encode())
    reply = api_of(manager).post("/api/schemas/import/", {"file": file}, format="multipart")
    assert reply.status_code == 201, reply.text
    return SchemaVersion.objects.get(pk=reply.json()["id"])


@pytest.fixture(params=["downloaded", "typed"])
def used_yaml(request, manager, start):
    """The YAML of the draft of version 2, which has been used since."""
    draft = save(REVISED)
    downloaded = client_of(manager).get(f"/api/schemas/{draft.pk}/yaml/").text
    start(version=draft)
    return downloaded if request.param == "downloaded" else REVISED


def test_a_used_drafts_yaml_adds_no_version(manager, used_yaml):
    assert str(upload(manager, used_yaml)) == "example v2"
    assert SchemaVersion.objects.filter(name="example").count() == 2


def test_an_edit_of_a_used_drafts_yaml_changes_only_what_was_edited(manager, used_yaml):
    third = upload(manager, used_yaml.replace("middling", "mid").replace("parted", "any"))
    texts = [change.text for change in third.changes]
    assert texts == ["Renamed middling → mid", "Renamed parted → any"]
    answers = {"reach": "long", "parting": "none", "fringe": "yes"}
    assert carry(answers, third.lineage) == answers


def test_was_in_a_file_means_the_version_that_it_is_based_on_or_else_the_last(manager, used_yaml):
    third = upload(manager, used_yaml.replace("very_long", "longest"))
    assert [change.text for change in third.changes] == (
        ["Renamed very_long → longest"]
        if "based_on: 1" in used_yaml
        else ["Split long → long, longest", "Removed very_long"]
    )


def test_a_draft_that_undoes_a_swap_keeps_that_through_export_and_import(manager, start):
    swapped = EXAMPLE_YAML.replace(
        "side, middle", "{name: side, was: middle}, {name: middle, was: side}"
    )
    start(version=(second := save(swapped)))
    data, stamp = parse_yaml(swapped), services.edit_stamp(second)
    draft = services.save_edit(actor=None, data=data, started_from=stamp)
    third = upload(manager, client_of(manager).get(f"/api/schemas/{draft.pk}/yaml/").text)
    assert (third.number, carry({"parting": "side"}, third.lineage)) == (3, {"parting": "middle"})
