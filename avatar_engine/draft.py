"""A finished avatar from photos, words and tags, with no diffusion model and no PyTorch."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from avatar_engine.body.choice import BodyChoice
from avatar_engine.export.avatar import Avatar, grounded
from avatar_engine.export.baking import bake
from avatar_engine.figure.expressions import expression_of
from avatar_engine.figure.figure import figure_on
from avatar_engine.figure.proportions import body_for
from avatar_engine.figure.style import Detail, Look, Style, checked_style, restyled
from avatar_engine.figure.vocabulary import figure_schema
from avatar_engine.lifelike import Face
from avatar_engine.likeness import Likeness
from avatar_engine.words import read_prompt

_TEXTURE_SIZE = 1024


@dataclass(frozen=True)
class Wishes:
    """What a user asks of a draft. Tags and colours beat the prompt, and that beats the photos."""

    prompt: str = ""
    tags: Mapping[str, str] = field(default_factory=dict)
    colours: Mapping[str, str] = field(default_factory=dict)
    look: Look = "stylised"
    detail: Detail = "medium"


@dataclass(frozen=True)
class Draft:
    avatar: Avatar
    style: Style
    """Its final tags and colours, and the look that it got."""
    unused: list[str]
    why_stylised: str | None
    """Why it did not get the lifelike look, if that was asked for."""


def make_draft(wishes: Wishes, likeness: Likeness, body: BodyChoice) -> Draft:
    look, why_stylised = granted_look(wishes.look, likeness)
    style, unused = chosen_style(replace(wishes, look=look), likeness.tags, likeness.colours)
    return Draft(draft(style, body, likeness.face), style, unused, why_stylised)


def granted_look(look: Look, likeness: Likeness) -> tuple[Look, str | None]:
    """Returns the look that a draft of this person can have, and why not the one asked for."""
    if look == "stylised" or (likeness.face and likeness.face.is_textured):
        return look, None
    return "stylised", likeness.why_stylised or "The lifelike look needs a photo of a face."


def chosen_style(
    wishes: Wishes, tags: Mapping[str, str], colours: Mapping[str, str]
) -> tuple[Style, list[str]]:
    """Returns the style that was asked for, and the prompt's words that could not be used.

    `tags` and `colours` are those of the photos, or of the draft that is being edited, or empty.
    """
    style = Style({}, {}, wishes.look, wishes.detail)
    if tags or colours:
        style = checked_style(tags, colours, wishes.look, wishes.detail)
    # Tags that leave nothing for words to set are an earlier draft's, which the prompt edits.
    is_edit = wishes.tags.keys() >= set(figure_schema().names)
    if is_edit:
        style = restyled(style, wishes.tags, wishes.colours)
    said = read_prompt(wishes.prompt, style if style.tags else None)
    if said.tags or said.colours:
        style = restyled(style, said.tags, said.colours)
    return style if is_edit else restyled(style, wishes.tags, wishes.colours), said.unused


def draft(style: Style, choice: BodyChoice | None = None, face: Face | None = None) -> Avatar:
    figure = figure_on(body_for(style, choice, face), style, face)
    return grounded(bake(figure.pieces, figure.body, _TEXTURE_SIZE, expression_of(style)))
