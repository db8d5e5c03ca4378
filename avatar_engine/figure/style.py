"""The parameters of a figure."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from PIL import ImageColor

from avatar_engine.geometry.arrays import Floats
from models.common.errors import InputError
from models.common.wording import spelling_key, suggest
from models.tags.schema import UNKNOWN_NAME
from models.tags.schema.files import load_schema
from models.tags.schema.rules import check_rules, with_implied
from models.vision.photos import hex_colour

PLAIN_TAGS = {
    "top_length": "medium",
    "top_direction": "slant_down",
    "top_curl": "straight",
    "side_length": "short",
    "side_curl": "straight",
    "braid": "no",
    "braid_count": "none",
    "braid_position": "none",
    "braid_type": "none",
    "headwear": "none",
    "hair_colour": "brown",
    "facial_hair": "none",
    "glasses": "none",
}
_PLAIN_BRAID = {
    "braid": "yes",
    "braid_count": "one",
    "braid_position": "low",
    "braid_type": "ponytail",
}
_PULLED_BACK = {"top_length": "long", "top_direction": "back", "side_length": "ear"}
GARMENTS = {"top": ("sweater", "t_shirt", "coat"), "bottom": ("trousers", "shorts", "skirt")}
PLAIN_COLOURS = {
    "skin": "#d9a67e",
    "eyes": "#5a3a22",
    "top": "#2f8f9d",
    "bottom": "#34405c",
    "shoes": "#c8553d",
    "headwear": "#b5485d",
}
_HAIR_COLOURS = {
    "black": "#302a2e",
    "brown": "#6b452c",
    "blond": "#dcb96f",
    "red": "#ad4d26",
    "grey": "#bdbdbf",
    "dyed": "#9457c4",
}


@dataclass(frozen=True)
class Style:
    tags: Mapping[str, str] = field(default_factory=lambda: PLAIN_TAGS)
    """An option for every attribute of the `portrait` schema, and for `top` and `bottom`."""
    colours: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        return self.tags.get(name) or GARMENTS[name][0]

    def colour(self, part: str) -> Floats:
        plain = PLAIN_COLOURS | {"hair": _HAIR_COLOURS[self["hair_colour"]]}
        return np.array(ImageColor.getrgb(self.colours.get(part, plain[part]))[:3]) / 255


def checked_style(tags: Mapping[str, str], colours: Mapping[str, str] | None = None) -> Style:
    """Validates typed or predicted tags and colours, and fills in what is missing to suit them.

    The starter predicts `person`, so its further tags are taken too, though none of them is drawn.
    """
    schema, person = load_schema("portrait"), load_schema("person")
    typed = {spelling_key(name): spelling_key(option) for name, option in tags.items()}
    garments = {name: typed.pop(name) for name in GARMENTS if name in typed}
    for name, garment in garments.items():
        if garment not in GARMENTS[name]:
            choices = suggest(garment, GARMENTS[name])
            raise InputError(f"'{garment[:80]}' is not a {name}. {choices}", "unknown_option")
    answers = schema.decode(person.encode(typed)[: len(schema.names)])
    known = {name: option for name, option in answers.items() if option != UNKNOWN_NAME}
    check_rules(schema, known, known)
    details = {known[name] for name in _PLAIN_BRAID if name in known}
    if details & {"no", "none"} and details - {"no", "none"}:
        raise InputError(
            "A braid's count, position and type are all none, or none is.", "broken_rule"
        )
    filling = PLAIN_TAGS | (_PLAIN_BRAID | _PULLED_BACK if details - {"no", "none"} else {})
    if known.get("top_length") == "bald":
        filling["side_length"] = "shaved"
    if known.get("side_length") in ("neck", "long"):
        filling |= {"top_length": "long", "top_direction": "side_part"}
    curl = known.get("top_curl") or known.get("side_curl", "straight")
    filling["top_curl"] = filling["side_curl"] = curl
    return Style(filling | with_implied(schema, known) | garments, _checked_colours(colours or {}))


def _checked_colours(colours: Mapping[str, str]) -> dict[str, str]:
    parts = ["hair", *PLAIN_COLOURS]
    for part in colours:
        if spelling_key(part) not in parts:
            raise InputError(f"'{part[:80]}' is not a part to colour. {suggest(part, parts)}")
    return {spelling_key(part): hex_colour(colour) for part, colour in colours.items()}
