"""The parameters of a figure, and how stated tags and colours change them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

import numpy as np
from PIL import ImageColor

from avatar_engine.figure.palette import (
    MATCHED_TOPS,
    PARTS,
    customary_colour,
    suited_colour,
    tags_of_colours,
    worn_parts,
)
from avatar_engine.figure.vocabulary import checked_tags, completed_tags
from avatar_engine.geometry.arrays import Floats
from models.common.errors import InputError
from models.common.wording import spelling_key, suggest
from models.vision.photos import hex_colour

Look = Literal["stylised", "lifelike"]
Detail = Literal["low", "medium", "high"]
_SEEDING = ("skin_tone", "apparent_age", "styling", "face_shape", "brows", "eyes", "nose")
"""What chooses among the outfits that would suit. No change of clothes, hair or look alters it."""


@cache
def _plain() -> "Style":
    return checked_style({})


@dataclass(frozen=True)
class Style:
    """Everything that says how a figure looks. `checked_style` and `restyled` make one."""

    tags: Mapping[str, str] = field(default_factory=lambda: _plain().tags)
    """An option for every attribute of `vocabulary.figure_schema`."""
    colours: Mapping[str, str] = field(default_factory=lambda: _plain().colours)
    """The colours, as `#rrggbb`, of the parts that the figure has."""
    look: Look = "stylised"
    detail: Detail = "medium"

    def __getitem__(self, name: str) -> str:
        return self.tags[name]

    def colour(self, part: str) -> Floats:
        """Returns the sRGB colour, from 0 to 1, of any of `palette.PARTS`."""
        colour = self.colours.get(part) or suited_colour(part, self.tags, self.colours, "")
        return np.array(ImageColor.getrgb(colour)) / 255


def checked_style(
    tags: Mapping[str, str],
    colours: Mapping[str, str] | None = None,
    look: Look = "stylised",
    detail: Detail = "medium",
) -> Style:
    """Validates typed or predicted tags and colours, and fills in what is missing to suit them."""
    return restyled(Style({}, {}, look, detail), tags, colours or {})


def restyled(style: Style, tags: Mapping[str, str], colours: Mapping[str, str]) -> Style:
    """Returns the style with these tags and colours, and with whatever must change to suit them.

    A stated colour beats a stated tag, and that beats the colour that the style had, which may
    have been measured in a photo.
    """
    stated, chosen = checked_tags(tags), checked_colours(colours)
    stated = tags_of_colours(chosen) | stated
    person = {**style.tags, **stated}
    seed = " ".join(person[name] for name in _SEEDING if name in person)
    new_tags = completed_tags(stated, style.tags, seed)
    changed = dict(new_tags.items() - style.tags.items())
    kept = _kept_colours(style, changed, chosen) if style.tags else {}
    new_colours = kept | chosen
    for part in worn_parts(new_tags):
        if part not in new_colours:
            new_colours[part] = suited_colour(part, new_tags, new_colours, seed)
    in_order = {part: new_colours[part] for part in PARTS if part in new_colours}
    return replace(style, tags=new_tags, colours=in_order)


def checked_colours(colours: Mapping[str, str]) -> dict[str, str]:
    for part in colours:
        if spelling_key(part) not in PARTS:
            raise InputError(f"'{part[:80]}' is not a part to colour. {suggest(part, PARTS)}")
    return {spelling_key(part): hex_colour(colour) for part, colour in colours.items()}


def _kept_colours(
    style: Style, changed: Mapping[str, str], chosen: Mapping[str, str]
) -> dict[str, str]:
    """Returns the style's colours that still hold once these tags and colours have changed."""
    outdated = {part for part in PARTS if customary_colour(part, changed)}
    outdated |= set(worn_parts(style.tags)) - set(worn_parts({**style.tags, **changed}))
    if "being" in changed and style["being"] == "robot":
        outdated |= {"skin", "eyes"}
    if "shoes" in changed and style["shoes"] == "barefoot":
        outdated.add("shoes")
    was_matched = style["top"] in MATCHED_TOPS and style.colours["top"] == style.colours["bottom"]
    if changed.get("top") in MATCHED_TOPS or (was_matched and "top" in {*changed, *chosen}):
        outdated.add("bottom")
    if changed.get("hat") in ("hood", "wizard"):
        outdated.add("headwear")
    return {part: colour for part, colour in style.colours.items() if part not in outdated}
