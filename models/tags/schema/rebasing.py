"""Bringing up to date the `was` keys of a schema file that is older than the last version.

A key whose change some version has already made is not applied again. A name that a version has
changed is followed to what it is called now.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from models.tags.schema import Attribute, Schema
from models.tags.schema.lineage import Descent, Lineage, listed_sources

_NEW = Descent("", {})


def rebased(data: Mapping[str, Any], steps: Sequence[Lineage], last: Schema) -> dict[str, Any]:
    """Rewrites a valid schema's data, which may predate the `steps`, to descend from `last`."""
    attributes = []
    for entry in data["attributes"]:
        name = entry["name"].strip()
        was, options = str(entry.get("was", name if name in last.names else "")), entry["options"]
        if name in last.names and any(step.get(name, _NEW).was == was for step in steps):
            was = name
        for step in () if was in last.names else steps:
            was = next((new for new, descent in step.items() if descent.was == was), was)
        if was in last.names:
            descents, is_dated = _descents(was, steps), "based_on" in data
            options = _rebased_options(options, descents, last.attribute(was), is_dated)
        attributes.append({**entry, "was": was, "options": options})
    return {**data, "attributes": attributes}


def _descents(name: str, steps: Sequence[Lineage]) -> list[Descent]:
    """Returns the descents that lead to an attribute since it was new, the oldest first."""
    descents = []
    for step in reversed(steps):
        descents.append(step.get(name, _NEW))
        if not (name := descents[-1].was):
            break
    return descents[::-1]


def _rebased_options(
    options: Sequence[Any], descents: Sequence[Descent], last: Attribute, is_dated: bool
) -> list[Any]:
    """Rewrites the options' `was` keys.

    Unless the file says which version it is based on, a name that `last` has means that option.
    """
    entries = [one if isinstance(one, Mapping) else {"name": one} for one in options]
    names = {entry["name"].strip() for entry in entries}

    def now(source: str) -> list[str]:
        heirs = [source]
        for descent in descents if is_dated or source not in last.option_names else ():
            heirs = [heir for old in heirs for heir in descent.heirs.get(old, [old])]
        # Of the halves of an earlier split, it means one that the file no longer names.
        unclaimed = [heir for heir in heirs if heir not in names]
        return unclaimed or (heirs if heirs and source not in heirs else [source])

    for index, entry in enumerate(entries):
        if "was" in entry:
            name, sources = entry["name"].strip(), set(listed_sources(entry["was"]))
            is_applied = any(set(descent.sources_of(name)) == sources for descent in descents)
            if is_applied and name in last.option_names:
                was = [name, *(sources - names).intersection(last.option_names)]
            else:
                was = [heir for source in sources for heir in now(source)]
            entries[index] = {**entry, "was": was}
    return entries
