import math
from pathlib import Path

import pytest
from hypothesis import given

from models import tags
from models.common.errors import InputError
from models.labels.labelstudio.interface import format_config
from models.tags.schema.files import (
    OPTION_PICTURES,
    load_schema,
    parse_schema_file,
    schema_from_data,
    schema_to_data,
)
from models.tags.schema.formats import format_yaml, parse_yaml
from tests.support.tags import EXAMPLE_YAML, schemas


def parse(text):
    return schema_from_data(parse_yaml(text))


def test_hairstyle_is_the_papers_table_1():
    attributes = load_schema("hairstyle").attributes
    assert math.prod(len(attribute.options) for attribute in attributes) == 460_800
    assert [attribute.weight for attribute in attributes] == [2.25, 2, 1, 2.25, 1, 5, 2, 1, 1]
    assert [i for i, attribute in enumerate(attributes) if attribute.is_ordinal] == [0, 2, 3, 4]


def test_portrait_is_hairstyle_and_four_that_weigh_nothing():
    hair, portrait = load_schema("hairstyle"), load_schema("Portrait")
    assert portrait.attributes[:9] == hair.attributes
    assert (portrait.rules, portrait.defaults) == (hair.rules, hair.defaults)
    assert [attribute.weight for attribute in portrait.attributes[9:]] == [0] * 4


def test_person_is_portrait_and_more_that_weigh_nothing():
    portrait, person = load_schema("portrait"), load_schema("person")
    assert person.attributes[:13] == portrait.attributes
    assert person.rules[:2] == portrait.rules
    assert not person.weighted[13:].any()


def test_every_builtin_option_has_a_definition_and_a_picture():
    shown = {"unknown.svg"}
    for attribute in load_schema("person").attributes:
        assert attribute.question
        assert all(option.definition for option in attribute.options)
        pictures = {option.picture for option in attribute.options}
        assert len(pictures) == len(attribute.options)
        shown |= pictures
    assert shown == {path.name for path in OPTION_PICTURES.iterdir()}


def test_a_file_extends_a_builtin_schema(tmp_path):
    (path := tmp_path / "dressed.yaml").write_text(
        "name: dressed\nextends: Hairstyle\n"
        "attributes: [{name: tie, type: nominal, sees: Shoulders, options: [no, yes]}]\n"
        "rules: [{when: {braid: yes}, then: {tie: no}}]"
    )
    hair, dressed = load_schema("hairstyle"), load_schema(path)
    assert dressed.names == (*hair.names, "tie")
    assert (dressed.rules[:-1], dressed.defaults) == (hair.rules, hair.defaults)
    assert (hair.sees, dressed.sees) == ("head", "shoulders")
    assert parse(format_yaml(schema_to_data(dressed))) == dressed
    assert (
        parse_schema_file(format_config(dressed), "x")[0]["attributes"][-1]["sees"] == "shoulders"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: portriat", "Did you mean 'portrait'"),
        ("extends: [portrait]", "'extends' needs a name"),
        ("extends: portrait\nrules: none", "rules must be a list"),
        ("extends: portrait\nattributes: [{name: Braid, type: nominal, options: [a, b]}]", "twice"),
    ],
)
def test_a_faulty_extension_is_refused_with_its_cause(text, message, tmp_path):
    (path := tmp_path / "more.yaml").write_text(f"name: more\n{text}")
    with pytest.raises(InputError, match=message):
        load_schema(path)


def test_the_package_names_no_attribute():
    source = "".join(path.read_text() for path in Path(tags.__file__).parent.glob("*.py"))
    assert [name for name in load_schema("portrait").names if name in source] == []


def test_names_that_yaml_would_convert_stay_text():
    schema = parse(
        "name: 7\nattributes: [{name: on, type: Nominal, options: [no, NA, 1, null, 1.0]}]"
    )
    assert schema.attribute("on").option_names == ("no", "NA", "1", "null", "1.0")
    assert parse(format_yaml(schema_to_data(schema))) == schema


@given(schemas())
def test_any_schema_survives_yaml(schema):
    assert parse(format_yaml(schema_to_data(schema))) == schema


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("type: ordinal", "type: scale", "'ordinal' or 'nominal'"),
        ("weight: 2.25", "sees: feet", "'head' or 'shoulders'"),
        ("weight: 2.25", "weight: nan", "number from 0 to 100"),
        ("weight: 2.25", "wieght: 2", "Did you mean 'weight'"),
        ("weight: 2.25", "weight: 2, weight: 3", "given twice"),
        ("medium, long", "medium, Short", "has 'Short' twice"),
        ("medium, long", "medium, unknown", "reserve"),
        ("name: parting", "name: File", "reserve"),
        ("[short, medium, long]", "[short]", "2 to 200"),
        ("length: short", "length: shrt", "Did you mean 'short'"),
        ("length: short", "length: unknown", "no option"),
        ("{parting: [none]}", "{length: [long]}", "both"),
        ("medium,", "{name: medium, picture: 'https://example.org/a.png'},", "data URI"),
        ("medium,", "{name: medium, picture: 'data:image/svg+xml;base64,AA'},", "data URI"),
        ("name: example", "name: [", "not valid YAML"),
        ("name: example", "name: " + "[" * 5000, "deeply nested"),
    ],
)
def test_a_faulty_schema_is_refused_with_its_cause(old, new, message):
    with pytest.raises(InputError, match=message):
        parse(EXAMPLE_YAML.replace(old, new))


def test_a_mistyped_builtin_name_gets_a_hint():
    with pytest.raises(InputError, match="Did you mean 'hairstyle'"):
        load_schema("hairstlye")
