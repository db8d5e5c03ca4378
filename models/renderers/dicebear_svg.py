"""Rendering a DiceBear style without checking it or its options against their JSON Schemas.

Checking the options takes twice as long as the drawing, and checking a detailed style takes many
seconds. Both are shipped files. Tests run the checks, and hold the results equal.
"""

from typing import Any

from dicebear import Style
from dicebear.options import Options
from dicebear.renderer import Renderer
from dicebear.resolver import Resolver


class TrustedStyle(Style):
    def __init__(self, definition: dict[str, Any]) -> None:
        super().__init__({"canvas": {"width": 1, "height": 1, "elements": []}})
        self._data = definition


class _TrustedOptions(Options):
    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__()
        self._data = data


def render_svg(style: Style, options: dict[str, Any]) -> str:
    return Renderer(style, Resolver(style, _TrustedOptions(options))).render()
