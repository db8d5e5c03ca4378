"""The words that a prompt may use, from the files in `data`. things.yaml gives the notation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache

from avatar_engine.words.colours import colour_names, shades
from avatar_engine.words.data import data_file

_TOKEN = re.compile(r"#(?:[0-9a-f]{6}|[0-9a-f]{3})\b|\d+\.\d+|[^\W_]+|[,;:.!?()\n=]")
_SPELLINGS = (
    (re.compile(r"\[\s*v\s*\](\s+(person|man|woman)\b)?"), " person "),
    (re.compile(r"\b(he|she|who|it|that)'s\b"), r"\1 is"),
    (re.compile(r"\b(ca|wo|do|does|is|are|should|has|have)n'?t\b"), "not"),
    (re.compile(r"\b([3-8])' ?(\d\d?)?"), r"\1 foot \2"),
    (re.compile(r"'(s|m|re|ve|d|ll)\b"), ""),
    (re.compile(r"\b(\w{1,20})-free\b"), r"no \1"),
    (re.compile(r"[&+]"), " and "),
    (re.compile(r"\s[-–—/]+\s|[–—|•]"), ","),
)


class Rank(IntEnum):
    """Of two words that set the same tag or colour, the one of higher rank wins."""

    IMPLIED = 0
    ROLE = 1
    REMOVAL = 2
    SOFT = 3
    NOUN = 4
    ADJECTIVE = 5
    FIRM = 6


@dataclass(frozen=True)
class Setting:
    name: str
    options: tuple[str, ...]
    """The option or colour to set, and then any options that would do as well."""
    rank: Rank
    is_colour: bool = False


Meaning = tuple[Setting, ...]


@dataclass
class Term:
    """All that one word or phrase can mean. "Tan" is both a colour and a quality of a person."""

    slot: str = ""
    """For a noun, the slot that it fills. A role's is its section of roles.yaml."""
    meaning: Meaning = ()
    qualities: dict[str, Meaning] = field(default_factory=dict)
    """For an adjective, its meaning by what it describes."""
    colour: str = ""
    tint: str = ""
    shade: str = ""
    link: str = ""
    """For a small word, its work in a sentence, as grammar.yaml names it."""

    @property
    def is_role(self) -> bool:
        return self.slot in data_file("roles")

    @property
    def is_pattern(self) -> bool:
        return any(one.name == "top_pattern" for one in self.qualities.get("top", ()))

    @property
    def is_comparative(self) -> bool:
        """Whether it changes the colour that a part has, as "darker" does."""
        return self.shade.endswith("er")

    @property
    def kind(self) -> str:
        """A noun's first tag, such as `bottom=skirt`."""
        return f"{self.meaning[0].name}={self.meaning[0].options[0]}" if self.meaning else ""


def tokens_of(text: str) -> list[str]:
    """Splits text into words and punctuation, in lower case and without accents."""
    text = unicodedata.normalize("NFKD", text.replace("’", "'")).casefold()
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return _TOKEN.findall(text)


def meaning_of(text: str, rank: Rank = Rank.NOUN) -> Meaning:
    settings = []
    for written in text.split():
        if written == "any":
            continue
        name, sign, value = re.split("([=:])", written.rstrip("?!"))
        if sign == ":":
            colour = colour_names().get(value.replace("_", " "), f"#{value}")
            settings.append(Setting(name, (colour,), _rank(written, min(rank, Rank.NOUN)), True))
        else:
            settings.append(Setting(name, tuple(value.split("|")), _rank(written, rank)))
    return tuple(settings)


def _rank(written: str, usual: Rank) -> Rank:
    return {"?": Rank.SOFT, "!": Rank.FIRM}.get(written[-1], usual)


@cache
def lexicon() -> dict[tuple[str, ...], Term]:
    """Returns each known word or phrase, by its tokens."""
    terms: defaultdict[tuple[str, ...], Term] = defaultdict(Term)

    def each(phrases: str) -> Iterator[Term]:
        return (terms[tuple(tokens_of(phrase))] for phrase in " ".join(phrases.split()).split(","))

    for slot, written, phrases in _lines(data_file("things")):
        for term in each(phrases):
            term.slot, term.meaning = slot, meaning_of(written)
    for slot, phrases, written in _lines(data_file("roles")):
        for term in each(phrases):
            term.slot, term.meaning = slot, meaning_of(written)
    for target, written, phrases in _lines(data_file("qualities")):
        for term in each(phrases):
            term.qualities[target] = meaning_of(written, Rank.ADJECTIVE)
            if target == "top" and "top_pattern" in written:
                lower = written.replace("top", "bottom")
                term.qualities["bottom"] = meaning_of(lower, Rank.ADJECTIVE)
            if target == "person" and written.startswith("sleeves"):
                term.qualities["top"] = term.qualities[target]
    for link, phrases in data_file("grammar")["words"].items():
        for term in each(phrases):
            term.link = link
    for marks, link in {",)": "comma", ";.!?\n": "stop", ":=(": "is"}.items():
        for mark in marks:
            terms[(mark,)].link = link
    for name in colour_names():
        terms[tuple(name.split())].colour = name
    for word, name in data_file("colours")["tints"].items():
        terms[(word,)].colour = terms[(word,)].tint = name
    for name in shades():
        terms[tuple(name.split())].shade = name
    return dict(terms)


def words_by_topic() -> dict[str, list[str]]:
    """Returns the nouns and adjectives of each slot, the roles and the colours."""
    topics = defaultdict(list)
    slot_of_kind = {term.kind: term.slot for term in lexicon().values() if not term.is_role}
    for tokens, term in sorted(lexicon().items()):
        own = {slot_of_kind.get(target, target) for target in term.qualities}
        own.add("roles" if term.is_role else term.slot)
        for topic in own - {""} | ({"colours"} if term.colour else set()):
            topics[topic].append(" ".join(tokens))
    return dict(sorted(topics.items()))


def _lines(sections: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, str, str]]:
    return ((name, *line) for name, lines in sections.items() for line in lines.items())
