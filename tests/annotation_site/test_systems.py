import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation_site.library.models import System
from annotation_site.library.selectors import catalogue_of, default_system
from annotation_site.library.services import add_system, set_asset_tags, start_system_import
from annotation_site.predictors.served import Served
from annotation_site.publishing import publish
from annotation_site.rounds.services.review import adopt_asset_tags
from annotation_site.schemas.services import discard_draft, save_schema, version_for_command
from annotation_site.systems import coverage
from annotation_site.systems.services import queue_untagged
from models.common.errors import InputError
from models.renderers.registry import open_named
from tests.annotation_site.runs import released
from tests.support.pictures import photo_bytes, write_photos
from tests.support.project import api_of, client_of, finish, said, work_through


def tags_of(system, version):
    return catalogue_of(system, version).tags_by_name()


def test_an_update_queues_only_its_new_assets(manager, people, art, system, version):
    (art / "new.png").write_bytes(photo_bytes(2000))
    catalogue = art / "catalogue.csv"
    catalogue.write_text(catalogue.read_text().replace("medium,side", ",") + "new,new.png,,\n")
    report = add_system(actor=manager, name="Sketches", path=art, version=version)
    assert (report.assets, report.new, report.untagged) == (6, 1, 1)
    assert tags_of(system, version)["bob"] == said("medium side")
    round = queue_untagged(actor=manager, system=system)
    with pytest.raises(InputError, match="tagged, queued"):
        queue_untagged(actor=manager, system=system)
    assert [done.task.item.name for done in work_through(round, people[0], "medium middle")] == [
        "new"
    ]
    assert tags_of(system, version)["new"] == {}
    adopt_asset_tags(actor=manager, round=round)
    assert tags_of(system, version)["new"] == said("medium middle")


def test_a_system_tagged_for_hair_is_published_in_the_predictors_schema(tmp_path):
    folder = write_photos(tmp_path / "art", 1)
    (folder / "catalogue.csv").write_text("asset,image,top_length\nsmooth,0.png,bald\n")
    add_system(actor=None, name="mine", path=folder, version=version_for_command("hairstyle"))
    publish()
    schema = Served().versions[0].schema
    served = open_named("mine", schema)
    assert schema.decode(served.catalogue.codes[0]) == {"top_length": "bald"}
    assert served.preview("smooth").startswith(b"\x89PNG")


def test_a_builtin_system_is_tagged_from_the_start_and_its_name_is_kept(art, version):
    assert catalogue_of(default_system(), version_for_command("hairstyle")).tagged.sum() >= 45
    for name in (default_system().name.upper(), "../up"):
        with pytest.raises(InputError):
            add_system(actor=None, name=name, path=art, version=version)


def test_gaps_are_the_common_tags_that_no_asset_comes_near(people, photos, system, start):
    round = start(count=5, overlap=1)
    answers = iter(["long none", "long none", "long none", "medium middle", "long side"])
    work_through(round, people[0], lambda _: next(answers))
    found = [(gap.tags, gap.count, gap.distance) for gap in coverage.compare(system, round).gaps]
    assert found == [(said("long none"), 3, 2), (said("medium middle"), 1, 2)]


@pytest.mark.parametrize("name", ["pixel_art", "Open_Peeps", "our_art"])
def test_a_new_name_may_not_differ_from_another_only_in_its_hyphen(art, version, name):
    add_system(actor=None, name="our-art", path=art, version=version)
    with pytest.raises(InputError, match="too like"):
        add_system(actor=None, name=name, path=art, version=version)


def test_a_stored_name_of_that_kind_can_still_be_updated(art, system, version):
    System.objects.filter(pk=system.pk).update(name="pixel_art")
    assert add_system(actor=None, name="pixel_art", path=art, version=version).system == system


def test_an_unrelated_schema_fills_gaps_and_overrides_no_tag(tmp_path):
    portrait, hairstyle = map(version_for_command, ("portrait", "hairstyle"))
    lengths = {"name": "top_length", "type": "ordinal", "options": ["short", "long"]}
    clothes = save_schema(actor=None, data={"name": "clothes", "attributes": [lengths]})
    folder = write_photos(tmp_path / "own", 2)
    (folder / "catalogue.csv").write_text("asset,image,top_length\na,0.png,bald\nb,1.png,\n")
    own = add_system(actor=None, name="own", path=folder, version=hairstyle).system
    shipped = tags_of(default_system(), portrait)
    for system in (own, default_system()):
        tags = {asset.name: {"top_length": "long"} for asset in system.assets.all()}
        set_asset_tags(actor=None, system=system, version=clothes, tags=tags)
        assert tags_of(system, clothes) == tags
    assert tags_of(default_system(), portrait) == shipped
    assert tags_of(own, portrait) == {"a": {"top_length": "bald"}, "b": {"top_length": "long"}}

    name = next(iter(shipped))
    set_asset_tags(
        actor=None,
        system=default_system(),
        version=hairstyle,
        tags={name: {"top_length": "receding"}},
    )
    assert tags_of(default_system(), portrait)[name]["top_length"] == "receding"


def test_a_system_is_counted_in_the_schema_that_it_was_tagged_in(manager, system, version):
    pages = client_of(manager)
    listed, own = (pages.get(address).text for address in ("/systems/", system.get_absolute_url()))
    assert "5 of 5 tagged in example v1" in listed
    assert "Tagged in example v1</dt><dd>5 of 5" in own and "Queue the untagged" not in own
    assert all("cannot be matched to it yet" in page for page in (listed, own))
    assets = api_of(manager).get(f"/api/systems/{system.pk}/assets/").json()["results"]
    assert all(len(row["tags"]) == 2 for row in assets)
    released(version, {})
    listed = pages.get("/systems/").text
    assert "60 of 60 tagged in portrait v1" in listed and "cannot be matched" not in listed


def test_a_system_has_no_gaps_only_if_something_was_compared(manager, people, system, start):
    def verdict(system, round):
        page = client_of(manager).get(system.get_absolute_url(), {"round": round.pk}).text
        return re.search(r'class="empty">([^<]*)', page)[1]

    hidden, seen = start(name="hidden", overlap=1), start(name="seen", overlap=1)
    work_through(hidden, people[0], "unknown unknown")
    work_through(seen, people[0], "long side")
    assert verdict(default_system(), seen).startswith("Nothing was compared: no asset is tagged")
    assert verdict(system, hidden).startswith("Nothing was compared: no photo of hidden")
    assert verdict(system, seen).startswith("None: every tagged photo of seen has an asset")


@pytest.mark.parametrize("name", ["art.zip", "notes.txt"])
def test_a_refused_upload_names_no_folder_of_the_server(manager, version, name):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("readme.txt", "No art here")
    upload = SimpleUploadedFile(name, data.getvalue())
    start_system_import(actor=manager, name="own", art=[upload], version=version, dry_run=True)
    assert re.match(r"(art\.zip|upload) has no JPEG", finish().outcome["summary"])


def test_an_import_whose_draft_schema_was_discarded_says_so(manager, version):
    upload = SimpleUploadedFile("a.png", photo_bytes(1))
    start_system_import(actor=manager, name="own", art=[upload], version=version, dry_run=True)
    discard_draft(actor=manager, version=version)
    assert "has been discarded" in finish().outcome["summary"]
