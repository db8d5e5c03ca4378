import zipfile
from collections import Counter
from dataclasses import replace

import pytest

from annotation_site.library.models import Item
from annotation_site.predictors.models import Release
from annotation_site.predictors.services import start_training
from annotation_site.rounds.kinds import kind_of
from annotation_site.rounds.models import Round
from annotation_site.rounds.services.lifecycle import change_round
from annotation_site.rounds.work import worklist
from annotation_site.studies import results
from annotation_site.studies.paper_tables import table_2
from annotation_site.studies.services import Plan, create_study
from models.common.errors import InputError
from models.predictor.manifest import read_predictor_info, write_predictor_info
from tests.support.pictures import photo_bytes
from tests.support.project import work_through

LOOKS = ["short none", "medium side", "long side", "long middle"]


@pytest.fixture
def tagged(people, start):
    round = start(count=20)
    for person in people[:2]:
        work_through(round, person, lambda one: LOOKS[one.task.item_id % 4])
    return round


@pytest.fixture
def direct(people, start):
    round = start(count=20, name="picks", kind="direct", version=None)
    work_through(round, people[0], {"asset": "crop"})
    work_through(round, people[1], lambda one: {"asset": ["crop", "bob"][one.task.item_id % 2]})
    return round


@pytest.fixture
def study(system):
    def study(kind, *rounds, **fields):
        plan = Plan(kind, kind, system.pk, 20, 2, [round.pk for round in rounds], **fields)
        return create_study(actor=None, plan=plan)

    return study


def label_of(assignment, position):
    """The letter under which the trial's picture at `position` is shown to this judge."""
    wanted = Item.objects.get(pk=assignment.task.content["pictures"][position])
    return "ABCD"[kind_of(assignment.round).pictures(assignment)[1:].index(wanted)]


def test_matching_has_distractors_with_other_tags_in_shuffled_places(people, tagged, study):
    round = study("matching", tagged)
    for task in round.tasks.all():
        names = Item.objects.filter(pk__in=task.content["pictures"]).values_list("name", flat=True)
        assert len({name.replace("twin", "sweep") for name in names}) == 4
    right = work_through(round, people[0], lambda one: {"choice": label_of(one, 0)})
    work_through(round, people[1], lambda one: {"choice": label_of(one, 1)})
    assert len(Counter(label_of(one, 0) for one in right)) > 1
    (found,) = results.matching(round)
    assert (found.value, found.judgments) == (0.5, 40)
    assert found.interval == pytest.approx((0.35, 0.65), abs=0.01)


def test_a_studys_options_are_labelled_by_the_keys_that_choose_them(people, tagged, study):
    (first, _) = worklist.next_work(study("matching", tagged), people[0])["assignments"]
    assert [option["label"] for option in first["options"]] == [f"Avatar {key}" for key in "1234"]


def test_preference_and_the_papers_table(people, tagged, direct, study):
    round = study("preference", tagged, direct)
    change_round(actor=None, round=round, people=[], overlap=4)

    assert {len(set(task.content["pictures"])) for task in round.tasks.all()} == {2}
    for person in people[:3]:
        work_through(round, person, lambda one: {"choice": label_of(one, 0)})
    work_through(round, people[3], {"choice": "neither"})
    shares = [(share.label, share.value) for share in results.preference(round)]
    assert shares == [("Tags: first", 0.75), ("Direct: picks", 0), ("No preference", 0.25)]
    table = {
        row["label"]: [cell.value for cell in row["cells"]]
        for row in table_2(tagged, direct, None, round)
    }
    assert table["Agreement exists: top 1"] == [0.5, 1]
    assert table["Preference study"] == [0, 0.75]
    assert (table["Seconds a photo: team"], table["Matching study"]) == ([5, 5], [None, None])


def test_another_methods_pictures_are_rated_beside_ours(people, tagged, study, tmp_path):
    with zipfile.ZipFile(tmp_path / "rival.zip", "w") as archive:
        for number in range(6):
            archive.writestr(f"rival/{number}.jpg", photo_bytes(5000 + 300 * number))
    round = study("rating", tagged, uploads=[("rival", str(tmp_path / "rival.zip"))])
    aspects = [name for name, _ in round.study.aspects]
    assert results.ratings(round)[0][1][0].value is None
    work_through(
        round, people[0], lambda one: dict.fromkeys(aspects, "52"[one.task.content["arm"]])
    )
    assert len(aspects) == 4
    means = [(mean.label, mean.value, mean.judgments) for mean in results.ratings(round)[3][1]]
    assert means == [("Tags: first", 5, 6), ("rival", 2, 6)]


def test_a_study_names_the_uploaded_files_that_it_passes_over(photos, system, tmp_path):
    with zipfile.ZipFile(tmp_path / "rival.zip", "w") as archive:
        archive.writestr("0.png", photo_bytes(5000))
        archive.writestr("1.svg", "<svg/>")
    notes, uploads = [], [("rival", str(tmp_path / "rival.zip"))]
    plan = Plan("study", "rating", system.pk, 5, 1, uploads=uploads)
    create_study(actor=None, plan=plan, note=notes.extend)
    assert [note.endswith("1.svg") for note in notes] == [True]


def test_a_study_leaves_out_what_the_served_predictor_was_trained_on(photos, tagged, study):
    run = start_training(actor=None, round=tagged, preset="fast")

    def train_on(seen):
        hashes = frozenset(photo.sha256 for photo in seen)
        write_predictor_info(replace(read_predictor_info(), trained_on=hashes), run.folder)

    train_on(photos[3:])
    Release.objects.create(run=run)
    assert {task.item for task in study("rating", tagged).tasks.all()} == set(photos[:3])
    train_on(photos)
    with pytest.raises(InputError, match="not trained on"):
        study("matching", tagged)
    assert not Round.objects.filter(kind="matching").exists()
