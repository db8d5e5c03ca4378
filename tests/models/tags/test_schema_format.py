import math
from pathlib import Path

import pytest
from hypothesis import given

from models import tags
from models.common.errors import InputError
from models.tags.schema.files import OPTION_PICTURES, load_schema, schema_from_data, schema_to_data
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


def test_every_builtin_option_has_a_definition_and_a_picture():
    for attribute in load_schema("portrait").attributes:
        for option in attribute.options:
            assert option.definition
            assert (OPTION_PICTURES / option.picture).is_file()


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
