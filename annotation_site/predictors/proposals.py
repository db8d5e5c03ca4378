"""Putting the model server's tags into the terms of a round, whichever schema it has."""

from collections.abc import Mapping
from itertools import compress
from statistics import fmean
from typing import Any

from annotation_site.schemas.models import SchemaVersion
from models.common.errors import InputError
from models.common.wording import spelling_key
from models.releases.chain import PredictorChain
from models.tags.schema import UNANSWERED, UNKNOWN_NAME, Attribute
from models.tags.schema.alignment import align
from models.tags.schema.rules import rule_breakers, with_implied


class Proposer:
    def __init__(self, chain: PredictorChain, version: SchemaVersion) -> None:
        self._version, self._schema = version, version.schema
        self._routes: dict[str, tuple[str, dict[str, str]]] = {}
        """By question: the served attribute, and what each of its options comes to."""
        served = {spelling_key(name): name for name in chain.reported}
        for attribute in self._schema.attributes:
            name = served.get(spelling_key(attribute.name))
            if name and (shared := _by_name(chain, name, attribute)):
                self._routes[attribute.name] = name, shared
        for place in reversed(range(len(chain.members))):
            for column, kin in align(chain.members[place], version.versioned).items():
                theirs, ours = (
                    chain.schemas[place].attributes[kin.column],
                    self._schema.attributes[column],
                )
                if chain.reported[theirs.name] == place:
                    heirs = (list(compress(ours.option_names, row)) for row in kin.links)
                    pairs = zip(theirs.option_names, heirs, strict=True)
                    options = {option: found[0] for option, found in pairs if len(found) == 1}
                    self._routes[ours.name] = theirs.name, options

    def __call__(self, tags: Mapping[str, Mapping[str, Any]]) -> tuple[dict[str, str], float]:
        """→ the answers that are clear and break no rule, and the mean confidence in them"""
        if not self._routes:
            raise InputError(f"No served predictor answers a question of {self._version}.")
        answers, confidences = {}, []
        for question, (name, options) in self._routes.items():
            value = tags[name]["value"] if name in tags else ""
            if answer := value if value == UNKNOWN_NAME else options.get(value):
                answers[question] = answer
                confidences.append(tags[name]["confidence"])
        codes = self._schema.encode(answers)
        codes[rule_breakers(self._schema, codes[None])[0]] = UNANSWERED
        return with_implied(self._schema, self._schema.decode(codes)), fmean(confidences or [0])


def _by_name(chain: PredictorChain, name: str, attribute: Attribute) -> dict[str, str]:
    """The options that an attribute shares with a served one of the same name."""
    ours = {spelling_key(option): option for option in attribute.option_names}
    theirs = chain.schemas[chain.reported[name]].attribute(name).option_names
    return {option: ours[spelling_key(option)] for option in theirs if spelling_key(option) in ours}
