"""A lifelike face has the person's own facial hair in its texture, until another is asked for."""

from dataclasses import replace

from avatar_engine.figure.style import Style
from avatar_engine.lifelike import Face


def beard_of(style: Style) -> str:
    """Describes a style's facial hair, so that a change to it can be told. It is empty for none."""
    if style["facial_hair"] == "none":
        return ""
    return f"{style['facial_hair']} {style['beard']} {style.colours.get('beard')}"


def is_shaved(style: Style, face: Face) -> bool:
    """Tells whether the photos' facial hair must be wiped from the texture."""
    return face.beard not in ("", beard_of(style))


def left_to_draw(style: Style, face: Face | None) -> Style:
    """Returns the style without the facial hair that the texture shows. A full beard needs both."""
    is_own = style.look == "lifelike" and face is not None and face.beard == beard_of(style)
    if not is_own or style["beard"] == "full":
        return style
    return replace(style, tags={**style.tags, "facial_hair": "none", "beard": "none"})
