"""Label files as they really come give the clean result in `tagbooth agreement`, or say why not."""

import json

import pytest

from models.common.errors import InputError
from tests.support.command import agreement_in
from tests.support.label_files import (
    CLEAN,
    OTHER_FORMS,
    STUDIO,
    TABLES,
    at,
    mturk,
    saved,
    sheet,
    studio,
)

CONFIG, SCHEMA = STUDIO / "c.xml", TABLES / "s.yaml"
RIGHT = [3, 2, 6, 0.444]
PAIR = """<View><Image name="l" value="$left"/><Image name="r" value="$right"/>
<Choices name="length" toName="l"><Choice value="short"/><Choice value="long"/></Choices>
<Choices name="other" toName="r"><Choice value="short"/><Choice value="long"/></Choices></View>"""


def figures(report, attribute="length"):
    alpha = report["attributes"][attribute]["alpha"]
    return [
        *(report[key] for key in ("items", "annotators", "annotations")),
        alpha and round(alpha, 3),
    ]


@pytest.mark.parametrize(
    ("file", "schema", "note"),
    [
        (STUDIO / "base.json", CONFIG, ""),
        (STUDIO / "preds.json", CONFIG, "6 annotations began from a prediction"),
        (STUDIO / "two.json", STUDIO / "two.xml", ""),
        (STUDIO / "two.json", SCHEMA, "from 'photo', and not from reference"),
        (STUDIO / "old.json", CONFIG, ""),
        (STUDIO / "perproject.json", CONFIG, "in several projects for one photo: a.jpg"),
        (STUDIO / "base.json", STUDIO / "mixed.xml", "no single choice: extras"),
        (STUDIO / "spaces.json", CONFIG, ""),
        (TABLES / "base.csv", SCHEMA, ""),
        (TABLES / "case.csv", SCHEMA, "for one photo: c.jpg and C.JPG"),
        (TABLES / "mturk.csv", SCHEMA, ""),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_file_that_has_failed_gives_the_clean_result(file, schema, note):
    report, notes = agreement_in(file, schema)
    assert figures(report) == RIGHT
    assert note in notes if note else not notes


@pytest.mark.parametrize("name", OTHER_FORMS)
def test_other_files_of_those_kinds_give_it_too(tmp_path, name):
    report, notes = agreement_in(saved(tmp_path, name), SCHEMA)
    assert figures(report) == RIGHT
    assert ("1 row of rejected" in notes) == name.startswith(("mturk", "toloka"))


def test_a_file_of_one_task_is_one_item():
    assert figures(agreement_in(STUDIO / "single.json", CONFIG)[0]) == [1, 2, 2, None]


def test_na_is_missing_unless_an_option_has_that_name(tmp_path):
    assert figures(agreement_in(TABLES / "rna.csv", SCHEMA)[0]) == [2, 3, 5, 1]
    schema = saved(tmp_path, "s.yaml", SCHEMA.read_text().replace("long", "long, NA"))
    assert figures(agreement_in(TABLES / "rna.csv", schema)[0]) == [2, 3, 5, 0.5]


def test_a_number_is_its_option_however_pandas_writes_it(tmp_path):
    schema = saved(tmp_path, "s.yaml", SCHEMA.read_text().replace("short, long", "1, 2"))
    rows = [
        [n, who, item, 1, 1.0 + (label == "long")] for n, (item, who, label) in enumerate(CLEAN)
    ]
    for item in ("file", "id"):
        text = sheet(["annotation_id", "annotator", item, "lead_time", "length"], rows)
        assert figures(agreement_in(saved(tmp_path, "t.csv", text), schema)[0]) == RIGHT


def test_columns_of_other_names_are_asked_for_and_then_read(tmp_path):
    with pytest.raises(InputError, match=r"question,worker,length.*--item-column"):
        agreement_in(TABLES / "long_form.csv", SCHEMA)
    named = ["--item-column", "question", "--annotator-column", "Worker"]
    assert figures(agreement_in(TABLES / "long_form.csv", SCHEMA, *named)[0]) == RIGHT
    rows = [[*row, "batch.csv"] for row in CLEAN]
    path = saved(tmp_path, "t.csv", sheet(["question", "worker", "a=b", "file"], rows))
    with pytest.raises(InputError, match=r"no column of the schema.*--label-column"):
        agreement_in(path, SCHEMA, *named)
    for label in ("a=b", "length=a=b"):
        assert figures(agreement_in(path, SCHEMA, *named, "--label-column", label)[0]) == RIGHT
    with pytest.raises(InputError, match="ATTRIBUTE=COLUMN"):
        agreement_in(path, "hairstyle", *named, "--label-column", "a=b")


@pytest.mark.parametrize("option", ["--item-column", "--annotator-column", "--label-column"])
@pytest.mark.parametrize("file", [TABLES / "base.csv", TABLES / "mturk.csv", STUDIO / "base.json"])
def test_a_named_column_that_is_not_there_is_refused(file, option):
    with pytest.raises(InputError, match="no column 'nowhere'"):
        agreement_in(file, SCHEMA, option, "nowhere")


@pytest.mark.parametrize(
    ("old", "new", "items", "note"),
    [
        ("c.jpg,bo", "old/c.jpg,bo", 4, "may be one: c.jpg and old/c.jpg"),
        ("c.jpg,bo", "c,bo", 4, "may be one: c.jpg and c"),
        ("b.jpg", "C.JPG", 3, "may be one: C.JPG and c.jpg"),
        ("b.jpg", "val/c.jpg", 3, ""),
    ],
)
def test_names_that_may_be_one_photo_count_as_two_and_are_named(tmp_path, old, new, items, note):
    path = saved(tmp_path, "t.csv", (TABLES / "base.csv").read_text().replace(old, new))
    report, notes = agreement_in(path, SCHEMA)
    assert report["items"] == items
    assert note in notes if note else not notes


def test_two_uploads_of_one_name_to_one_project_stay_two_and_are_named(tmp_path):
    path = saved(tmp_path, "t.json", studio(at("/data/upload/1/0a1b2c3{1}-{0}.jpg")))
    report, notes = agreement_in(path, CONFIG)
    assert (report["items"], "may be one: a.jpg, b.jpg, c.jpg" in notes) == (6, True)


def test_projects_that_share_an_account_are_not_taken_for_agreement_in_silence(tmp_path):
    tasks = studio(at("/data/upload/{1}/0a1b2c3d-{0}.jpg"), completed_by=1)
    report, notes = agreement_in(saved(tmp_path, "t.json", tasks), CONFIG)
    assert (report["annotators"], "3 annotations repeat" in notes) == (1, True)
    for task, (_, who, _) in zip(tasks, CLEAN, strict=True):
        task["data"]["team"] = who
    path = saved(tmp_path, "t.json", tasks)
    assert figures(agreement_in(path, CONFIG, "--annotator-column", "team")[0]) == RIGHT


def test_answers_about_another_picture_are_named_and_can_be_read_in_turn(tmp_path):
    tasks = studio(lambda item, _: {"left": f"{item}.jpg", "right": f"{item}2.jpg"}, to_name="l")
    for task in tasks:
        results = task["annotations"][0]["result"]
        results.append(results[0] | {"from_name": "other", "to_name": "r"})
    path, config = saved(tmp_path, "t.json", tasks), saved(tmp_path, "pair.xml", PAIR)
    for options, read, left in (
        ([], "length", "other"),
        (["--item-column", "right"], "other", "length"),
    ):
        report, notes = agreement_in(path, config, *options)
        assert (figures(report, read), report["attributes"][left]["items"]) == (RIGHT, 0)
        assert f"about another picture: {left}" in notes
    with pytest.raises(InputError, match=r"left, right.*--item-column"):
        agreement_in(path, SCHEMA)


def test_a_control_that_a_flat_export_has_beyond_the_schema_is_named(tmp_path):
    rows = [{"id": 1, "annotator": 1, "image": "a.jpg", "length": "long", "extras": "hat"}]
    assert "ignored columns: extras" in agreement_in(saved(tmp_path, "min.json", rows), CONFIG)[1]


def test_an_attribute_that_an_export_lacks_is_named(tmp_path):
    for file in (STUDIO / "base.json", TABLES / "mturk.csv"):
        assert "Nobody answered: other" in agreement_in(file, saved(tmp_path, "c.xml", PAIR))[1]


def test_work_that_is_marked_for_rejection_or_does_not_fit_is_left_out_and_named(tmp_path):
    text = mturk(["Answer.length"], lambda label: [label]).replace("Rejected", "Submitted")
    text = text.rstrip() + ',,"Too fast"\r\nHa,,di,Approved,9,https://x.org/a.jpg,long|short\r\n'
    report, notes = agreement_in(saved(tmp_path, "t.csv", text), SCHEMA)
    assert figures(report) == RIGHT
    assert "Line 9 (a.jpg), di: length takes one answer, and has 2." in notes


def test_an_export_with_no_annotation_says_that(tmp_path):
    tasks = json.loads((STUDIO / "preds.json").read_text())
    path = saved(tmp_path, "t.json", [task | {"annotations": []} for task in tasks])
    with pytest.raises(InputError, match="has no annotations"):
        agreement_in(path, CONFIG)
