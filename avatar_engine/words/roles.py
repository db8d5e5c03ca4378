"""The outfit that a role brings, and which of it gives way to what the prompt states."""

from avatar_engine.figure.palette import MATCHED_TOPS
from avatar_engine.words.claims import Claims
from avatar_engine.words.lexicon import Meaning, Rank, meaning_of
from avatar_engine.words.phrases import Phrase

_NO_OUTFIT = (
    "sleeves=usual top_pattern=plain bottom_pattern=plain neckwear=none gloves=no belt=no cape=no "
    "backpack=no apron=no wings=no headphones=no"
)
_CUT = {"top_length", "side_length", "top_direction", "braid_type", "braid_position"}
_USUAL_LOOKS = {"facial_hair", "beard", "top_length", "hair_colour", "hair", "apparent_age"}
_GOES_WITH = {
    "top": {"top", "top_pattern", "sleeves", "pattern"},
    "bottom": {"bottom", "bottom_pattern"},
    "shoes": {"shoes"},
    "hat": {"hat", "headwear"},
    "neckwear": {"neckwear"},
    "facial_hair": {"facial_hair", "beard"},
    "top_length": _CUT,
    "side_length": _CUT,
    "braid_type": _CUT,
}
"""The tags and colours of a role that go when the prompt gives one of these another option."""


def role_of(nouns: list[Phrase], *, has_person: bool) -> Meaning:
    """Returns what the roles set, the later over the earlier. A person keeps their looks."""
    listed = [
        setting
        for noun in nouns
        if noun.term.is_role and not noun.is_negated
        for setting in noun.term.meaning
        if not (has_person and setting.rank == Rank.SOFT)
    ]
    firm = {one.name for one in listed if one.rank > Rank.SOFT}
    if "top" in firm:  # A robot's usual plating gives way to a chef's whites.
        firm |= {"bottom", "shoes", "belt"}
    kept = (one for one in listed if one.rank > Rank.SOFT or one.name not in firm)
    return tuple({(one.name, one.is_colour): one for one in kept}.values())


def dress_as(role: Meaning, claims: Claims) -> None:
    """Adds what a role wears, apart from what the prompt's other words have replaced."""
    changed = dict(claims.tags().items() - claims.now.items())
    dropped = {name for tag in changed for name in _GOES_WITH.get(tag, ())}
    if changed.get("top") in MATCHED_TOPS:
        dropped |= _GOES_WITH["bottom"]
    if changed.get("styling") == "feminine" or changed.get("apparent_age", "old") != "old":
        dropped |= {one.name for one in role if one.rank == Rank.SOFT} & _USUAL_LOOKS
    # A hijab or a turban is the person's own, and no part of the outfit that they had on.
    covering = claims.style["headwear"] if claims.style else "none"
    if covering in ("scarf", "turban"):
        dropped |= _GOES_WITH["hat"]
    claims.add(tuple(one for one in role if one.name not in dropped), rank=Rank.ROLE)
    if claims.style and any(one.name == "top" for one in role):
        bare = _NO_OUTFIT + (" hat=none" if covering == "hat" else "")
        claims.add(meaning_of(bare), rank=Rank.IMPLIED)
