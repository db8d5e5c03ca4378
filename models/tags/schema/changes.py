"""The difference between two versions of a schema, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from models.tags.schema import Attribute, Schema
from models.tags.schema.lineage import Descent, Lineage


@dataclass(frozen=True)
class Change:
    subject: str
    text: str
    asks_again: bool = False


def changes(old: Schema, new: Schema, lineage: Lineage) -> list[Change]:
    found = []
    for attribute in new.attributes:
        if descent := lineage.get(attribute.name):
            for text, asks in _attribute_changes(old.attribute(descent.was), attribute, descent):
                found.append(Change(attribute.name, text, asks))
        else:
            found.append(Change(attribute.name, "New attribute", asks_again=True))
    kept = [lineage[name].was for name in new.names if name in lineage]
    found += [Change(name, "Attribute removed") for name in old.names if name not in kept]
    if kept != sorted(kept, key=old.names.index):
        found.append(Change(new.name, "Attributes reordered"))
    for kind, before, after in (
        ("Rule", old.rules, new.rules),
        ("Default", old.defaults, new.defaults),
    ):
        found += [Change(kind, f"Removed: {rule}") for rule in before if rule not in after]
        found += [Change(kind, f"Added: {rule}") for rule in after if rule not in before]
    return found


def _attribute_changes(
    old: Attribute, new: Attribute, descent: Descent
) -> Iterator[tuple[str, bool]]:
    for field in ("name", "type", "weight", "sees"):
        if getattr(old, field) != getattr(new, field):
            yield f"{field.title()} {getattr(old, field)} → {getattr(new, field)}", False
    if old.question != new.question:
        yield "Question reworded", False
    for name in old.option_names:
        heirs = descent.heirs[name]
        if len(heirs) != 1:
            yield f"Split {name} → {', '.join(heirs)}" if heirs else f"Removed {name}", True
    order = []
    for option in new.options:
        sources = descent.sources_of(option.name)
        whole = [name for name in old.option_names if descent.heirs[name] == [option.name]]
        if not sources:
            yield f"Added {option.name}", False
        elif len(whole) > 1:
            yield f"Merged {', '.join(whole)} → {option.name}", False
        elif whole:
            before = old.options[old.code_of(whole[0])]
            order.append(old.code_of(before.name))
            if before.name != option.name:
                yield f"Renamed {before.name} → {option.name}", False
            for field in ("definition", "picture"):
                if getattr(before, field) != getattr(option, field):
                    yield f"New {field} for {option.name}", False
    if order != sorted(order):
        yield "Options reordered", False
