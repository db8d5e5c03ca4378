"""The predictors that are served together, and which of them answers each attribute.

They form a fallback chain. An attribute is answered by the latest predictor that was trained on
it, under whatever name. Every predictor's own names stay in use, so a client that knows the
earlier ones goes on finding them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress

from models.common.errors import InputError
from models.common.wording import spelling_key, suggest
from models.tags.schema import UNKNOWN, UNKNOWN_NAME, Attribute
from models.tags.schema.alignment import Alignment, VersionedSchema, align
from models.tags.schema.rules import check_rules, without_contradicted

STARTER_NAME = "starter"

Choices = dict[str, list[str]]
"""Maps an attribute to the options that an answer in another schema may stand for."""


@dataclass(frozen=True)
class Source:
    """Where an attribute's answer comes from: a predictor's index, and its counterpart there."""

    index: int
    alignment: Alignment


class PredictorChain:
    def __init__(
        self,
        members: Mapping[str, VersionedSchema],
        untrained: Mapping[str, Collection[str]] | None = None,
    ) -> None:
        """Takes each predictor's schema by its name: the latest release first, the starter last.

        `untrained` has, by the same names, the attributes that a predictor was not trained on.
        """
        self.names, self.members = list(members), list(members.values())
        self.schemas = [member.schema for member in self.members]
        self.untrained = [
            set(map(member.schema.column_of, (untrained or {}).get(name, ())))
            for name, member in members.items()
        ]
        """The columns of each predictor's untrained attributes."""
        self._alignments: dict[tuple[int, int], dict[int, Alignment]] = {}

    @cached_property
    def sources(self) -> list[dict[int, Source]]:
        """For each predictor, by column, the attributes that another one answers.

        That is a later predictor or, for an untrained attribute, failing that an earlier one.
        """
        found = []
        for index, member in enumerate(self.members):
            beneath = self.sources_for(member, range(index + 1, len(self.members)))
            fallbacks = {column: beneath[column] for column in self.untrained[index] & {*beneath}}
            found.append(fallbacks | self.sources_for(member, range(index)))
        return found

    @cached_property
    def running(self) -> list[int]:
        """The indices of the predictors that have something to add to what the others say."""
        return [
            index
            for index, (schema, sources) in enumerate(zip(self.schemas, self.sources, strict=True))
            if sum(source.alignment.is_exact for source in sources.values()) < len(schema.names)
        ]

    @cached_property
    def reported(self) -> dict[str, int]:
        """Maps each attribute's name to the latest predictor that has an answer under that name."""
        users = defaultdict(list)
        for index, schema in enumerate(self.schemas):
            for name in schema.names:
                users[name].append(index)
        return {name: min(users[name], key=partial(self._is_guessing, name)) for name in users}

    @cached_property
    def answered_by(self) -> dict[str, list[str]]:
        """Maps each predictor's name to the reported attributes that it answers."""
        answered: dict[str, list[str]] = {name: [] for name in self.names}
        for name, index in self.reported.items():
            column = self.schemas[index].column_of(name)
            while source := self.sources[index].get(column):
                index, column = source.index, source.alignment.column
            answered[self.names[index]].append(name)
        return {name: attributes for name, attributes in answered.items() if attributes}

    def alignments(self, source: int, target: int) -> dict[int, Alignment]:
        """Aligns two of the predictors' schemas, and caches the result."""
        if (source, target) not in self._alignments:
            self._alignments[source, target] = align(self.members[source], self.members[target])
        return self._alignments[source, target]

    def sources_for(self, target: VersionedSchema, among: range | None = None) -> dict[int, Source]:
        """Maps each column of any schema to the latest predictor that was trained on it."""
        return {
            column: Source(index, alignment)
            for index in reversed(range(len(self.members)) if among is None else among)
            for column, alignment in align(self.members[index], target).items()
            if alignment.column not in self.untrained[index]
        }

    def checked(self, typed: Mapping[str, str]) -> dict[str, str]:
        """Validates tags in any of the predictors' schemas, and spells them as those do."""
        answers, indices = {}, set()
        for name, option in typed.items():
            index, attribute, code = self._find(name, option)
            answers[attribute.name] = attribute.name_of(code)
            indices.add(index)
        for index in sorted(indices):
            own = unambiguous(self.choices(answers, index))
            kept = without_contradicted(self.schemas[index], own)
            check_rules(self.schemas[index], kept, kept)
            for name in own.keys() - kept.keys():
                answers.pop(name, None)
        return answers

    def choices(self, answers: Mapping[str, str], index: int) -> Choices:
        """Translates answers from any of the predictors' schemas into that of one."""
        found: Choices = {}
        for name, option in answers.items():
            for attribute, options in self._counterparts(name, option, index):
                if attribute not in found or attribute == name:
                    found[attribute] = options
        return found

    def in_starter_schema(self, typed: Mapping[str, str]) -> dict[str, str]:
        """Translates tags into the starter's schema. One that it lacks stays as it was typed."""
        answers: dict[str, str] = {}
        for name, option in typed.items():
            choices = {}
            with suppress(InputError):
                choices = self.choices({name: option}, len(self.members) - 1)
            translated = {ours: options[0] for ours, options in choices.items() if options}
            is_own = spelling_key(name) in translated
            answers = answers | translated if is_own else (translated or {name: option}) | answers
        return without_contradicted(self.schemas[-1], answers)

    def _counterparts(self, name: str, option: str, index: int) -> Iterator[tuple[str, list[str]]]:
        origin, attribute, code = self._find(name, option)
        column, schema = self.schemas[origin].column_of(attribute.name), self.schemas[index]
        related = self.alignments(origin, index)
        for target, alignment in related.items():
            if alignment.column == column:
                ours = schema.attributes[target]
                linked = compress(ours.option_names, alignment.links[code])
                yield ours.name, [UNKNOWN_NAME] if code == UNKNOWN else list(linked)
        if attribute.name in schema.names and schema.column_of(attribute.name) not in related:
            namesake, wanted = schema.attribute(attribute.name), attribute.name_of(code)
            yield namesake.name, [wanted] * (wanted in (*namesake.option_names, UNKNOWN_NAME))

    def _find(self, name: str, option: str) -> tuple[int, Attribute, int]:
        """Finds the latest predictor that knows both the attribute and the option."""
        named = self._by_key.get(spelling_key(name))
        if not named:
            schemas = " or ".join(dict.fromkeys(schema.name for schema in self.schemas))
            hint = suggest(name, self.reported)
            message = f"'{name[:80]}' is not an attribute of {schemas}. {hint}"
            raise InputError(message, "unknown_attribute")
        for index, attribute in named:
            with suppress(InputError):
                return index, attribute, attribute.code_of(option)
        index, attribute = named[0]
        return index, attribute, attribute.code_of(option)  # raises, naming the latest options

    def _is_guessing(self, name: str, index: int) -> bool:
        """Returns whether an attribute is untrained, and no other predictor can answer it."""
        column = self.schemas[index].column_of(name)
        return column in self.untrained[index] and column not in self.sources[index]

    @cached_property
    def _by_key(self) -> dict[str, list[tuple[int, Attribute]]]:
        found: dict[str, list[tuple[int, Attribute]]] = {}
        for index, schema in enumerate(self.schemas):
            for attribute in schema.attributes:
                found.setdefault(spelling_key(attribute.name), []).append((index, attribute))
        return found


def unambiguous(choices: Choices) -> dict[str, str]:
    """Keeps the choices that have exactly one option."""
    return {name: options[0] for name, options in choices.items() if len(options) == 1}
