"""Rendering a DiceBear style without checking its options against their JSON Schema.

The check takes twice as long as the drawing, and the options come from tagbooth's own recipes. A
test holds the result equal to that of `dicebear.Avatar`, which does check them.
"""

from typing import Any

from dicebear import Style
from dicebear.options import Options
from dicebear.renderer import Renderer
from dicebear.resolver import Resolver


class _TrustedOptions(Options):
    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__()
        self._data = data


def render_svg(style: Style, options: dict[str, Any]) -> str:
    return Renderer(style, Resolver(style, _TrustedOptions(options))).render()
