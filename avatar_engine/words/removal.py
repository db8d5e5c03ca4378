"""What a negation takes away: "no hat", "take off the jacket", "not smiling"."""

from avatar_engine.figure.palette import OPEN_TOPS
from avatar_engine.figure.style import Style
from avatar_engine.words.claims import Claims
from avatar_engine.words.data import data_file
from avatar_engine.words.garments import is_shirt
from avatar_engine.words.lexicon import Meaning, Rank, meaning_of
from avatar_engine.words.phrases import Phrase


def remove(phrase: Phrase, claims: Claims) -> None:
    noun, term = phrase.noun, phrase.term
    if not noun or term.is_role or term.slot == "person":
        return
    adjectives = [word for word in phrase.words if phrase.meaning_of(word)]
    removal = data_file("grammar")["removal"].get(term.slot)
    if adjectives and not term.meaning:
        # "No long hair" is not a bald head.
        phrase.denied += adjectives
        deny(phrase, claims)
    elif term.slot == "top":
        if is_shirt(phrase):
            return
        _take_off_top(claims)
    elif removal and not (term.slot in ("hair", "shoes") and len(_options(term.meaning)) == 1):
        claims.add(meaning_of(removal), rank=Rank.REMOVAL)
    elif term.meaning:
        _undo(term.meaning, claims)
    else:
        return
    for word in (noun, *adjectives, *phrase.colours):
        word.is_used = True


def deny(phrase: Phrase, claims: Claims) -> None:
    """Takes back what a noun's negated adjectives say."""
    for word in phrase.denied:
        meaning = phrase.meaning_of(word)
        _undo(meaning or (), claims)
        word.is_used = meaning is not None or bool(word.colour and phrase.colours)


def _options(meaning: Meaning) -> tuple[str, ...]:
    return meaning[0].options if meaning else ()


def _undo(meaning: Meaning, claims: Claims) -> None:
    """Takes back the first of a word's tags, if the figure has it."""
    if not meaning or claims.now.get(meaning[0].name) not in _options(meaning):
        return
    name = meaning[0].name
    undone = data_file("grammar")["removal"].get(f"{name}={claims.now[name]}")
    claims.add(meaning_of(undone or f"{name}={Style()[name]}"), rank=Rank.REMOVAL)


def _take_off_top(claims: Claims) -> None:
    """Leaves the shirt that was under a jacket, in its own colour."""
    top = claims.now["top"]
    if top in (*OPEN_TOPS, "hoodie"):
        under = "shirt" if top in ("suit", "lab_coat") else "t_shirt"
        inner = claims.style.colours.get("inner", "") if claims.style else ""
        claims.add(meaning_of(f"top={under} top:{inner[1:] or 'white'}"), rank=Rank.REMOVAL)
