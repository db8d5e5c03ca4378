"""Which garment a noun means, and what becomes of garments that are worn over one another."""

from avatar_engine.figure.palette import OPEN_TOPS
from avatar_engine.words.claims import Claims
from avatar_engine.words.data import data_file
from avatar_engine.words.lexicon import Rank, meaning_of
from avatar_engine.words.phrases import Phrase

GARMENT_SLOTS = ("top", "bottom", "shoes", "hat", "neckwear", "glasses")
"""The slots that show one thing at a time."""
_OVER_THE_OLD_TOP = ("jacket", "coat", "raincoat")
_SKIRT_OF = {"dress": "skirt", "gown": "long_skirt"}


def asked_option(phrase: Phrase, claims: Claims) -> str | None:
    """Returns the garment that a noun asks for, or None if it means the one that is worn."""
    if not phrase.term.meaning:
        return None
    first = phrase.term.meaning[0]
    now = claims.now[first.name]
    if len(first.options) > 1 and now in first.options:
        return None
    is_definite = "the" in phrase.links and not phrase.links & {"with", "in", "to", "a"}
    is_worn = _are_alike(first.name, first.options[0], now) or (
        now in OPEN_TOPS and is_shirt(phrase)
    )
    return None if claims.style and is_definite and is_worn else first.options[0]


def is_shirt(phrase: Phrase) -> bool:
    top = phrase.term.kind.removeprefix("top=")
    return _are_alike("top", top, "shirt") and top != "hoodie"


def shown_garments(phrases: list[Phrase], claims: Claims) -> list[Phrase]:
    """Returns those of one slot's nouns that mean the garment that shows: the first or the outer.

    A top that lies under an open one gives it the colour `inner`.
    """
    options = {phrase: asked_option(phrase, claims) for phrase in phrases}
    named = [option for option in options.values() if option]
    if phrases[0].slot != "top":
        return [phrase for phrase in phrases if options[phrase] in (None, *named[:1])]
    worn = [claims.now["top"]] if any(_means_worn(one, options[one]) for one in phrases) else []
    outer = min(named + worn, key=data_file("grammar")["layers"].index, default=claims.now["top"])
    shown = []
    for phrase, option in options.items():
        if option == outer or not (option or (outer in OPEN_TOPS and is_shirt(phrase))):
            shown.append(phrase)
        elif outer in OPEN_TOPS:
            _wear_under(phrase, option, claims)
    if worn and outer == worn[0]:
        claims.add(meaning_of(f"top={outer}"))
    return shown


def keep_old_top(claims: Claims) -> None:
    """Makes a person's new top plain, and leaves the old one showing under a new jacket."""
    style, top = claims.style, claims.tags().get("top")
    if not style or top in (None, style["top"]):
        return
    claims.add(meaning_of("top_pattern=plain"), rank=Rank.IMPLIED)
    if top in _OVER_THE_OLD_TOP and style["top"] not in OPEN_TOPS and "top" in claims.colours():
        claims.add(meaning_of(f"inner:{style.colours['top'][1:]}"), rank=Rank.IMPLIED)


def _means_worn(phrase: Phrase, option: str | None) -> bool:
    return bool(phrase.term.meaning) and not option and not is_shirt(phrase)


def _wear_under(phrase: Phrase, option: str | None, claims: Claims) -> None:
    skirt = _SKIRT_OF.get(option or "")
    claims.add(meaning_of(f"bottom={skirt}?" if skirt else "any"), phrase.noun)
    for word in phrase.colours[:1]:
        for part in ("inner", "bottom") if skirt else ("inner",):
            claims.paint(part, word.colour_on(part), word)


def _are_alike(name: str, one: str, other: str) -> bool:
    groups = (meaning_of(written)[0] for written in data_file("grammar")["alike"])
    return one == other or any(name == of.name and {one, other} <= {*of.options} for of in groups)
