"""How much of what prompts state is in their figures' tags and colours.

python -m benchmarks.prompts tests/data/prompts/blind.yaml

The file is a list of prompts, each with the facts that it states and a check for each:

    - prompt: a sailor in a yellow coat, with a parrot
      start: top=shirt hair:#402010          # the person whom it changes, if there is one
      facts: {coat: top=coat|raincoat, yellow: top:yellow, a parrot: ""}

`name=a|b` asks for one of those options, and `part:a|b` for a colour of one of those families,
which are judged here without the lexicon. `name=same` and `part:same` ask for no change from the
start. Several checks must all hold. An empty check is a fact that no figure can show, and fails.
The facts may also be a plain list of checks.
"""

import argparse
import re
from collections.abc import Iterator
from colorsys import rgb_to_hsv
from pathlib import Path

from avatar_engine.draft import Wishes, chosen_style
from avatar_engine.figure.palette import worn_parts
from avatar_engine.figure.style import Style
from models.tags.schema.formats import parse_yaml

_FAMILIES = {
    # The least and the most of hue in degrees, of saturation and of value.
    "black": (0, 360, 0, 1, 0, 0.22),
    "white": (0, 360, 0, 0.18, 0.85, 1),
    "grey": (0, 360, 0, 0.2, 0.2, 0.85),
    "red": (-20, 20, 0.55, 1, 0.35, 1),
    "orange": (12, 42, 0.55, 1, 0.6, 1),
    "brown": (5, 48, 0.25, 0.9, 0.2, 0.72),
    "beige": (20, 58, 0.1, 0.5, 0.6, 1),
    "yellow": (38, 68, 0.35, 1, 0.7, 1),
    "green": (60, 172, 0.18, 1, 0.22, 1),
    "teal": (165, 195, 0.3, 1, 0.3, 1),
    "blue": (192, 245, 0.18, 1, 0.22, 1),
    "purple": (250, 320, 0.2, 1, 0.22, 1),
    "pink": (-50, 12, 0.15, 0.8, 0.75, 1),
    "light": (0, 360, 0, 0.55, 0.7, 1),
    "dark": (0, 360, 0, 1, 0, 0.52),
}


def is_of_family(style: Style, part: str, family: str) -> bool:
    hue, saturation, value = rgb_to_hsv(*style.colour(part))
    first, last, *bounds = _FAMILIES[family]
    in_hue = (360 * hue - first) % 360 <= last - first
    return in_hue and bounds[0] <= saturation <= bounds[1] and bounds[2] <= value <= bounds[3]


def holds(check: str, style: Style, start: Style) -> bool:
    name, sign, wanted = re.split("([=:])", check)
    if sign == "=":
        return style[name] in wanted.replace("same", start[name]).split("|")
    if wanted == "same":
        return style.colours[name] == start.colours[name]
    is_worn = name in worn_parts(style.tags)
    return is_worn and any(is_of_family(style, name, family) for family in wanted.split("|"))


def judged(path: Path) -> Iterator[tuple[str, str, str, bool]]:
    """Yields each fact's prompt, the fact, its checks, and whether they hold."""
    for entry in parse_yaml(path.read_text()):
        given = entry.get("start", "").split()
        tags = dict(one.split("=") for one in given if "=" in one)
        colours = dict(one.split(":") for one in given if ":" in one)
        start, style = (
            chosen_style(Wishes(prompt), tags, colours)[0] for prompt in ("", entry["prompt"])
        )
        facts = entry["facts"]
        for fact, checks in (
            facts.items() if isinstance(facts, dict) else zip(facts, facts, strict=True)
        ):
            is_shown = bool(checks) and all(holds(one, style, start) for one in checks.split())
            yield entry["prompt"], fact, checks, is_shown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompts", type=Path)
    facts = list(judged(parser.parse_args().prompts))
    for prompt, fact, checks, is_shown in facts:
        if not is_shown:
            print(f"missed: {fact} ({checks or 'no figure can show it'}) in: {prompt}")
    shown = sum(is_shown for *_, is_shown in facts)
    print(f"{shown} of {len(facts)} facts ({shown / len(facts):.1%})")


if __name__ == "__main__":
    main()
