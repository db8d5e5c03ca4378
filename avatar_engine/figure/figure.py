"""Putting a figure together."""

from dataclasses import dataclass, replace

from avatar_engine.body.body import Body
from avatar_engine.figure.eyes import eye_pieces
from avatar_engine.figure.mouth import mouth_piece
from avatar_engine.figure.on_head import head_pieces
from avatar_engine.figure.skin import skin_piece
from avatar_engine.figure.style import Style
from avatar_engine.geometry.mesh import Mesh, Piece
from avatar_engine.lifelike import Face
from avatar_engine.wardrobe.outfit import dress


@dataclass(frozen=True, eq=False)
class Figure:
    body: Body
    pieces: list[Piece]


def figure_on(body: Body, style: Style, face: Face | None = None) -> Figure:
    """Dresses one of anny's bodies, such as `proportions.body_for` gives."""
    outfit = dress(body, style)
    pieces = [
        skin_piece(style, body, face, outfit.covered),
        *eye_pieces(style, body),
        mouth_piece(style, body),
        *(
            replace(piece, mesh=Mesh(outfit.over(piece.mesh.vertices), piece.mesh.faces))
            for piece in head_pieces(style, body, face)
        ),
        *outfit.pieces,
    ]
    return Figure(body, pieces)


def bare_figure(body: Body) -> Figure:
    return Figure(body, [Piece(body.mesh, weights=body.weights)])


def greyed(figure: Figure) -> Figure:
    return Figure(figure.body, [Piece(piece.mesh, name=piece.name) for piece in figure.pieces])
