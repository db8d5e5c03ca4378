import csv
import io
import json
import re
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from defusedxml.ElementTree import fromstring
from hypothesis import given
from hypothesis import strategies as st

from models.common import json_lists
from models.common.errors import InputError
from models.labels.files import read_labels
from models.labels.labelstudio.interface import HOTKEYS, choice_result, format_config
from models.tags.schema.files import load_schema, parse_schema_file, schema_from_data
from models.tags.schema.formats import read_config
from tests.support.tags import EXAMPLE, rows_of, schemas

THEIRS = """
<View>
  <Image name="photo" value="$url"/>
  <Header value="Does it smile?"/>
  <choices name="smile" toname="photo">
    <Choice value="Yes, broadly" alias="yes" hint="Teeth show."/><Choice value="no"/>
    <Choice value="Unknown"/>
  </choices>
  <Rating name="quality" toName="photo" maxRating="3"/>
  <Choices name="things" toName="photo" choice="multiple">
    <Choice value="a"/><Choice value="b"/>
  </Choices>
  <TextArea name="comment" toName="photo"/>
</View>
"""
JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-5, 5)
    | st.sampled_from(["", "long", "length", "2026"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["id", "choices", "email", "from_name", "value"]), inner)
    ),
    max_leaves=5,
)


def annotation(who=1, time="10:00", **answers):
    results = [choice_result(*answer) for answer in answers.items()]
    return {"completed_by": who, "result": results, "updated_at": f"2026-01-01T{time}Z"}


def task(number, *annotations, image=None, **more):
    data = {"image": image or f"s3://bucket/{number}.jpg"}
    return {"id": number, "data": data, "annotations": list(annotations), **more}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")

    def read(content, schema=EXAMPLE, name="export.json"):
        (folder / name).write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode()
        )
        return read_labels(folder / name, schema)

    return read


def answers_in(labels):
    schema = labels.table.schema
    return [(item, who, schema.decode(codes)) for item, who, codes in labels.table.rows()]


def test_a_config_becomes_a_schema_and_what_is_no_tag_is_named():
    data, notes = parse_schema_file(THEIRS, "theirs")
    smile, quality = schema_from_data(data).attributes
    assert (smile.type, smile.question, smile.option_names) == (
        "nominal",
        "Does it smile?",
        ("yes", "no"),
    )
    assert (smile.options[0].definition, quality.type) == ("Teeth show.", "ordinal")
    assert quality.option_names == ("1", "2", "3")
    assert notes == ["Left out, since they take no single choice: things, comment"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<View><Image></View>", "not valid XML: mismatched tag: line 1"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><View>&b;</View>', "no DOCTYPE"),
        ("<View>" * 50_000 + "</View>" * 50_000, "no single-choice"),
    ],
    ids=["broken", "entities", "deep"],
)
def test_a_wrong_config_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_schema_file(text, "theirs")


@given(schemas(), st.text("a <>&\"'$é", min_size=1).map(str.strip).filter(bool))
def test_any_schema_survives_a_config_and_its_words_stay_text(schema, word):
    first = schema.attributes[0]
    options = (replace(first.options[0], name=word, definition=word), *first.options[1:])
    schema = replace(schema, attributes=(replace(first, options=options), *schema.attributes[1:]))
    config = format_config(schema)
    again = schema_from_data(parse_schema_file(config, schema.name)[0])
    assert [replace(one, question="") for one in again.attributes] == list(schema.attributes)
    for choice in fromstring(config).iter("Choice"):
        assert "$" not in choice.get("value") + choice.get("html")
        assert "<" not in choice.get("html").rpartition("</span>")[2]


def test_every_built_in_option_has_a_picture_and_a_key_of_its_own():
    config = format_config(load_schema("portrait"))
    choices = list(fromstring(config).iter("Choice"))
    assert [choice.get("hotkey") for choice in choices] == list(HOTKEYS[: len(choices)])
    assert len(set(HOTKEYS)) == len(HOTKEYS)
    for choice in choices:
        style = re.search(r"tags-option-\d+", choice.get("html"))[0]
        assert f".{style} {{ background-image: url(data:image/svg+xml" in config
    assert read_config(config).pictures == {"image": "image"}


def test_what_breaks_the_schema_is_listed_with_its_task_and_the_rest_is_kept(read):
    two_picks = annotation(length="long")
    two_picks["result"].append(
        choice_result("parting", "") | {"value": {"choices": ["side", "none"]}}
    )
    labels = read(
        [
            task(1, annotation(length="lnog", parting="side"), annotation(2, mood="fine")),
            task(2, two_picks),
            task(3, annotation(length="short", parting="side")),
            task(
                4, annotation(time="12:00", length="long"), annotation(time="11:00", length="short")
            ),
            task(
                5,
                annotation(length="long") | {"was_cancelled": True},
                drafts=[annotation(length="long")],
            ),
        ]
    )
    assert [(item, answers) for item, _, answers in answers_in(labels)] == [
        ("1.jpg", {"parting": "side"}),
        ("2.jpg", {"length": "long"}),
        ("3.jpg", {"length": "short"}),
        ("4.jpg", {"length": "long"}),
    ]
    assert [problem.replace("label-studio-", "") for problem in labels.problems] == [
        "Task 1 (1.jpg), 1: 'lnog' is not an option of length. Did you mean 'long'?",
        "Task 1 (1.jpg), 2: no answer fits the schema.",
        "Task 2 (2.jpg), 1: parting takes one answer, and has 2.",
        "Task 4 (4.jpg), 1: annotated twice, differently. The later one counts.",
        "Task 3 (3.jpg), 1: parting 'side' breaks a rule: when length is short, parting is none.",
    ]
    assert labels.table.notes[0] == "export.json: ignored answers to: mood"


def test_items_are_named_after_their_files_and_two_pictures_are_never_one(read):
    addresses = [
        "/data/upload/3/8f2a1b3c-1.jpg",
        "/data/upload/3/00000000-1.jpg",
        "/data/local-files/?d=train%2FZo%C3%AB.jpg",
        "https://cdn.example.org/val/2%20b.jpg?signature=x",
        "/tasks/5/resolve/?fileuri=czM6Ly9idWNrZXQvYS8zLmpwZw==",
        "data:image/png;base64,AAAA",
    ]
    tasks = [task(n, annotation(length="long"), image=one) for n, one in enumerate(addresses, 1)]
    names = ("1.jpg", "task 2: 1.jpg", "train/Zoë.jpg", "val/2 b.jpg", "a/3.jpg", "task 6")
    assert read(tasks).table.items == names


def test_an_answer_that_began_from_a_prediction_is_marked(read):
    made = annotation(length="long") | {"created_at": "2026-01-01T10:00Z"}
    earlier, later = ({"result": [{}], "created_at": f"2026-01-01T{at}:00Z"} for at in ("09", "11"))
    tasks = [
        task(1, made | {"parent_prediction": 7}),
        task(2, made, predictions=[earlier]),
        task(3, made, predictions=[later, 8]),
    ]
    assert read(tasks).is_prefilled.tolist() == [True, True, False]


@given(schemas(), st.data())
def test_json_json_min_and_csv_read_alike(read, schema, data):
    rows = data.draw(rows_of(schema, min_size=1, max_size=4))
    answers = [schema.decode(np.array(row)) for row in rows]
    whole = [task(n, annotation(7, **given)) for n, given in enumerate(answers)]
    flat = [
        {"annotation_id": n, "annotator": 7, "id": n, "lead_time": 1, "url": f"{n}.jpg"} | given
        for n, given in enumerate(answers)
    ]
    out = io.StringIO()
    writer = csv.DictWriter(out, flat[0], delimiter=data.draw(st.sampled_from(",;\t")))
    writer.writeheader()
    writer.writerows(flat)
    expected = [(f"{n}.jpg", "label-studio-7", given) for n, given in enumerate(answers)]
    assert answers_in(read(whole, schema)) == expected
    assert (
        answers_in(read(b"\xef\xbb\xbf" + json.dumps(flat, indent=1).encode(), schema, "min"))
        == expected
    )
    assert answers_in(read(out.getvalue().encode(), schema, "export.csv")) == expected


@given(
    st.lists(st.dictionaries(st.text(), JSON_VALUES)), st.integers(2, 9), st.sampled_from([None, 1])
)
def test_a_json_list_reads_the_same_wherever_its_pieces_end(
    tmp_path_factory, entries, piece, indent
):
    path = tmp_path_factory.getbasetemp() / "list.json"
    path.write_text(json.dumps(entries, indent=indent))
    with mock.patch.object(json_lists, "_CHUNK", piece):
        assert list(json_lists.json_entries(path)) == entries
        path.write_text("".join(f"{json.dumps(one, indent=indent)}\n\n" for one in [{}, *entries]))
        assert list(json_lists.json_entries(path))[1:] == entries


def test_ratings_in_each_spelling(read):
    schema = schema_from_data(parse_schema_file(THEIRS, "theirs")[0])
    rated = {"completed_by": 1, "result": [{"from_name": "quality", "value": {"rating": 2}}]}
    flat = [
        {"id": n, "annotator": 1, "quality": one}
        for n, one in enumerate([[{"rating": 2}], '[{"rating": 2}]', 2])
    ]
    assert read([task(9, rated), *flat], schema).table.codes[:, 1].tolist() == [1, 1, 1, 1]


@given(
    st.sampled_from(["id", "completed_by", "result", "lead_time", "updated_at", "value"]),
    JSON_VALUES,
)
def test_any_json_in_any_place_is_read_or_refused_clearly(read, key, value):
    odd = annotation(length="long")
    odd["result"][0][key] = odd[key] = value
    try:
        labels = read([task(1, annotation(length="short")), task(2, odd) | {key: value}])
    except InputError as error:
        assert "entry 2" in error.message
    else:
        assert answers_in(labels)[0] == ("1.jpg", "label-studio-1", {"length": "short"})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'[{"data": {}}, {"data": ', "entry 2: it is not valid JSON"),
        (b'{"tasks": []}', "a list of tasks"),
        (b"[]", "has no annotations"),
        (b"[1]", "entry 1: this is not a Label Studio task"),
        (b"[" * 3_000_000, "entry 1: it is nested too deeply"),
        (b'[{"a": "' + b"x" * 3_000_000 + b'"}]', "or over 1 MB"),
        (b"[{}] [{}]", "goes on after"),
        ("[{}]".encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_faulty_export_is_refused_with_its_cause(read, monkeypatch, content, cause):
    monkeypatch.setattr(json_lists, "MAX_ENTRY_BYTES", 2**20)
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("who", [3, 3.0, "3", "3.0", "3,0"])
def test_an_annotators_id_is_the_same_after_pandas_or_a_spreadsheet(read, who):
    table = f"id;annotation_id;annotator;lead_time;length\n1;1;{who};5;long\n".encode()
    for labels in (read([task(1, annotation(who, length="long"))]), read(table, name="a.csv")):
        assert labels.table.annotators == ("label-studio-3",)
