"""Putting a figure together."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from avatar_engine.body.body import Body
from avatar_engine.figure.clothes import SOLE, Clothes
from avatar_engine.figure.face import paint_head
from avatar_engine.figure.hair import hair_volume
from avatar_engine.figure.head import CHIN, HeadFrame, head_volume
from avatar_engine.figure.headwear import glasses_volume, headwear_volume
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import UP, Floats, smoothstep
from avatar_engine.geometry.mesh import AtPoints, Mesh, Piece
from avatar_engine.geometry.volume import Volume

CARTOON_HEAD, LIFELIKE_HEAD = 1.32, 1.04
_GLASSES = np.array([0.13, 0.12, 0.14])
_GREY = np.full(3, 0.5)


@dataclass(frozen=True, eq=False)
class Figure:
    body: Body
    """The body as it stands in the figure's shoes, with the keypoints of the figure's face."""
    pieces: list[Piece]


def bare_figure(body: Body) -> Figure:
    return Figure(body, [Piece(body.mesh, _plain(_GREY), weights=body.weights)])


def greyed(figure: Figure) -> Figure:
    return Figure(figure.body, [replace(piece, colour_at=_plain(_GREY)) for piece in figure.pieces])


class FigureBuilder:
    """Builds the body and clothes once, and then figures with any head on them."""

    def __init__(self, body: Body, outfit: Style, head_scale: float = CARTOON_HEAD) -> None:
        body = body.moved(SOLE * UP)
        self.frame = HeadFrame.on(body, head_scale)
        self._body = replace(body, face=self.frame.keypoints)
        self._clothes = clothes = Clothes(body, outfit)
        cloth = clothes.volume.surface().without_small_islands(0.01).decimated(7000)
        self._below_neck = [Piece(cloth, clothes.colour_at, clothes.volume.normals_at)]
        # Skin under clothes would poke through them in motion, so only bare limbs are kept.
        limbs = body.weight_of("LeftArm") + body.weight_of("RightArm") > 0.5
        if outfit["bottom"] != "trousers":
            ankle, knee = (body.skeleton.joint(name)[1] for name in ("LeftFoot", "LeftLeg"))
            heights = body.mesh.vertices[:, 1]
            limbs |= (heights > ankle) & (heights < knee + 0.062)
        shows = limbs & (clothes.volume.at(body.mesh.vertices) > -0.004)
        if shows.any():
            skin = body.mesh.touching(shows).without_small_islands(0.01).decimated(3000)
            self._below_neck.append(Piece(skin, _plain(outfit.colour("skin")), detail=0.4))

    def figure(self, style: Style) -> Figure:
        neck, covering = self._body.skeleton.joint("Neck"), style["headwear"]
        ears = covering != "scarf" and style["side_length"] not in ("neck", "long")
        head = head_volume(self.frame, neck, ears=ears)
        skin = self._on_head(head, head.surface().decimated(2600), partial(paint_head, style))
        _, y, z = self.frame.local(skin.mesh.vertices[skin.mesh.faces].mean(axis=1)).T
        is_face = (z > 0.035) & (y > CHIN) & (y < 0.06)
        pieces = [*self._below_neck, replace(skin, detail=np.where(is_face, 3.5, 1.2))]
        hair = hair_volume(style, self.frame, self._clothes.volume)
        if len((mesh := _exposed(hair, head)).faces):
            colour_at = _creased(hair, style.colour("hair"))
            pieces.append(self._on_head(hair, mesh.decimated(7000), colour_at, detail=1.3))
        if covering != "none":
            cloth = headwear_volume(covering)
            colour_at = _creased(cloth, style.colour("headwear"))
            pieces.append(self._on_head(cloth, _exposed(cloth, head).decimated(2500), colour_at))
        if style["glasses"] != "none":
            glasses = glasses_volume(style["glasses"])
            pieces.append(
                self._on_head(glasses, glasses.surface().decimated(1200), _plain(_GLASSES))
            )
        return Figure(self._body, pieces)

    def _on_head(self, volume: Volume, mesh: Mesh, colour_at: AtPoints, detail: float = 1) -> Piece:
        """Moves a volume, mesh and colour function from the head's frame to the world, and skins
        them.
        """
        local, names = self.frame.local, self._body.skeleton.names
        _, y, z = mesh.vertices.T
        # The jaw is the head's, though it hangs lower than the neck's top.
        height = y + 0.6 * z.clip(-0.02, 0.07) * smoothstep(y, CHIN - 0.04, CHIN - 0.02)
        head, chest = smoothstep(height, -0.115, -0.075), smoothstep(height, -0.115, -0.17)
        weights = np.zeros((len(y), len(names)))
        for bone, weight in (("Head", head), ("Neck", 1 - head - chest), ("Spine2", chest)):
            weights[:, names.index(bone)] = weight
        return Piece(
            self.frame.world_mesh(mesh),
            lambda points: colour_at(local(points)),
            lambda points: volume.normals_at(local(points)),
            detail,
            weights,
        )


def _exposed(volume: Volume, head: Volume) -> Mesh:
    """Returns the part of a volume's surface that is not inside the head."""
    mesh = volume.surface()
    if not len(mesh.faces):
        return mesh
    return mesh.touching(head.at(mesh.vertices) > -0.002).without_small_islands(2e-4)


def _plain(colour: Floats) -> AtPoints:
    return lambda points: np.tile(colour, (len(points), 1))


def _creased(volume: Volume, colour: Floats) -> AtPoints:
    """Darkens grooves and lightens ridges, so that locks show under any light."""
    held = volume.with_values(volume.values.clip(-0.006, 0.006))
    bulge = held.with_values(held.blurred(0.005).values - held.values)

    def colour_at(points: Floats) -> Floats:
        light = np.interp(bulge.at(points), (-0.002, 0.0005, 0.002), (0.62, 1, 1.16))[:, None]
        return colour * light + 0.25 * (light - 1).clip(0)

    return colour_at
