"""Finds the lexicon's words in a prompt, with its ages, heights and compound colours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from avatar_engine.figure.palette import difference
from avatar_engine.words.colours import Colour, is_basic
from avatar_engine.words.lexicon import Rank, Term, lexicon, meaning_of, tokens_of
from models.vision.photos import hex_colour

_LONGEST_PHRASE, _LONGEST_MEASURE = 6, 8
_SHORTEST_SLIP, _LONGEST_WORD = 6, 20
_PLURALS = (("(?<!s)s$", ""), ("(?<=[shx])es$", ""), ("ies$", "y"), ("men$", "man"))
_SMALL_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBERS = {word: n for n, word in enumerate(_SMALL_NUMBERS.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_DECADES = {word[:-1] + "ies": n for word, n in _NUMBERS.items() if word[-1] == "y"} | {"teens": 15}
_AGES = {"child": 10, "teen": 20, "young": 40, "middle_aged": 60, "old": 10_000}
"""The age at which each option of `apparent_age` ends."""
_SHORT_CM, _TALL_CM = 160, 180
_AGE_PATTERNS = (
    re.compile(r"(\d{1,4}) ?(?:(?:years?|yrs?)(?: old| of age)?|y ?o|something|ish)\b"),
    re.compile(r"(?:aged?(?: of| :| is)?|about|around|of) (\d{1,3})\b(?!\.| ?(?:f[oet]|cm|y))"),
    re.compile(r"(?:in (?:his|her|their|my)|early|mid|late) (?:(?:early|mid|late) )?(\d\d)s\b"),
    re.compile(r"(?:,|\(|is|am|i) (\d\d?)s?(?= [,.)]| and| with|$)"),
)
_FEET = re.compile(r"([3-8]) ?(?:foot|feet|ft)(?: (\d\d?)(?: inches| inch)?)?(?: tall)?\b")
_CENTIMETRES = re.compile(r"(?:(\d{3}) ?cm|([12]\.\d\d?) ?m(?:etres|eters)?)(?: tall)?\b")
_SAME_FAMILY = 62
_UNKNOWN = Term()


@dataclass(eq=False)
class Word:
    """A word or a phrase of the prompt."""

    tokens: list[str]
    term: Term
    colour: Colour | None = None
    is_used: bool = False

    @property
    def is_unknown(self) -> bool:
        return self.term is _UNKNOWN

    def colour_on(self, part: str) -> str:
        assert self.colour
        return self.colour.on(part)


def scan(prompt: str) -> list[Word]:
    words: list[Word] = []
    for word in _words(tokens_of(prompt)):
        while word.colour and words and (blend := _blend(words[-1], word.colour)):
            word = Word(words.pop().tokens + word.tokens, word.term, blend)
        words.append(word)
    return words


def _words(tokens: list[str]) -> Iterator[Word]:
    spellings, at = [_spellings(token) for token in tokens], 0
    while at < len(tokens):
        measure = _measure(tokens[at : at + _LONGEST_MEASURE])
        count, term = measure or _longest(spellings[at : at + _LONGEST_PHRASE])
        if term is _UNKNOWN and tokens[at].startswith("#"):
            term = Term(colour=hex_colour(tokens[at]))
        yield Word(tokens[at : at + count], term, Colour(term.colour) if term.colour else None)
        at += count


def _longest(spellings: list[list[str]]) -> tuple[int, Term]:
    """Returns the longest phrase's length and term. Only its last word may be a plural."""
    for count in range(len(spellings), 0, -1):
        start = tuple(forms[0] for forms in spellings[: count - 1])
        for last in spellings[count - 1]:
            if term := lexicon().get((*start, last)):
                return count, term
    return 1, _UNKNOWN


def _spellings(token: str) -> list[str]:
    """Returns the token, mended if it is a slip, and then its singular."""
    forms = [token, *(re.sub(plural, one, token) for plural, one in _PLURALS)]
    if len(token) < _SHORTEST_SLIP or not _known_tokens().isdisjoint(forms):
        return forms
    # Only slips that seldom make another word are mended: letters doubled or swapped.
    places = range(1, min(len(token), _LONGEST_WORD))
    slips = (
        slip
        for at in places
        for slip in (
            token[:at] + token[at - 1 :],
            token[:at] + token[at + 1 :] if token[at] == token[at - 1] else "",
            token[:at] + token[at + 1 : at + 2] + token[at] + token[at + 2 :],
        )
    )
    return [next((slip for slip in slips if slip in _known_tokens()), token)]


@cache
def _known_tokens() -> frozenset[str]:
    return frozenset(token for phrase in lexicon() for token in phrase)


def _measure(tokens: list[str]) -> tuple[int, Term] | None:
    """Returns the length and the term of an age or a height with which the tokens start."""
    figures: list[str] = []
    sizes: list[int] = []
    for before, token in zip(["", *tokens], tokens, strict=False):
        if _NUMBERS.get(before, 0) >= 20 and _NUMBERS.get(token, 10) < 10:
            figures[-1], sizes[-1] = str(_NUMBERS[before] + _NUMBERS[token]), 2
        else:
            figures.append(f"{_DECADES[token]}s" if token in _DECADES else token)
            figures[-1] = str(_NUMBERS.get(token, figures[-1]))
            sizes.append(1)
    text = " ".join(figures)
    if found := _FEET.match(text):
        written = _height(30.48 * int(found[1]) + 2.54 * int(found[2] or 0))
    elif found := _CENTIMETRES.match(text):
        written = _height(float(found[1]) if found[1] else 100 * float(found[2]))
    elif found := next(filter(None, (pattern.match(text) for pattern in _AGE_PATTERNS)), None):
        written = "apparent_age=" + next(name for name in _AGES if int(found[1]) < _AGES[name])
    else:
        return None
    term = Term(qualities={"person": meaning_of(written, Rank.FIRM)})
    return sum(sizes[: len(found[0].split())]), term


def _height(centimetres: float) -> str:
    if centimetres < _SHORT_CM:
        return "height=short"
    return "height=tall" if centimetres > _TALL_CM else "height=average"


def _blend(before: Word, colour: Colour) -> Colour | None:
    """Returns the one colour that a word and the colour after it name, if they name one."""
    if before.term.shade:
        return replace(colour, shades=(*colour.shades, before.term.shade))
    if not before.colour or not is_basic(colour.name):
        return None
    if not before.term.tint and not is_basic(before.colour.name):
        # "Emerald green" is one colour, and "navy white" is two.
        is_one = difference(before.colour.on("top"), colour.on("top")) < _SAME_FAMILY
        return before.colour if is_one else None
    if {"black", "white"} & {before.colour.name, colour.name} and not before.term.tint:
        return None
    return replace(colour, shades=before.colour.shades, tint=before.colour.name)
