"""A finished avatar from photos, words and tags, with no diffusion model and no PyTorch."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from avatar_engine.body.choice import BodyChoice
from avatar_engine.export.avatar import Avatar, grounded
from avatar_engine.export.baking import bake
from avatar_engine.figure.expressions import expression_of
from avatar_engine.figure.figure import figure_on
from avatar_engine.figure.proportions import body_for
from avatar_engine.figure.style import Detail, Look, Style, checked_style, restyled
from avatar_engine.lifelike import Face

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


def draft(style: Style, choice: BodyChoice | None = None, face: Face | None = None) -> Avatar:
    figure = figure_on(body_for(style, choice, face), style, face)
    return grounded(bake(figure.pieces, figure.body, _TEXTURE_SIZE, expression_of(style)))
