"""Schema matching: which attributes of two schemas ask one question, and which options correspond.

Two versions of one schema are compared where their histories meet, so renames, merges and splits
are followed. Two schemas have an attribute in common if it once had the same name in both, and the
Jaccard similarity of its options was at least a half.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from models.common.wording import spelling_key
from models.tags.schema import Attribute, Schema
from models.tags.schema.lineage import Lineage

_MIN_JACCARD = 0.5


@dataclass(frozen=True, eq=False)
class VersionedSchema:
    """A version of a schema, with its history."""

    schema: Schema
    history: Sequence[Lineage] = ()
    """How each version from the second up to this one descends from the one before."""


@dataclass(frozen=True, eq=False)
class Alignment:
    """The source's counterpart of one of the target's attributes."""

    column: int
    """The attribute's column in the source."""
    links: NDArray[np.bool_]
    """Marks the options that correspond: [source options, target options]."""

    @property
    def is_exact(self) -> bool:
        """Whether each of the source's options corresponds to exactly one of the target's."""
        return bool((self.links.sum(axis=1) == 1).all())


@dataclass(frozen=True)
class _Snapshot:
    """An attribute as it was in one version."""

    column: int
    version: int
    codes: Mapping[str, set[int]]
    """Maps each option of that version to the codes of the options that it has become."""


def align(source: VersionedSchema, target: VersionedSchema) -> dict[int, Alignment]:
    """Maps each of the target's columns to its counterpart in the source, if it has one."""
    theirs = defaultdict(list)
    for name, ours in _snapshots(source):
        theirs[name].append(ours)
    pairs: dict[int, list[tuple[_Snapshot, _Snapshot]]] = defaultdict(list)
    for name, ours in _snapshots(target):
        pairs[ours.column] += [(other, ours) for other in theirs[name] if _alike(other, ours)]
    is_one_schema = source.schema.name == target.schema.name

    def closeness(pair: tuple[_Snapshot, _Snapshot]) -> int:
        """Prefers the last version that both have or, failing that, their earliest versions."""
        first, second = (ours.version for ours in pair)
        return first if is_one_schema and first == second else -first - second

    return {
        column: _alignment(source.schema, target.schema, *max(found, key=closeness))
        for column, found in pairs.items()
        if found
    }


def _snapshots(versioned: VersionedSchema) -> Iterator[tuple[str, _Snapshot]]:
    for column, attribute in enumerate(versioned.schema.attributes):
        for name, version, codes in _ancestors(attribute, versioned.history):
            by_key = {spelling_key(option): heirs for option, heirs in codes.items()}
            yield spelling_key(name), _Snapshot(column, version, by_key)


def _ancestors(
    attribute: Attribute, history: Sequence[Lineage]
) -> Iterator[tuple[str, int, dict[str, set[int]]]]:
    name, codes = attribute.name, {name: {code} for code, name in enumerate(attribute.option_names)}
    yield name, len(history) + 1, codes
    for version, lineage in reversed(list(enumerate(history, 1))):
        if (descent := lineage.get(name)) is None:
            return
        name = descent.was
        codes = {
            old: {code for heir in heirs for code in codes.get(heir, ())}
            for old, heirs in descent.heirs.items()
        }
        yield name, version, codes


def _alike(one: _Snapshot, other: _Snapshot) -> bool:
    ours, theirs = one.codes.keys(), other.codes.keys()
    return len(ours & theirs) >= _MIN_JACCARD * len(ours | theirs)


def _alignment(source: Schema, target: Schema, theirs: _Snapshot, ours: _Snapshot) -> Alignment:
    attributes = source.attributes[theirs.column], target.attributes[ours.column]
    links = np.zeros([len(attribute.options) for attribute in attributes], bool)
    for option in theirs.codes.keys() & ours.codes.keys():
        for cell in product(theirs.codes[option], ours.codes[option]):
            links[cell] = True
    return Alignment(theirs.column, links)
