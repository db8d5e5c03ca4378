"""The figure's hairstyles. This is the file to edit when adding one.

A new cut is a function that returns surfaces, and a row in `HAIRSTYLES` that says which tags ask
for it. A row in `_EXAMPLES` puts a set of tags into `tagbooth avatar catalogue`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product

from avatar_engine.figure.on_head.gathered_hair import tied_hair
from avatar_engine.figure.on_head.hanging_hair import hanging_locks
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.roped_hair import cornrows, locs
from avatar_engine.figure.on_head.scalp import cap
from avatar_engine.figure.on_head.short_hair import curls, side_locks, top_locks
from avatar_engine.figure.on_head.surfaces import Surface
from avatar_engine.figure.style import Style, checked_style


@dataclass(frozen=True)
class Hairstyle:
    when: Mapping[str, str]
    """The tags that ask for it: each attribute's options, with spaces between them."""
    parts: tuple[Callable[[Making], list[Surface]], ...]
    """The functions that make its surfaces, in the head's frame."""


HAIRSTYLES = {
    "cornrows": Hairstyle({"braid_count": "many", "braid_type": "plait"}, (cornrows,)),
    "locs": Hairstyle({"braid_count": "many", "braid_type": "locs"}, (cap, locs)),
    "tied": Hairstyle({"braid": "yes"}, (cap, tied_hair, hanging_locks, top_locks)),
    "loose": Hairstyle({}, (cap, hanging_locks, side_locks, top_locks, curls)),
}
"""A figure gets the first whose tags it has. The last suits any tags."""

_COLUMNS = "top_length top_direction top_curl side_length braid_count braid_position braid_type"
_EXAMPLES = (
    ("bald receding", "back", "straight", "shaved short"),
    ("crew", "up", "straight coily", "shaved short"),
    ("short medium", "down slant_down slant_up sideways up back", "straight", "short"),
    ("medium", "down slant_down slant_up sideways up back", "wavy", "ear"),
    ("short long", "up", "curly coily", "shaved ear"),
    ("long", "down middle_part side_part", "straight wavy curly", "neck long"),
    ("long", "middle_part", "coily", "long"),
    ("long", "back", "straight", "ear", "one two", "low high", "ponytail plait bun"),
    ("long", "back", "coily", "ear long", "many", "high", "plait locs"),
)
"""Options for `_COLUMNS`. A row stands for every combination of its options."""


def hairstyle_of(style: Style) -> Hairstyle:
    return next(
        hairstyle
        for hairstyle in HAIRSTYLES.values()
        if all(style[name] in options.split() for name, options in hairstyle.when.items())
    )


def examples() -> dict[str, Style]:
    """Returns, by name, those of the 460,800 sets of hair tags that people commonly wear."""
    return {
        "-".join(options): checked_style(
            dict(zip(_COLUMNS.split(), options, strict=False), hair_volume="medium")
        )
        for row in _EXAMPLES
        for options in product(*map(str.split, row))
    }
