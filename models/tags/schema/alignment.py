"""Which attributes of two schemas ask the same question, and which of their options correspond.

Two versions of one schema are compared where their histories meet, so renames, merges and splits
are followed. Two schemas share an attribute if it once had the same name in both, and at least
half of their options were the same.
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

_LEAST_SHARED = 0.5


@dataclass(frozen=True, eq=False)
class VersionedSchema:
    """A version of a schema."""

    schema: Schema
    history: Sequence[Lineage] = ()
    """How each version from the second up to this one descends from the one before."""


@dataclass(frozen=True, eq=False)
class Alignment:
    """An attribute in the source's terms, as it relates to one in the target's."""

    column: int
    links: NDArray[np.bool_]
    """Which options correspond: [source options, target options]."""

    @property
    def is_exact(self) -> bool:
        """Whether every answer in the source's terms is one answer in the target's."""
        return bool((self.links.sum(axis=1) == 1).all())


@dataclass(frozen=True)
class _Form:
    """An attribute as it was in one version."""

    column: int
    version: int
    codes: Mapping[str, set[int]]
    """Each option of that time → the codes of those that it has become."""


def align(source: VersionedSchema, target: VersionedSchema) -> dict[int, Alignment]:
    """By the target's column. An attribute that the source lacks is absent."""
    theirs = defaultdict(list)
    for name, form in _forms(source):
        theirs[name].append(form)
    pairs: dict[int, list[tuple[_Form, _Form]]] = defaultdict(list)
    for name, form in _forms(target):
        pairs[form.column] += [(other, form) for other in theirs[name] if _alike(other, form)]
    is_one_schema = source.schema.name == target.schema.name

    def closeness(pair: tuple[_Form, _Form]) -> int:
        """The last version that both have or, failing that, the ones before any was changed."""
        first, second = (form.version for form in pair)
        return first if is_one_schema and first == second else -first - second

    return {
        column: _kin(source.schema, target.schema, *max(found, key=closeness))
        for column, found in pairs.items()
        if found
    }


def _forms(terms: VersionedSchema) -> Iterator[tuple[str, _Form]]:
    for column, attribute in enumerate(terms.schema.attributes):
        for name, version, codes in _ancestors(attribute, terms.history):
            by_key = {spelling_key(option): heirs for option, heirs in codes.items()}
            yield spelling_key(name), _Form(column, version, by_key)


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


def _alike(one: _Form, other: _Form) -> bool:
    ours, theirs = one.codes.keys(), other.codes.keys()
    return len(ours & theirs) >= _LEAST_SHARED * len(ours | theirs)


def _kin(source: Schema, target: Schema, theirs: _Form, ours: _Form) -> Alignment:
    attributes = source.attributes[theirs.column], target.attributes[ours.column]
    links = np.zeros([len(attribute.options) for attribute in attributes], bool)
    for option in theirs.codes.keys() & ours.codes.keys():
        for cell in product(theirs.codes[option], ours.codes[option]):
            links[cell] = True
    return Alignment(theirs.column, links)
