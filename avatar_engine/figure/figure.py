"""Putting a figure together."""

from dataclasses import dataclass

from avatar_engine.body.body import Body
from avatar_engine.figure.clothes import SOLE, Clothes
from avatar_engine.figure.eyes import eye_pieces
from avatar_engine.figure.mouth import mouth_piece
from avatar_engine.figure.on_head import head_pieces
from avatar_engine.figure.skin import skin_piece
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import UP
from avatar_engine.geometry.mesh import Piece
from avatar_engine.lifelike import Face


@dataclass(frozen=True, eq=False)
class Figure:
    body: Body
    pieces: list[Piece]


def figure_on(body: Body, style: Style, face: Face | None = None) -> Figure:
    """Dresses one of anny's bodies, such as `proportions.body_for` gives."""
    body = body.moved(SOLE * UP)
    clothes = Clothes(body, style)
    cloth = clothes.volume.surface().without_small_islands(0.01).decimated(7000)
    covered = (clothes.volume.at(body.mesh.vertices) < -0.004) & (body.weight_of("Neck") < 0.3)
    pieces = [
        skin_piece(style, body, face, covered),
        *eye_pieces(style, body),
        mouth_piece(style, body),
        *head_pieces(style, body),
        Piece(cloth, clothes.colour_at, clothes.volume.normals_at, name="Clothes"),
    ]
    return Figure(body, pieces)


def bare_figure(body: Body) -> Figure:
    return Figure(body, [Piece(body.mesh, weights=body.weights)])


def greyed(figure: Figure) -> Figure:
    return Figure(figure.body, [Piece(piece.mesh, name=piece.name) for piece in figure.pieces])
