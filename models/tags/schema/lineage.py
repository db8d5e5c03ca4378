"""How a schema's attributes and options descend from the version before, and what carries over.

An old option's *heirs* are the new options that replace it. With one heir, its labels carry over:
that is keeping, renaming or merging. With several (a split) or none, a label is dropped and the
question has to be asked again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from models.common.errors import InputError
from models.tags.schema import UNKNOWN_NAME, Attribute, Schema
from models.tags.schema.files import schema_to_data


@dataclass(frozen=True)
class Descent:
    """How one attribute descends from the version before."""

    was: str
    """The attribute's name in the version before."""
    heirs: Mapping[str, list[str]]
    """Maps each of its old options to the new options that replace it."""

    def sources_of(self, option: str) -> list[str]:
        return [old for old, heirs in self.heirs.items() if option in heirs]


Lineage = Mapping[str, Descent]
"""The descent of each attribute, by its new name. An attribute that is absent is new."""


def read_history(data: Sequence[Mapping[str, Any]]) -> tuple[Lineage, ...]:
    """Parses plain data into the lineage of each version from the second on."""
    return tuple({name: Descent(**descent) for name, descent in step.items()} for step in data)


def carry(answers: Mapping[str, str], lineage: Lineage) -> dict[str, str]:
    """Converts answers to the next version, and drops those that have no single heir."""
    carried = {}
    for name, descent in lineage.items():
        old = answers.get(descent.was, "")
        heirs = [UNKNOWN_NAME] if old == UNKNOWN_NAME else descent.heirs.get(old, [])
        if len(heirs) == 1:
            carried[name] = heirs[0]
    return carried


def lineage_by_name(old: Schema, new: Schema) -> Lineage:
    return read_lineage(old, new, schema_to_data(new))


def read_lineage(old: Schema, new: Schema, data: Mapping[str, Any]) -> Lineage:
    """Reads the lineage from the `was` keys of `data`, which `new` was made from.

    An attribute or option with no `was` descends from the one of the same name.
    """
    lineage = {}
    for attribute, entry in zip(new.attributes, data["attributes"], strict=True):
        was = entry.get("was", attribute.name if attribute.name in old.names else "")
        if was:
            try:
                lineage[attribute.name] = _descent(old.attribute(str(was)), attribute, entry)
            except InputError as error:
                raise InputError(f"'was' in {attribute.name}: {error}") from None
    return lineage


def data_with_lineage(schema: Schema, lineage: Lineage) -> dict[str, Any]:
    """Returns the schema as plain data, with every `was` spelled out."""
    data = schema_to_data(schema)
    for entry in data["attributes"]:
        descent = lineage.get(entry["name"])
        entry["was"] = descent.was if descent else ""
        for option in entry["options"]:
            option["was"] = descent.sources_of(option["name"]) if descent else []
    return data


def listed_sources(was: Any) -> list[str]:
    """Returns an option's `was`, which is one name or a list of them, as a list."""
    return list(map(str, was if isinstance(was, list) else [was] if was else []))


def _descent(old: Attribute, new: Attribute, entry: Mapping[str, Any]) -> Descent:
    heirs: dict[str, list[str]] = {name: [] for name in old.option_names}
    for name, option in zip(new.option_names, entry["options"], strict=True):
        same_name = [name] if name in heirs else []
        was = option.get("was", same_name) if isinstance(option, Mapping) else same_name
        for source in {old.name_of(old.code_of(source)) for source in listed_sources(was)}:
            if source == UNKNOWN_NAME:
                raise InputError(f"'{UNKNOWN_NAME}' is no option, and always stays as it is.")
            heirs[source].append(name)
    return Descent(old.name, heirs)
