"""The colours that a figure has where nobody chose or measured one."""

from collections.abc import Mapping

import numpy as np

from avatar_engine.figure.vocabulary import pick
from models.vision.colours.parts import HAIR
from models.vision.colours.skin import SKIN_TONES
from models.vision.colours.spaces import hex_of_lab, lab_of_hex

MAIN_PARTS = ("skin", "hair", "eyes", "top", "bottom", "shoes", "headwear")
PARTS = (
    *MAIN_PARTS,
    *("beard", "glasses", "lips", "pattern", "inner", "neckwear"),
    *("gloves", "belt", "cape", "backpack", "apron", "wings", "earrings", "headphones"),
)
OPEN_TOPS = (
    *("jacket", "suit", "coat", "raincoat", "lab_coat", "overalls"),
    *("cardigan", "waistcoat", "hi_vis"),
)
"""The tops under which a shirt shows, in the colour `inner`."""
MATCHED_TOPS = (
    *("suit", "dress", "gown", "robe", "overalls", "armour", "spacesuit"),
    *("scrubs", "hero_suit"),
)
"""The tops whose lower half is of the same cloth, unless it is given a colour of its own."""

_WHITE, _BLACK, _NAVY, _STEEL, _GOLD = "#f2f0ea", "#26252a", "#27345a", "#aab2bd", "#d9ab35"
_LEATHER, _RED = "#5c3a24", "#b8303a"
_HAIR = {
    "black": "#302a2e",
    "brown": "#6b452c",
    "blond": "#d6b47a",
    "red": "#ad4d26",
    "grey": "#bdbdbf",
    "dyed": "#9457c4",
}
_HATS = {"top_hat": _BLACK, "pirate": _BLACK, "crown": _GOLD, "knight": _STEEL}
_HATS |= {"peaked": _NAVY, "mortarboard": _BLACK, "santa": _RED, "viking": _STEEL}
_HATS |= {"space_helmet": _WHITE}
_CUSTOMARY: dict[str, dict[str, Mapping[str, str]]] = {
    "skin": {"being": {"robot": _STEEL}, "skin_tone": SKIN_TONES},
    "hair": {"hair_colour": _HAIR},
    "eyes": {"being": {"robot": "#38c6f4"}},
    "top": {"top": {"suit": _NAVY, "lab_coat": _WHITE, "armour": _STEEL, "spacesuit": _WHITE}},
    "bottom": {"bottom": {"jeans": "#3f5f8a"}},
    "shoes": {"top": {"armour": _STEEL, "spacesuit": _WHITE}, "shoes": {"dress_shoes": _BLACK}},
    "headwear": {"hat": _HATS | {"sailor": _WHITE, "chef": _WHITE, "cowboy": "#8a5a33"}},
    "neckwear": {"neckwear": {"necklace": _GOLD, "stethoscope": "#3a3f4a", "bow_tie": _BLACK}},
    "lips": {"lipstick": {"yes": "#b9283c"}},
}
"""For each part, the tags that say its colour, the first of them first."""
_CASUAL = ("#2f8f9d", "#b5483f", "#3f6fb0", "#4f8a5b", "#d9a03a", "#7a5aa6", "#d9776a", "#596273")
_CHOICES = {
    "raincoat": ("#f2c230",),
    "chef_jacket": (_WHITE,),
    "hi_vis": ("#f57a1f",),
    "scrubs": ("#3aa0a8",),
    "uniform": (_NAVY,),
    "waistcoat": ("#3d4250", "#7a2f3a"),
    "wellingtons": ("#3f6b45", "#f2c230"),
    "overalls": ("#3f5f8a",),
    "coat": ("#b08a5a", "#3d4250", "#7a2f3a", "#4a5a44"),
    "shirt": ("#a9c6e8", _WHITE, "#d9b8c0", "#b5cdb8"),
    "trousers": ("#34405c", "#b39b72", "#3b3b42", "#5d6647", "#7b7f88", "#5f4636"),
    "jeans": ("#3f5f8a", "#2b3a57", "#6f8fb5", "#33343b"),
    "leggings": (_BLACK, "#4b4f5e"),
    "skirt": ("#34405c", "#7a2f3a", "#3b3b42", "#c79a45"),
    "trainers": ("#c8553d", _WHITE, "#3b4a6b", _WHITE, "#8b9099", _BLACK),
    "boots": (_LEATHER, _BLACK, "#96693c"),
    "dress_shoes": (_BLACK, _LEATHER),
    "sandals": ("#96693c", _LEATHER),
    "flats": (_BLACK, "#b08a5a", "#7a2f3a"),
}
_PLAIN = {
    "eyes": "#5a3a22",
    "headwear": "#b5485d",
    "glasses": "#211f24",
    "gloves": "#3a3230",
    "belt": "#4a3020",
    "cape": _RED,
    "wings": _WHITE,
    "backpack": "#c9772f",
    "earrings": _GOLD,
    "headphones": "#e9e7e2",
}
_CONTRAST = 22
"""The least difference in CIELAB at which two garments read as two."""


def customary_colour(part: str, tags: Mapping[str, str]) -> str | None:
    """Returns the colour that one of the tags itself says, as `blond` or `lab_coat` does."""
    said = _CUSTOMARY.get(part, {}).items()
    return next((by[tags[name]] for name, by in said if tags.get(name) in by), None)


def suited_colour(part: str, tags: Mapping[str, str], colours: Mapping[str, str], seed: str) -> str:
    """Returns a colour for a part that goes with the tags, and with the parts before it."""
    if part == "bottom" and tags["top"] in MATCHED_TOPS and tags["bottom"] != "jeans":
        return colours["top"]
    if tags.get(part) not in _CHOICES and (customary := customary_colour(part, tags)):
        return customary
    match part:
        case "top":
            return pick(_CHOICES.get(tags["top"], _CASUAL), seed, part)
        case "bottom":
            choices = _CHOICES.get(tags["bottom"].removeprefix("long_"), _CHOICES["trousers"])
            return pick(_apart(choices, colours["top"]), seed, part)
        case "shoes":
            choices = _CHOICES.get(tags["shoes"], (colours["skin"],))
            return customary_colour(part, tags) or pick(choices, seed, part)
        case "headwear" if tags["hat"] in ("hood", "wizard") or tags["top"] == "spacesuit":
            return colours.get("cape", colours["top"])
        case "beard":
            return colours["hair"]
        case "lips":
            return hex_of_lab(lab_of_hex(colours["skin"]) * [0.82, 1, 0.7] + [0, 11, 0])
        case "pattern" | "inner" | "apron":
            return _apart((_WHITE, "#8fb2dc" if part == "inner" else _NAVY), colours["top"])[0]
        case "neckwear":
            return _apart((_RED, _NAVY), colours["top"])[0]
        case "gloves" if tags["top"] in ("armour", "spacesuit"):
            return colours["top"]
    return _PLAIN[part]


def worn_parts(tags: Mapping[str, str]) -> list[str]:
    """Returns the parts whose colours a draft lists: the main ones, and others that it shows."""
    shown = {
        "beard": tags["facial_hair"] != "none",
        "lips": tags["lipstick"] == "yes",
        "pattern": {tags["top_pattern"], tags["bottom_pattern"]} != {"plain"},
        "inner": tags["top"] in OPEN_TOPS,
    }
    return [
        part
        for part in PARTS
        if part in MAIN_PARTS or shown.get(part, tags.get(part) not in ("no", "none"))
    ]


def tags_of_colours(colours: Mapping[str, str]) -> dict[str, str]:
    """Returns the `hair_colour` and `skin_tone` that are nearest to the colours, if given."""
    tags = {}
    if "hair" in colours:
        lab = lab_of_hex(colours["hair"])
        apart = {name: np.linalg.norm(HAIR[name].nearest(lab) - lab) for name in HAIR}
        apart["dyed"] = np.float64(14)
        tags["hair_colour"] = min(apart, key=lambda name: float(apart[name]))
    if "skin" in colours:
        tags["skin_tone"] = min(
            SKIN_TONES, key=lambda t: difference(SKIN_TONES[t], colours["skin"])
        )
    return tags


def _apart(choices: tuple[str, ...], other: str) -> tuple[str, ...]:
    return tuple(one for one in choices if difference(one, other) > _CONTRAST) or choices


def difference(one: str, other: str) -> float:
    """Returns how far apart two colours are in CIELAB."""
    return float(np.linalg.norm(lab_of_hex(one) - lab_of_hex(other)))
