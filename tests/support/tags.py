"""Small schemas and tables, and strategies that make up more."""

from hypothesis import strategies as st

from models.tags.catalogue import Asset, Catalogue
from models.tags.schema import Attribute, Option, Schema
from models.tags.schema.files import schema_from_data
from models.tags.schema.formats import parse_yaml
from models.tags.schema.rules import rule_breakers, with_implied
from models.tags.table import TagTable

EXAMPLE_YAML = """
name: example
attributes:
  - {name: length, type: ordinal, weight: 2.25, options: [short, medium, long]}
  - {name: parting, type: nominal, weight: 2, options: [none, side, middle]}
rules:
  - {when: {length: short}, then: {parting: [none]}}
"""
EXAMPLE = schema_from_data(parse_yaml(EXAMPLE_YAML))


def codes(text, schema=EXAMPLE):
    """From option names in order; a dash is unanswered."""
    named = zip(schema.names, text.split(), strict=True)
    return schema.encode({name: option for name, option in named if option != "-"})


def table_of(schema=EXAMPLE, **items):
    """Each item's rows are by annotators 0, 1, 2 and so on."""
    rows = (
        (item, str(annotator), codes(row, schema))
        for item, listed in items.items()
        for annotator, row in enumerate(listed)
    )
    return TagTable.from_rows(schema, rows, items)


def catalogue_of(schema=EXAMPLE, **assets):
    rows = ((Asset(name), codes(row, schema)) for name, row in assets.items())
    return Catalogue.from_rows(schema, rows)


def made_up_answers(schema, rng, like=None, slip_rate=0.15):
    """Whole, and within the rules."""
    while True:
        answers = {}
        for attribute in schema.attributes:
            keeps = like and rng.random() > slip_rate
            option = like[attribute.name] if keeps else rng.choice(attribute.option_names)
            answers = with_implied(schema, {attribute.name: option} | answers)
        if not rule_breakers(schema, schema.encode(answers)[None]).any():
            return answers


@st.composite
def schemas(draw):
    attributes = [
        Attribute(
            f"a{number}",
            draw(st.sampled_from(["ordinal", "nominal"])),
            draw(st.sampled_from([0.1, 0.2, 0.3, 1.0, 2.25])),
            tuple(Option(f"o{code}") for code in range(draw(st.integers(2, 5)))),
        )
        for number in range(draw(st.integers(1, 4)))
    ]
    return Schema("made up", tuple(attributes))


def rows_of(schema, **sizes):
    row = st.tuples(*(st.integers(-1, len(one.options) - 1) for one in schema.attributes))
    return st.lists(row, **sizes)
