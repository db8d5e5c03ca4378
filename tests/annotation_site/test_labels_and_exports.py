import pytest

from annotation_site.accounts.models import Person
from annotation_site.rounds.datasets import export_round
from annotation_site.rounds.labels import import_label_file
from annotation_site.rounds.models import Round
from annotation_site.rounds.report import Report
from annotation_site.rounds.results import Results
from annotation_site.rounds.selectors import progress
from annotation_site.rounds.services import add_photos
from models.tags.dataset import open_dataset
from models.tags.errors import InputError
from models.tags.splits import content_hash, split_of
from tests.support.project import body_of, client_of, rows_of, said, work_through

TABLE = "file,annotator,length,parting\n0.png,x,long,side\n0.png,y,long,\n1.PNG,x,short,none\n"


@pytest.fixture
def load(tmp_path, photos, version):
    def load(text, round_name="imported", schema="example", skip_missing=False):
        (tmp_path / "tags.csv").write_text(text)
        options = {"round_name": round_name, "schema": schema, "skip_missing": skip_missing}
        return import_label_file(path=tmp_path / "tags.csv", **options)

    return load


def test_a_table_makes_its_round_and_a_second_import_only_follows_edits(load):
    round = load(TABLE).round
    assert (round.overlap, progress(round).left) == (2, 1)
    again = load(TABLE.replace("short,none", "medium,none"), "Imported", schema=None)
    assert (again.added, again.changed, again.unchanged) == (0, 1, 2)
    assert Results(round).tags == {"0.png": said("long side"), "1.png": said("medium none")}
    assert not Person.objects.get(username="x").has_usable_password()


def test_a_table_with_an_unknown_photo_changes_nothing_unless_told_to_skip(load):
    text = TABLE + "absent.png,z,long,side\n"
    with pytest.raises(InputError, match=r"not in the library: absent\.png"):
        load(text)
    assert (Round.objects.count(), Person.objects.count()) == (0, 0)
    assert load(text, skip_missing=True).missing == ["absent.png"]


def test_an_import_never_overwrites_work_done_on_the_site(people, start, load):
    round = start(count=1)
    work_through(round, people[0], "medium side")
    with pytest.raises(InputError, match=r"already tagged 0\.png differently on the site"):
        load(TABLE.replace(",x,", ",ann,"), round.name)
    assert Results(round).tags == {"0.png": said("medium side")}


def test_a_downloaded_table_imports_to_the_same_answers(manager, load):
    round = load(TABLE.replace(",y,", ",=cmd(),")).round
    text = body_of(client_of(manager).get(f"/api/rounds/{round.pk}/export/table/")).decode()
    assert ",'=cmd()," in text
    assert rows_of(load(text, "copy").round) == rows_of(round)


def test_a_photo_keeps_its_side_as_more_are_added(people, start, tmp_path):
    round, sides = start(count=20, overlap=1), []
    for name in ("before", "after"):
        work_through(round, people[0])
        export_round(actor=None, round=round, folder=tmp_path / name)
        dataset = open_dataset(tmp_path / name)
        assert all(
            content_hash(dataset.path_of(one).read_bytes()) == one.sha256 for one in dataset.photos
        )
        sides.append({photo.name: photo.split for photo in dataset.photos})
        if name == "before":
            add_photos(actor=None, round=round, count=None)
    assert (len(sides[0]), len(sides[1])) == (20, 40)
    assert sides[0].items() <= sides[1].items()
    assert set(sides[1].values()) == {"train", "validation", "test"}


def test_prefilled_answers_reach_neither_agreement_nor_a_test_split(
    people, photos, start, tmp_path
):
    round = start(count=40)
    round.tasks.exclude(item=photos[0]).update(prefill=said("long side"))
    work_through(round, people[0], "long side")
    work_through(round, people[1], lambda one: "long side" if one.is_prefilled else "medium side")
    length = Report(round).agreement["attributes"]["length"]
    assert (length["items"], length["agreement_exists"]) == (1, 0)
    dataset = export_round(actor=None, round=round, folder=tmp_path / "out")
    usable = [photo.sha256 for photo in photos[1:] if split_of(photo.sha256) != "test"]
    assert len(usable) < 39
    assert [photo.sha256 for photo in dataset.photos][1:] == usable == dataset.sources["prefilled"]


def test_an_untagged_round_exports_nothing(start, tmp_path):
    with pytest.raises(InputError, match="no tagged photo"):
        export_round(actor=None, round=start(), folder=tmp_path / "out")
    assert not (tmp_path / "out").exists()
