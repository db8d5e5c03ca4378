"""The figure's tags: a schema that extends `person`, and which of its options go together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import yaml

from models.common.errors import InputError
from models.common.wording import spelling_key
from models.tags.schema import UNKNOWN_NAME, Attribute, Option, Rule, Schema
from models.tags.schema.files import load_schema
from models.tags.schema.rules import check_rules, without_contradicted

_BRAID = ("braid", "braid_count", "braid_position", "braid_type")


@dataclass(frozen=True)
class _Pairing(Rule):
    """A rule whose options are in order of preference, unless the attribute is `varied`."""

    varied: frozenset[str] = frozenset()


@cache
def _data() -> Any:
    return yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CBaseLoader)


@cache
def figure_schema() -> Schema:
    """Returns `person` with more hats, and with the clothes, the body and the expression."""
    person, hats = load_schema("person"), tuple(_data()["hats"])
    inherited = (
        replace(one, options=(*one.options, *map(Option, hats))) if one.name == "hat" else one
        for one in person.attributes
    )
    own = (
        Attribute(name, "nominal", 0, tuple(map(Option, options)))
        for name, options in _data()["attributes"].items()
    )
    rules = (
        replace(rule, then={"hat": (*rule.then["hat"], *hats)})
        if rule.when == {"headwear": ("hat",)}
        else rule
        for rule in person.rules
    )
    return Schema("figure", (*inherited, *own), tuple(rules))


def checked_tags(tags: Mapping[str, str]) -> dict[str, str]:
    """Validates typed or predicted tags, spells them as the schema does, and drops the unknown."""
    schema = figure_schema()
    answers = schema.decode(schema.encode({spelling_key(name): tags[name] for name in tags}))
    known = {name: option for name, option in answers.items() if option != UNKNOWN_NAME}
    known = without_contradicted(schema, known)
    check_rules(schema, known, known)
    braid = {known[name] for name in _BRAID if name in known}
    if braid & {"no", "none"} and braid - {"no", "none"}:
        raise InputError(
            "A braid's count, position and type are all none, or none is.", "broken_rule"
        )
    return known


def completed_tags(
    stated: Mapping[str, str], earlier: Mapping[str, str], seed: str = ""
) -> dict[str, str]:
    """Returns an option for every attribute: the stated one, or one that goes with those.

    `earlier` holds the tags of the figure that is being changed, if any. They are kept wherever
    they suit what is stated.
    """
    tags, suits, fills = dict(stated), _pairings("suits"), _pairings("fills")
    _follow(suits, tags, earlier, seed)
    tags = {**earlier, **tags}
    plain = _data()["plain"] | {name: first for name, (first, *_) in _data()["attributes"].items()}
    for name, option in plain.items():
        if name not in tags:
            _follow(suits + fills, tags, {}, seed)
            tags.setdefault(name, option)
    _follow(suits, tags, {}, seed)
    return {name: tags[name] for name in figure_schema().names}


def pick(choices: Sequence[str], seed: str, purpose: str) -> str:
    """Returns the same choice for the same seed and purpose, and the first for an empty seed."""
    return choices[crc32(f"{purpose} {seed}".encode()) // 7 % len(choices) if seed else 0]


def _follow(
    pairings: Sequence[_Pairing], tags: dict[str, str], earlier: Mapping[str, str], seed: str
) -> None:
    """Adds to `tags` what goes with them. A tag that is as it was in `earlier` changes nothing."""
    for pairing in pairings:
        if (
            not pairing.then.keys() <= tags.keys()
            and all(tags.get(name) in options for name, options in pairing.when.items())
            and any(tags[name] != earlier.get(name) for name in pairing.when)
        ):
            for name, options in pairing.then.items():
                fresh = pick(options, seed, name) if name in pairing.varied else options[0]
                tags.setdefault(name, earlier[name] if earlier.get(name) in options else fresh)
            return _follow(pairings, tags, earlier, seed)
    return None


@cache
def _pairings(kind: str) -> tuple[_Pairing, ...]:
    schema = figure_schema()

    def options(side: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
        return {
            name: schema.attribute(name).option_names
            if listed == "any"
            else tuple([listed] if isinstance(listed, str) else listed)
            for name, listed in side.items()
        }

    listed = [
        _Pairing(
            options(entry["when"]),
            options(entry.get("then", {}) | entry.get("vary", {})),
            frozenset(entry.get("vary", ())),
        )
        for entry in _data()[kind]
    ]
    rules = [_Pairing(rule.when, rule.then) for rule in schema.rules if kind == "suits"]
    return (*listed, *rules)
