"""Reading a style of tagbooth's own, a folder of SVG files, as a DiceBear definition.

Each subfolder is a component, and each file in it a variant. A variant draws nothing itself. It
defines layers by id, which replace those of `canvas.svg`, and the canvas puts them in order. So one
hairstyle can lie both behind the head and in front of it, and a hat can clip it.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from models.renderers.restyling import Element, named_colour

ID_SUFFIX = "-per-avatar"
"""Ends every id. DiceBear makes only its own ids unique, so the caller replaces this."""

_COLOUR = re.compile(r"var\(--(\w+)\)")
_REFERENCE = re.compile(r"url\(#([\w-]+)\)")


def read_definition(folder: Path) -> dict[str, Any]:
    canvas = ElementTree.parse(folder / "canvas.svg").getroot()
    left, top, width, height = map(int, canvas.attrib["viewBox"].split())
    size = {"width": width, "height": height}
    components: dict[str, Any] = {}
    for path in sorted(folder.glob("*/*.svg")):
        layers = _element("defs", {}, map(_converted, ElementTree.parse(path).getroot()))
        component = components.setdefault(path.parent.name, size | {"variants": {}})
        component["variants"][path.stem] = {"elements": [layers]}
    parts = [{"type": "component", "name": name} for name in components]
    # The parts come last, because DiceBear keeps the last definition of an id.
    whole = _element(
        "g", {"transform": f"translate({-left} {-top})"}, [*map(_converted, canvas), *parts]
    )
    return {"canvas": size | {"elements": [whole]}, "components": components, "colors": {}}


def _converted(node: ElementTree.Element) -> Element:
    attributes = {key: _value(key, value) for key, value in node.items()}
    return _element(node.tag.rpartition("}")[2], attributes, map(_converted, node))


def _element(name: str, attributes: dict[str, Any], children: Iterable[Element]) -> Element:
    return {"type": "element", "name": name, "attributes": attributes, "children": list(children)}


def _value(key: str, value: str) -> str | dict[str, str]:
    if key in ("id", "href"):
        return value + ID_SUFFIX
    if colour := _COLOUR.fullmatch(value):
        return named_colour(colour[1])
    return _REFERENCE.sub(rf"url(#\1{ID_SUFFIX})", value)
