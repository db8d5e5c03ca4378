"""Changing a DiceBear style's definition: recolouring its shapes, and adding tagbooth's own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

Element = dict[str, Any]

Shape = Mapping[str, str]
"""An SVG path's attributes with its colours by name, or `component` to draw that component."""
Drawings = Mapping[str, Mapping[str, Sequence[Shape]]]
"""The shapes to add, by component and variant."""


@dataclass(frozen=True)
class Repaint:
    """In one component, shapes of the colour `old`, named or literal, take the colour `new`."""

    component: str
    old: str
    new: str
    outline: float = 0
    """The width of a border kept inside each shape, in the colour `new` + `Line`.

    An artist's pen line and the hair that it runs into are often one shape. Where the shape is
    thin the border fills it, so lines stay lines and only the hair takes the new colour.
    """

    def apply(self, definition: dict[str, Any]) -> None:
        """Changes a style's definition in place."""
        ids = (f"{self.component}-{self.new}-{number}" for number in count())
        for variant in definition["components"][self.component]["variants"].values():
            variant["elements"] = list(self._repainted(variant["elements"], ids))

    def _repainted(self, elements: list[Element], ids: Iterator[str]) -> Iterator[Element]:
        for element in elements:
            attributes = element.get("attributes", {})
            if "children" in element:
                element["children"] = list(self._repainted(element["children"], ids))
            if attributes.get("fill") not in (self.old, named_colour(self.old)):
                yield element
                continue
            attributes["fill"] = named_colour(self.new)
            attributes.pop("fill-opacity", None)
            if self.outline:
                yield from self._outlined(element, next(ids))
            else:
                yield element

    def _outlined(self, element: Element, clip_id: str) -> Iterator[Element]:
        # SVG centres a stroke on the edge, so draw it twice as wide and clip off the outer half.
        shapes = element.get("children", [element])
        border = {
            "stroke": named_colour(f"{self.new}Line"),
            "stroke-width": str(2 * self.outline),
            "stroke-linejoin": "round",
            "clip-path": f"url(#{clip_id})",
        }
        yield {
            "type": "element",
            "name": "clipPath",
            "attributes": {"id": clip_id},
            "children": shapes,
        }
        yield element | {"attributes": element["attributes"] | border}


def named_colour(name: str) -> dict[str, str]:
    return {"type": "color", "name": name}


def add_drawings(definition: dict[str, Any], drawings: Drawings) -> None:
    """Adds each drawing in place, as a new variant or beneath the artist's of that name."""
    for component, shapes_by_variant in drawings.items():
        variants = definition["components"][component]["variants"]
        for name, shapes in shapes_by_variant.items():
            variants.setdefault(name, {"elements": []})["elements"][:0] = map(_element, shapes)


def _element(shape: Shape) -> Element:
    attributes = {
        key: named_colour(value) if key in ("fill", "stroke") else value
        for key, value in shape.items()
    }
    if component := attributes.pop("component", None):
        return {"type": "component", "name": component, "attributes": attributes}
    return {"type": "element", "name": "path", "attributes": attributes}
