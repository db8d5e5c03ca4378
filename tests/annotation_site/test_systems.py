import pytest

from annotation_site.library.selectors import catalogue_of, default_system
from annotation_site.library.services import add_system
from annotation_site.publishing import publish, served_version
from annotation_site.rounds import coverage
from annotation_site.rounds.review import adopt_asset_tags
from annotation_site.schemas.services import version_for_command
from models.renderers.registry import open_named
from models.tags.errors import InputError
from tests.support.pictures import photo_bytes, write_photos
from tests.support.project import said, work_through


def tags_of(system, version):
    catalogue = catalogue_of(system, version)
    rows = zip(catalogue.assets, catalogue.codes, strict=True)
    return {asset.name: version.schema.decode(codes) for asset, codes in rows}


def test_an_update_queues_only_its_new_assets(manager, people, art, system, version):
    (art / "new.png").write_bytes(photo_bytes(2000))
    catalogue = art / "catalogue.csv"
    catalogue.write_text(catalogue.read_text().replace("medium,side", ",") + "new,new.png,,\n")
    report = add_system(actor=manager, name="Sketches", path=art, version=version)
    assert (report.assets, report.new, report.untagged) == (6, 1, 1)
    assert tags_of(system, version)["bob"] == said("medium side")
    round = coverage.queue_untagged(actor=manager, system=system, version=version)
    with pytest.raises(InputError, match="tagged, queued"):
        coverage.queue_untagged(actor=manager, system=system, version=version)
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
    schema = served_version().schema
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
    found = [(gap.tags, gap.count, gap.distance) for gap in coverage.gaps(system, round)]
    assert found == [(said("long none"), 3, 2), (said("medium middle"), 1, 2)]
