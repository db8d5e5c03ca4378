"""A finished avatar from photos, words and tags, with no diffusion model and no PyTorch."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from avatar_engine.body.body import Body
from avatar_engine.export.avatar import Avatar, grounded
from avatar_engine.export.baking import bake
from avatar_engine.figure.figure import FigureBuilder
from avatar_engine.figure.style import Detail, Look, Style, checked_style, restyled

_TEXTURE_SIZE = 1024


@dataclass(frozen=True)
class Wishes:
    """What a user asks of a draft. Tags and colours beat the prompt, and that beats the photos."""

    prompt: str = ""
    tags: Mapping[str, str] = field(default_factory=dict)
    colours: Mapping[str, str] = field(default_factory=dict)
    look: Look = "stylised"
    detail: Detail = "medium"


def chosen_style(
    wishes: Wishes, tags: Mapping[str, str], colours: Mapping[str, str]
) -> tuple[Style, list[str]]:
    """Returns the style that was asked for, and the prompt's words that could not be used.

    `tags` and `colours` are those of the photos, or of the draft that is being edited, or empty.
    """
    style = Style({}, {}, wishes.look, wishes.detail)
    if tags or colours:
        style = checked_style(tags, colours, wishes.look, wishes.detail)
    return restyled(style, wishes.tags, wishes.colours), wishes.prompt.split()


def draft(style: Style, body: Body) -> Avatar:
    figure = FigureBuilder(body, style).figure(style)
    return grounded(bake(figure.pieces, figure.body, _TEXTURE_SIZE))
