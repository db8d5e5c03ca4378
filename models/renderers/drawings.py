"""Adding shapes of tagbooth's own to a DiceBear style, such as the headwear that it lacks."""

from collections.abc import Mapping, Sequence
from typing import Any

from models.renderers.repaint import Element, named_colour

Shape = Mapping[str, str]
"""An SVG path's attributes, its colours by name; or `component`, to draw that component here."""
Drawings = Mapping[str, Mapping[str, Sequence[Shape]]]
"""By component and variant."""


def add_drawings(definition: dict[str, Any], drawings: Drawings) -> None:
    """In place. A drawing is a new variant, or goes beneath the artist's variant of that name."""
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
