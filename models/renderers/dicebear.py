"""The built-in systems: DiceBear styles, each with a catalogue and a recipe in fixtures/systems."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from models.common.csv_files import read_csv
from models.common.files import FIXTURES
from models.renderers.restyling import Drawings, Repaint, add_drawings
from models.renderers.system import Appearance, Avatar, BuiltIn, Credit, RenderingSystem

# The two libraries are imported on first use: a worker reads catalogues, and draws nothing.
if TYPE_CHECKING:
    from dicebear import Style

SYSTEMS = FIXTURES / "systems"
PNG_SIDE = 448

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Recipe:
    """Which of a style's options draw what.

    In a value, `{hair}` and `{skin}` are those colours. A component with no variant is left out.
    """

    labelled_by: str
    hair: str
    """The component whose variants are the assets."""
    always: Options
    parts: Mapping[str, Mapping[str, Options]] = field(default_factory=dict)
    """The DiceBear options that draw each tag, by attribute and option."""
    assets: Mapping[str, Options] = field(default_factory=dict)
    """Further DiceBear options that single assets need."""
    drawings: Drawings = field(default_factory=dict)
    repaint: Sequence[Options] = ()


class DiceBearSystem(RenderingSystem):
    def avatar(self, asset: str, appearance: Appearance) -> Avatar:
        if asset not in _drawable(self.name):
            raise self.unknown_asset(asset)
        recipe, palette = load_recipe(self.name), _palette()
        hair = f"{recipe.hair}Variant"
        options = {"backgroundColor": palette["background"], **recipe.always, hair: asset}
        colours = dict(palette["plain"])
        not_drawn = []
        for part, value in appearance.parts().items():
            if part == "skin_colour":
                colours["skin"] = value
            elif part == "hair_colour" and (
                "hair" in appearance.colours or value in palette["hair_colour"]
            ):
                colours["hair"] = palette["hair_colour"].get(value, value)
            elif value in recipe.parts.get(part, {}):
                options |= recipe.parts[part][value]
            else:
                not_drawn.append(part)
        options |= recipe.assets.get(options[hair], {})  # Headwear may have replaced the asset.
        svg = _draw(_style(self.name), options, colours)
        return Avatar(svg=svg, not_drawn=tuple(not_drawn), png=partial(_rasterise, svg))


def built_in_systems() -> dict[str, BuiltIn]:
    """Returns a system for each folder of fixtures/systems that has a recipe."""
    return {
        name: BuiltIn(DiceBearSystem, shipped_catalogue(name), partial(style_credit, name))
        for name in sorted(path.parent.name for path in SYSTEMS.glob("*/recipe.yaml"))
    }


def shipped_catalogue(name: str) -> Path:
    return SYSTEMS / name / "catalogue.csv"


@cache
def load_recipe(name: str) -> Recipe:
    return Recipe(**yaml.safe_load((SYSTEMS / name / "recipe.yaml").read_bytes()))


@cache
def style_credit(name: str) -> Credit:
    meta = style_definition(name)["meta"]
    return Credit(
        title=meta["source"]["name"],
        artist=meta["creator"]["name"],
        licence=meta["license"]["name"],
        licence_link=meta["license"]["url"],
        link=meta["source"]["url"],
        labelled_by=load_recipe(name).labelled_by,
    )


def style_definition(name: str) -> dict[str, Any]:
    definition: dict[str, Any] = json.loads(
        (files("dicebear_styles") / f"{name}.json").read_bytes()
    )
    return definition


@cache
def _drawable(name: str) -> frozenset[str]:
    csv_file = read_csv(shipped_catalogue(name), "asset")
    column = csv_file.required_column("asset")
    return frozenset(cells[column] for _, cells in csv_file.rows)


@cache
def _style(name: str) -> "Style":
    definition, recipe = style_definition(name), load_recipe(name)
    add_drawings(definition, recipe.drawings)
    for step in recipe.repaint:
        Repaint(**step).apply(definition)
    from dicebear import Style

    style = Style(definition)
    style.components()  # Filled on first use, when a second thread could see it half full.
    return style


@cache
def _palette() -> dict[str, Any]:
    palette: dict[str, Any] = yaml.safe_load((SYSTEMS / "colours.yaml").read_bytes())
    return palette


def _draw(style: "Style", options: Options, colours: Mapping[str, str]) -> str:
    resolved = {
        key: value.format_map(colours) if isinstance(value, str) else value
        for key, value in options.items()
        if value is not None
    }
    # Left to itself, DiceBear throws in earrings, masks and the like at random.
    for component in style.components():
        resolved[f"{component}Probability"] = 100 if f"{component}Variant" in resolved else 0
    # The seed now decides only the SVG's ids, which must differ between avatars on one page.
    resolved["seed"] = hashlib.sha256(repr(resolved).encode()).hexdigest()[:16]
    import dicebear

    return dicebear.Avatar(style, resolved).to_string()


def _rasterise(svg: str) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(
        svg,
        width=PNG_SIDE,
        height=PNG_SIDE,
        skip_system_fonts=True,
        # DiceBear clips the drawing to its edges, which a PNG does anyway in half the time.
        style_sheet="svg > g { clip-path: none }",
    )
