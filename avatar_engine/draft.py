"""A finished avatar from tags alone, with no diffusion model and no PyTorch."""

from avatar_engine.body.body import Body
from avatar_engine.export.avatar import Avatar, bake, grounded
from avatar_engine.figure.figure import FigureBuilder
from avatar_engine.figure.style import Style

_TEXTURE_SIZE = 1024


def draft(style: Style, body: Body) -> Avatar:
    figure = FigureBuilder(body, style).figure(style)
    return grounded(bake(figure.pieces, figure.body, _TEXTURE_SIZE))
