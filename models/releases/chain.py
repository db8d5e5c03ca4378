"""The predictors that are served together, and which of them answers for what.

Each attribute is answered by the latest predictor that has it, under whatever name. Every
predictor's own names stay in use, so a client that knows the earlier ones goes on finding them.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from models.common.errors import InputError
from models.common.wording import spelling_key, suggest
from models.tags.schema import UNKNOWN, UNKNOWN_NAME, Attribute
from models.tags.schema.alignment import Alignment, VersionedSchema, align
from models.tags.schema.rules import check_rules

STARTER_NAME = "starter"

Choices = dict[str, list[str]]
"""By attribute, the options that an answer in other terms may stand for."""


@dataclass(frozen=True)
class Source:
    """Where an attribute's answer comes from: the place of a later predictor, and its attribute."""

    place: int
    alignment: Alignment


class PredictorChain:
    def __init__(self, members: Mapping[str, VersionedSchema]) -> None:
        """By name: the latest release first, and the starter last."""
        self.names, self.members = list(members), list(members.values())
        self.schemas = [terms.schema for terms in self.members]
        self._kinships: dict[tuple[int, int], dict[int, Alignment]] = {}

    @cached_property
    def sources(self) -> list[dict[int, Source]]:
        """For each predictor, by column, the attributes that a later one answers."""
        return [
            {
                column: Source(later, kin)
                for later in reversed(range(place))
                for column, kin in self.align(later, place).items()
            }
            for place in range(len(self.members))
        ]

    @cached_property
    def running(self) -> list[int]:
        """The places of the predictors that have something to add to what later ones say."""
        return [
            place
            for place, (schema, sources) in enumerate(zip(self.schemas, self.sources, strict=True))
            if sum(source.alignment.is_exact for source in sources.values())
            < len(schema.attributes)
        ]

    @cached_property
    def reported(self) -> dict[str, int]:
        """Every attribute's name → the place of the latest predictor that uses that name."""
        places: dict[str, int] = {}
        for place, schema in enumerate(self.schemas):
            places |= {name: place for name in schema.names if name not in places}
        return places

    @cached_property
    def answered_by(self) -> dict[str, list[str]]:
        """Each predictor's name → the reported attributes that it answers."""
        answered: dict[str, list[str]] = {name: [] for name in self.names}
        for name, place in self.reported.items():
            column = self.schemas[place].column_of(name)
            while source := self.sources[place].get(column):
                place, column = source.place, source.alignment.column
            answered[self.names[place]].append(name)
        return {name: attributes for name, attributes in answered.items() if attributes}

    def align(self, source: int, target: int) -> dict[int, Alignment]:
        if (source, target) not in self._kinships:
            self._kinships[source, target] = align(self.members[source], self.members[target])
        return self._kinships[source, target]

    def sources_for(self, terms: VersionedSchema) -> dict[int, Source]:
        """By column, who answers the attributes of a schema that need not be served."""
        return {
            column: Source(place, kin)
            for place in reversed(range(len(self.members)))
            for column, kin in align(self.members[place], terms).items()
        }

    def checked(self, typed: Mapping[str, str]) -> dict[str, str]:
        """Tags in the terms of any of the predictors, spelt as their schemas spell them."""
        answers, places = {}, set()
        for name, option in typed.items():
            place, attribute, code = self._find(name, option)
            answers[attribute.name] = attribute.name_of(code)
            places.add(place)
        for place in sorted(places):
            own = certain_of(self.choices(answers, place))
            check_rules(self.schemas[place], own, own)
        return answers

    def choices(self, answers: Mapping[str, str], place: int) -> Choices:
        """Answers in the terms of any of the predictors, put into those of one."""
        found: Choices = {}
        for name, option in answers.items():
            for attribute, options in self._counterparts(name, option, place):
                if attribute not in found or attribute == name:
                    found[attribute] = options
        return found

    def in_starter_schema(self, typed: Mapping[str, str]) -> dict[str, str]:
        """For what draws by the starter's names. A tag that it has no name for stays as typed."""
        answers: dict[str, str] = {}
        for name, option in typed.items():
            choices = {}
            with suppress(InputError):
                choices = self.choices({name: option}, len(self.members) - 1)
            translated = {ours: options[0] for ours, options in choices.items() if options}
            is_own = spelling_key(name) in translated
            answers = answers | translated if is_own else (translated or {name: option}) | answers
        return answers

    def _counterparts(self, name: str, option: str, place: int) -> Iterator[tuple[str, list[str]]]:
        origin, attribute, code = self._find(name, option)
        column, schema = self.schemas[origin].column_of(attribute.name), self.schemas[place]
        related = self.align(origin, place)
        for target, kin in related.items():
            if kin.column == column:
                ours = schema.attributes[target]
                linked = compress(ours.option_names, kin.links[code])
                yield ours.name, [UNKNOWN_NAME] if code == UNKNOWN else list(linked)
        if attribute.name in schema.names and schema.column_of(attribute.name) not in related:
            namesake, wanted = schema.attribute(attribute.name), attribute.name_of(code)
            yield namesake.name, [wanted] * (wanted in (*namesake.option_names, UNKNOWN_NAME))

    def _find(self, name: str, option: str) -> tuple[int, Attribute, int]:
        """The latest predictor that knows both the attribute and the option."""
        named = self._by_key.get(spelling_key(name))
        if not named:
            schemas = " or ".join(dict.fromkeys(schema.name for schema in self.schemas))
            hint = suggest(name, self.reported)
            message = f"'{name[:80]}' is not an attribute of {schemas}. {hint}"
            raise InputError(message, "unknown_attribute")
        for place, attribute in named:
            with suppress(InputError):
                return place, attribute, attribute.code_of(option)
        place, attribute = named[0]
        return place, attribute, attribute.code_of(option)  # raises, naming the latest options

    @cached_property
    def _by_key(self) -> dict[str, list[tuple[int, Attribute]]]:
        found: dict[str, list[tuple[int, Attribute]]] = {}
        for place, schema in enumerate(self.schemas):
            for attribute in schema.attributes:
                found.setdefault(spelling_key(attribute.name), []).append((place, attribute))
        return found


def certain_of(choices: Choices) -> dict[str, str]:
    return {name: options[0] for name, options in choices.items() if len(options) == 1}
