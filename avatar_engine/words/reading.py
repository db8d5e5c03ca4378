"""Turns a prompt's nouns, and what describes them, into the tags and colours that it changes."""

from collections import defaultdict
from dataclasses import dataclass

from avatar_engine.figure.palette import OPEN_TOPS, PARTS
from avatar_engine.figure.style import Style
from avatar_engine.words.claims import Claims
from avatar_engine.words.colours import shaded
from avatar_engine.words.data import data_file
from avatar_engine.words.garments import GARMENT_SLOTS, asked_option, keep_old_top, shown_garments
from avatar_engine.words.lexicon import Rank, meaning_of
from avatar_engine.words.parsing import parse
from avatar_engine.words.phrases import Phrase
from avatar_engine.words.removal import deny, remove
from avatar_engine.words.roles import dress_as, role_of
from avatar_engine.words.scanning import Word, scan
from models.common.avatar_limits import MAX_PROMPT_LENGTH
from models.common.errors import InputError

_PART_OF_SLOT = {"hat": "headwear", "moustache": "beard", "face": "skin", "head": "hair"}
_PART_OF_SLOT |= {"costumes": "top", "beings": "skin"}


@dataclass(frozen=True)
class Reading:
    tags: dict[str, str]
    colours: dict[str, str]
    unused: list[str]
    """The words that set nothing, in lower case."""


def check_length(prompt: str) -> None:
    if len(prompt) > MAX_PROMPT_LENGTH:
        raise InputError(f"A prompt may have {MAX_PROMPT_LENGTH:,} characters.", "too_large")


def read_prompt(prompt: str, style: Style | None = None) -> Reading:
    """Returns the changes that a prompt asks for, and the words of it that could not be used.

    `style` is that of the person whom it changes, from photos or an earlier draft, if there is one.
    """
    check_length(prompt)
    if not prompt.strip():
        return Reading({}, {}, [])
    words = scan(prompt)
    nouns = parse(words)
    role = role_of(nouns, has_person=style is not None)
    claims, by_slot = Claims(style, role), defaultdict(list)
    for phrase in nouns:
        if phrase.is_negated:
            remove(phrase, claims)
        else:
            by_slot[phrase.slot].append(phrase)
    for slot, phrases in by_slot.items():
        for phrase in shown_garments(phrases, claims) if slot in GARMENT_SLOTS else phrases:
            _describe(phrase, claims)
    dress_as(role, claims)
    keep_old_top(claims)
    if not style:
        _read_pronouns(words, claims)
    tags, colours = claims.settled()
    unused = (token for word in words if not word.is_used for token in word.tokens)
    return Reading(tags, colours, list(dict.fromkeys(one for one in unused if one[-1].isalnum())))


def _describe(phrase: Phrase, claims: Claims) -> None:
    meaning = () if phrase.term.is_role else phrase.term.meaning
    if phrase.slot in GARMENT_SLOTS and not asked_option(phrase, claims):
        meaning = meaning[1:]
        if claims.style and "the" in phrase.links and phrase.term.meaning:
            claims.add(meaning_of(f"{phrase.slot}={claims.style[phrase.slot]}"), rank=Rank.ROLE)
    if phrase.slot == "person" and claims.style:
        # "A girl" says little of the age of someone whose photos are given.
        meaning = tuple(setting for setting in meaning if setting.rank != Rank.SOFT)
    claims.add(meaning, phrase.noun)
    colours = []
    for word in phrase.words:
        quality = phrase.meaning_of(word)
        if word.colour and quality and quality[0].name == "hair_colour":
            claims.paint("hair", word.colour_on("hair"), word)
        elif word.colour and (not quality or quality[0].is_colour or len(word.tokens) > 1):
            colours.append(word)
        elif word.term.is_comparative and _part_of(phrase) in set(PARTS) - {"skin"}:
            _shade(_part_of(phrase), word, claims)
        elif quality is not None:
            claims.add(quality, word)
    deny(phrase, claims)
    _colour(phrase, colours, claims)


def _part_of(phrase: Phrase) -> str:
    return _PART_OF_SLOT.get(phrase.slot, phrase.slot)


def _colour(phrase: Phrase, colours: list[Word], claims: Claims) -> None:
    """Gives a noun's colours to its parts in turn: the second is that of a pattern or a lining."""
    parts = [_part_of(phrase)]
    if phrase.slot == "outfit" and len(colours) == 1:
        parts = ["top", "bottom", *(["shoes", "inner"] if "all" in phrase.links else [])]
        colours = colours * len(parts)
    elif phrase.slot == "outfit":
        parts = ["top", "pattern" if phrase.has_pattern else "bottom"]
    elif phrase.slot in ("top", "bottom"):
        is_open = claims.tags().get(phrase.slot) in OPEN_TOPS and not phrase.has_pattern
        parts.append("inner" if is_open else "pattern")
        if len(colours) > 1 and not is_open:
            claims.add(meaning_of(f"{phrase.slot}_pattern=stripes?"))
        for word in phrase.pattern_colours:
            claims.paint("pattern", word.colour_on("pattern"), word)
    elif phrase.slot == "lips" and colours:
        claims.add(meaning_of("lipstick=yes"))
    is_metal = claims.now["being"] == "robot" and parts == ["skin"]
    for word, part in zip(colours, parts, strict=False):
        if part in PARTS:
            colour = word.colour_on("metal" if is_metal else part)
            claims.paint(part, colour, word)
            if is_metal and claims.now["top"] in ("armour", "spacesuit"):
                claims.add(meaning_of(f"top:{colour[1:]}? shoes:{colour[1:]}?"))


def _shade(part: str, word: Word, claims: Claims) -> None:
    """Makes a part darker, lighter or brighter than it is."""
    if colour := (claims.style or Style()).colours.get(part):
        claims.paint(part, shaded(colour, word.term.shade), word)


def _read_pronouns(words: list[Word], claims: Claims) -> None:
    for token in (token for word in words for token in word.tokens):
        if written := data_file("grammar")["pronouns"].get(token):
            claims.add(meaning_of(f"styling={written}"), rank=Rank.IMPLIED)
