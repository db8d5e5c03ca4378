"""Turns what a prompt mentions into the tags and colours that it changes."""

from collections import defaultdict
from dataclasses import dataclass

from avatar_engine.figure.palette import OPEN_TOPS, PARTS
from avatar_engine.figure.style import Style
from avatar_engine.words.claims import Claims
from avatar_engine.words.colours import data_file, shaded
from avatar_engine.words.lexicon import Meaning, Rank, meaning_of
from avatar_engine.words.parsing import Mention, is_a_pattern, parse
from avatar_engine.words.scanning import Word, scan
from models.common.avatar_limits import MAX_PROMPT_LENGTH
from models.common.errors import InputError

_PART_OF_SLOT = {"hat": "headwear", "moustache": "beard", "face": "skin"}
_PART_OF_SLOT |= {"costumes": "top", "beings": "skin"}
_ONE_AT_A_TIME = ("top", "bottom", "shoes", "hat", "neckwear")
_LOOSE_FIT = ("jacket", "coat", "raincoat")
_UNDRESSED = (
    "sleeves=usual top_pattern=plain bottom_pattern=plain neckwear=none gloves=no belt=no cape=no "
    "backpack=no apron=no headphones=no"
)
_BELONGINGS = {
    "top": ("top", "top_pattern", "sleeves", "pattern"),
    "bottom": ("bottom", "bottom_pattern"),
    "shoes": ("shoes",),
    "hat": ("hat", "headwear"),
    "neckwear": ("neckwear",),
}
"""The tags and colours of a role that go when the prompt names another garment in that slot."""


@dataclass(frozen=True)
class Reading:
    tags: dict[str, str]
    colours: dict[str, str]
    unused: list[str]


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
    tags, colours = _Reader(style, parse(words)).read(words)
    unused = (token for word in words if not word.is_used for token in word.tokens)
    return Reading(
        tags, colours, list(dict.fromkeys(one for one in unused if len(one) > 1 or one.isalnum()))
    )


class _Reader:
    def __init__(self, style: Style | None, mentions: list[Mention]) -> None:
        self._style, self._mentions = style, mentions
        self._roles = [one for one in mentions if one.term.is_role and not one.is_negated]
        self._role = {
            (setting.name, setting.is_colour): setting
            for role in self._roles
            for setting in role.term.meaning
            if not (style and setting.rank == Rank.SOFT)
        }
        worn = {one.name: one.options[0] for one in self._role.values() if not one.is_colour}
        self._now = {**(style or Style()).tags, **worn}
        self._claims = Claims(self._now)

    def read(self, words: list[Word]) -> tuple[dict[str, str], dict[str, str]]:
        by_slot = defaultdict(list)
        for mention in self._mentions:
            if mention.is_negated:
                self._remove(mention)
            else:
                by_slot[mention.term.slot].append(mention)
        for slot, mentions in by_slot.items():
            for mention in self._worn(slot, mentions) if slot in _ONE_AT_A_TIME else mentions:
                self._describe(mention)
        self._dress_as_role()
        if not self._style:
            for written, pronouns in data_file("grammar")["pronouns"].items():
                if any(token in pronouns.split(", ") for word in words for token in word.tokens):
                    self._claims.add(meaning_of(written), rank=Rank.PRONOUN)
        self._change_top()
        return self._claims.settled()

    def _worn(self, slot: str, mentions: list[Mention]) -> list[Mention]:
        """Returns the mentions of the one garment that a slot can show: the outermost or the first."""
        options = {one: self._option(one) for one in mentions}
        named = [option for option in options.values() if option]
        layers = data_file("grammar")["layers"]
        shown = min(named, key=layers.index) if named and slot == "top" else next(iter(named), None)
        outer = shown or self._now[slot]
        for mention in mentions:
            is_under = options[mention] not in (None, shown) or (
                outer in OPEN_TOPS and not options[mention] and self._is_shirt(mention)
            )
            if slot == "top" and is_under and outer in OPEN_TOPS and mention.noun:
                mention.noun.is_used, options[mention] = True, "inner"
                self._paint(mention.colours, ["inner"])
        return [one for one in mentions if options[one] in (None, shown)]

    def _option(self, mention: Mention) -> str | None:
        """Returns the garment that a noun asks for, or None if it may mean the one that is worn."""
        if not mention.term.meaning:
            return None
        first = mention.term.meaning[0]
        now, is_there = self._now[first.name], self._style or self._role
        if len(first.options) > 1 and now in first.options and (is_there or first.name == "shoes"):
            return None
        if mention.is_definite and self._style:
            if _are_alike(first.name, first.options[0], now):
                return None
            if now in OPEN_TOPS and self._is_shirt(mention):
                return None
        return first.options[0]

    @staticmethod
    def _is_shirt(mention: Mention) -> bool:
        return _are_alike("top", mention.term.kind.removeprefix("top="), "shirt") and (
            mention.term.kind != "top=hoodie"
        )

    def _describe(self, mention: Mention) -> None:
        term, claims = mention.term, self._claims
        if mention.noun:
            mention.noun.is_used = True
        if term.meaning and not term.is_role:
            is_garment = term.slot in (*_ONE_AT_A_TIME, "glasses")
            is_kept = is_garment and not self._option(mention)
            claims.add(term.meaning[is_kept:], mention.noun)
        colours = []
        for word in mention.words:
            if (key := mention.qualities_for(word)) and self._is_quality(word, key):
                if not self._shade(mention, word):
                    claims.add(word.term.qualities[key], word)
            elif word.colour:
                colours.append(word)
            else:
                self._shade(mention, word)
        for word in mention.denied:
            if key := mention.qualities_for(word):
                self._undo(word.term.qualities[key], word)
        self._colour(mention, colours)

    @staticmethod
    def _is_quality(word: Word, key: str) -> bool:
        """Whether a word that is also a colour, as "tan" is, describes this noun as a quality."""
        is_material = any(setting.is_colour for setting in word.term.qualities[key])
        return (
            not word.colour
            or not (is_material or word.colour.shades or word.colour.tint)
            or key == "person"
        )

    def _colour(self, mention: Mention, colours: list[Word]) -> None:
        slot = mention.term.slot
        parts = [_PART_OF_SLOT.get(slot, slot)]
        has_pattern = any(map(is_a_pattern, mention.words))
        if slot == "outfit":
            whole = ["top", "bottom", *(["shoes", "inner"] if "all" in mention.links else [])]
            parts = ["top", "pattern" if has_pattern else "bottom"]
            if len(colours) == 1:
                parts, colours = whole, colours * len(whole)
        elif slot in ("top", "bottom"):
            is_open = slot == "top" and (self._option(mention) or self._now[slot]) in OPEN_TOPS
            parts.append("inner" if is_open and not has_pattern else "pattern")
            if (
                len(colours) == 1
                and "with_pattern" in mention.links
                and mention.words.index(colours[0]) + 1 < len(mention.words)
                and is_a_pattern(mention.words[mention.words.index(colours[0]) + 1])
            ):
                parts = ["pattern"]
            if len(colours) > 1 and parts[1] == "pattern":
                self._claims.add(meaning_of(f"{slot}_pattern=stripes?"))
        elif slot == "lips" and colours:
            self._claims.add(meaning_of("lipstick=yes"))
        elif slot == "hair" and len(colours) > 1:
            colours = colours[-1:] if "is" in mention.links else colours
        self._paint(colours, parts)

    def _paint(self, colours: list[Word], parts: list[str]) -> None:
        for word, part in zip(colours, parts, strict=False):
            if word.colour and part in PARTS:
                self._claims.paint(part, word.colour.on(part), word)

    def _shade(self, mention: Mention, word: Word) -> bool:
        """Makes a part darker, lighter or brighter than it is, if the word asks for that."""
        part = _PART_OF_SLOT.get(mention.term.slot, mention.term.slot)
        if not word.term.shade.endswith("er") or part == "skin":
            return False
        if colour := (self._style or Style()).colours.get(part):
            self._claims.paint(part, shaded(colour, word.term.shade), word)
        return True

    def _remove(self, mention: Mention) -> None:
        term, removal = mention.term, data_file("grammar")["removal"]
        if not mention.noun or term.is_role or term.slot == "person":
            return
        qualities = [(word, key) for word in mention.words if (key := mention.qualities_for(word))]
        if qualities and not term.meaning:
            mention.noun.is_used = True
            for word, key in qualities:
                self._undo(word.term.qualities[key], word)
        elif term.slot == "top":
            if self._now["top"] in OPEN_TOPS and not self._is_shirt(mention):
                inner = self._style.colours.get("inner", "#f2f0ea") if self._style else "#f2f0ea"
                under = "shirt" if self._now["top"] in ("suit", "lab_coat") else "t_shirt"
                self._claims.add(meaning_of(f"top={under} top:{inner[1:]}"), rank=Rank.REMOVAL)
            mention.noun.is_used = not self._is_shirt(mention)
        elif term.kind == "top_direction=down" and self._now["top_direction"] not in (
            "down",
            "slant_down",
        ):
            mention.noun.is_used = True
        elif written := removal.get(term.kind) or (
            removal.get(term.slot) if term.slot != "hair" or not term.meaning else None
        ):
            if term.kind.startswith("braid") and self._now["braid"] == "no":
                written = "braid_type=none"
            self._claims.add(meaning_of(written), rank=Rank.REMOVAL)
            mention.noun.is_used = True
        elif term.meaning:
            self._undo(term.meaning, mention.noun)

    def _undo(self, meaning: Meaning, word: Word) -> None:
        """Takes back those of a word's tags that the figure has."""
        plain, removal = Style().tags, data_file("grammar")["removal"]
        for setting in meaning:
            if self._now.get(setting.name) in setting.options and not setting.is_colour:
                written = removal.get(f"{setting.name}={self._now[setting.name]}")
                undone = meaning_of(written or f"{setting.name}={plain[setting.name]}")
                self._claims.add(undone, rank=Rank.REMOVAL)
        word.is_used = True

    def _dress_as_role(self) -> None:
        """Adds what the roles wear, apart from the garments that the prompt replaces."""
        stated, role = self._claims.tags(), dict(self._role)
        dropped: set[str] = set()
        for slot, belongings in _BELONGINGS.items():
            if stated.get(slot, self._now[slot]) != self._now[slot]:
                dropped |= {*belongings}
        if (
            stated.get("top")
            in ("suit", "dress", "gown", "robe", "overalls", "armour", "spacesuit")
            and "top" in dropped
        ):
            dropped |= {*_BELONGINGS["bottom"]}
        if self._style and self._style["headwear"] in ("scarf", "turban"):
            dropped |= {*_BELONGINGS["hat"]}
        if stated.get("styling") == "feminine" or stated.get("apparent_age") in ("child", "teen"):
            dropped |= {"facial_hair", "beard", "top_length"}
        if "facial_hair" in stated:
            dropped.add("beard")
        if stated.keys() & {"top_length", "side_length", "braid_type"}:
            dropped |= {
                "top_length",
                "side_length",
                "top_direction",
                "braid_type",
                "braid_position",
            }
        kept = tuple(setting for setting in role.values() if setting.name not in dropped)
        self._claims.add(kept, rank=Rank.ROLE)
        if self._style and ("top", False) in role:
            hat = " hat=none" if self._style["headwear"] == "hat" else ""
            self._claims.add(meaning_of(_UNDRESSED + hat), rank=Rank.PRONOUN)

    def _change_top(self) -> None:
        """Makes a new top plain, and leaves the old one showing under a new jacket."""
        top = self._claims.tags().get("top")
        if self._style and top and top != self._style["top"]:
            under = (
                self._style["top"] not in OPEN_TOPS
                and top in _LOOSE_FIT
                and self._claims.paints("top")
            )
            inner = f" inner:{self._style.colours['top'][1:]}" if under else ""
            self._claims.add(meaning_of("top_pattern=plain" + inner), rank=Rank.PRONOUN)


def _are_alike(name: str, one: str, other: str) -> bool:
    groups = (meaning_of(written)[0] for written in data_file("grammar")["alike"])
    return one == other or any(
        name == group.name and {one, other} <= {*group.options} for group in groups
    )
