"""docs/data-model.md shows exactly the tables and relations that the site has."""

import re
from pathlib import Path

from django.apps import apps

PAGE = (Path(__file__).parents[2] / "docs" / "data-model.md").read_text()
MODELS = [model for model in apps.get_models() if model.__module__.startswith("annotation_site.")]


def arrow(field):
    """The relation in Mermaid's notation, from the table that is pointed at."""
    target = "}o" if field.many_to_many else "|o" if field.null else "||"
    source = "o|" if field.one_to_one else "o{"
    return (
        f"{field.related_model.__name__} {target}--{source} {field.model.__name__} : {field.name}"
    )


def test_every_table_has_its_sentence():
    described = re.findall(r"^\| `(\w+)` \| `(\w+)` \| .+\. \|$", PAGE, re.MULTILINE)
    assert sorted(described) == sorted((one.__name__, one._meta.app_label) for one in MODELS)


def test_every_table_and_every_relation_is_drawn_once():
    diagrams = "".join(re.findall(r"```mermaid\nerDiagram\n(.*?)```", PAGE, re.DOTALL))
    relations = [
        arrow(field)
        for model in MODELS
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.is_relation and field.related_model in MODELS
    ]
    drawn = [line.strip() for line in diagrams.splitlines() if "--" in line]
    assert sorted(drawn) == sorted(relations)
    assert {model.__name__ for model in MODELS} <= set(diagrams.split())
