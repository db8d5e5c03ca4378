"""The head and the bare skin, as one piece."""

from functools import cache
from weakref import WeakKeyDictionary, ref

import numpy as np

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.body import Body
from avatar_engine.body.face_shapes import SHAPE_NAMES
from avatar_engine.body.levels import simplified_group
from avatar_engine.figure.complexion import made_up, stylised_skin
from avatar_engine.figure.on_head import paint_hair
from avatar_engine.figure.on_head.beards import shows_own_beard
from avatar_engine.figure.skin_atlas import MOUTH, PLAIN, SOCKET, STRIP, atlas_uvs, texels
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, Mask, mix
from avatar_engine.geometry.mesh import Mesh, Piece
from avatar_engine.geometry.texture import Pixels, eight_bit
from avatar_engine.lifelike import Face

_TRIANGLES = {"low": 3050, "medium": 11200, "high": 30000}
_SINKING = {"low": 0.012, "medium": 0.006, "high": 0.004}
_ROUGHNESS = {"stylised": 0.62, "lifelike": 0.5}
_CHEEK, _THROAT = np.array([0.42, 0.13, 0.14]), np.array([0.16, 0.04, 0.05])
_UNPAINTED = ("expression", "mouth", "top_pattern", "bottom_pattern")

_last_skins: WeakKeyDictionary[Body, tuple[object, Piece]] = WeakKeyDictionary()
"""Each body's latest skin, which a new expression or colour of clothes leaves as it is."""


def skin_piece(style: Style, body: Body, face: Face | None, covered: Mask) -> Piece:
    """Returns the skin, without the faces whose corners are all `covered`."""
    tags = {name: option for name, option in style.tags.items() if name not in _UNPAINTED}
    colours = [style.colour(part).tolist() for part in ("skin", "hair", "beard", "lips")]
    key = (
        tags,
        colours,
        "lips" in style.colours,
        style.look,
        style.detail,
        covered.tobytes(),
        face and ref(face),
    )
    last = _last_skins.get(body)
    if not last or last[0] != key:
        last = _last_skins[body] = key, _skin(style, body, face, covered)
    return last[1]


def _skin(style: Style, body: Body, face: Face | None, covered: Mask) -> Piece:
    used, faces, uv_faces = simplified_group("body", _TRIANGLES[style.detail], covered)
    # Where the skin runs on under a hem it sinks, so that coarse triangles stay inside the cloth.
    sunk = _SINKING[style.detail] * covered[used, None] * body.mesh.normals[used]
    still = np.zeros((len(used), 3), np.float32)
    is_robot = style["being"] == "robot"
    return Piece(
        Mesh(body.points[used] - sunk, faces),
        weights=body.weights[used],
        name="Skin",
        # Programs look for every shape on the head, even for silence, which moves nothing.
        shapes=dict.fromkeys(SHAPE_NAMES, still) | body.shapes.at(used),
        uvs=atlas_uvs()[uv_faces],
        texture=_texture(style, face),
        roughness=0.38 if is_robot else _ROUGHNESS[style.look],
        metallic=0.6 if is_robot else 0,
    )


@cache
def _reference_points() -> Floats:
    return np.asarray(texels().from_vertices @ reference_body().mesh.vertices.astype(np.float32))


def _texture(style: Style, face: Face | None) -> Pixels:
    skin, head = style.colour("skin"), texels()
    if style.look == "lifelike" and face and face.is_textured:
        shaved = bool(face.beard) and not shows_own_beard(style, face)
        grid = head.anny_uvs.take(head.nearest, axis=0)
        colours = face.colours_at(grid, skin, shaved).reshape(-1, 3).take(head.pixels, axis=0)
        colours = made_up(style, colours)
    else:
        colours = stylised_skin(style)
    picture = head.picture(paint_hair(style, _reference_points(), colours, face))
    picture[-STRIP:, PLAIN] = eight_bit(skin)
    picture[-STRIP:, SOCKET] = eight_bit(skin * (0.6, 0.4, 0.4))
    depth = np.linspace(0, 1, MOUTH.stop - MOUTH.start)
    picture[-STRIP:, MOUTH] = eight_bit(mix(_CHEEK, _THROAT, depth))
    return picture
