"""Making the things on the head within their budgets, once, and fitting them to anyone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from avatar_engine.body.binding import Binding
from avatar_engine.body.body import Body
from avatar_engine.figure.on_head.accessories import earrings, glasses, headphones
from avatar_engine.figure.on_head.beards import facial_hair, shows_own_beard
from avatar_engine.figure.on_head.fitting import before_eyes, bound_to, hanging
from avatar_engine.figure.on_head.headwear import hair, hat
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.surfaces import Surface, triangle_count
from avatar_engine.figure.on_head.swatches import Swatches
from avatar_engine.figure.style import Detail, Look, Style
from avatar_engine.geometry.arrays import Floats, Indices, length
from avatar_engine.geometry.mesh import Mesh, Piece, joined
from avatar_engine.lifelike import Face

TRIANGLES = {"low": 2000, "medium": 9000, "high": 24000}
"""The most triangles that the hair, the beard and the hat have together."""
_RESOLUTIONS = {"low": 0.45, "medium": 1.0, "high": 1.6}
_LEAST_RESOLUTION = 0.12
_LEAST_MOTION = 0.0007
"""Smaller offsets are left out of blend shapes, since they cannot be seen and fill the file."""


@dataclass(frozen=True)
class _Thing:
    name: str
    make: Callable[[Making], list[Surface]]
    tags: str
    """The attributes that its shape depends on, with spaces between them."""
    bind: Callable[[Floats], Binding]
    roughness: float
    moves_with_face: bool = False


_HAIR_TAGS = (
    "top_length top_direction top_curl side_length side_curl hair_volume styling hat headphones"
    " braid braid_count braid_position braid_type"
)
_ON_SKULL = partial(bound_to, "skull")
_BEARD = _Thing("Beard", facial_hair, "facial_hair beard hat", partial(bound_to, "jaw"), 0.8, True)
_HAT = _Thing("Hat", hat, "hat", _ON_SKULL, 0.85)
_VEIL = replace(_HAT, bind=partial(bound_to, "bust"), moves_with_face=True)
_UNUSUAL_HATS = {
    **dict.fromkeys(("helmet", "crown", "viking", "space_helmet"), replace(_HAT, roughness=0.35)),
    **dict.fromkeys(("hijab", "shawl", "hood"), _VEIL),
    "knight": replace(_VEIL, roughness=0.35),
}
_HAIR = _Thing("Hair", hair, _HAIR_TAGS, hanging, 0.7)
_SMALL_THINGS = (
    _Thing("Glasses", glasses, "glasses glasses_shape", before_eyes, 0.3),
    _Thing("Earrings", earrings, "earrings hat headphones", partial(bound_to, "ears"), 0.3),
    _Thing("Headphones", headphones, "headphones hat", _ON_SKULL, 0.45),
)


@dataclass(frozen=True, eq=False)
class _Made:
    binding: Binding
    faces: Indices
    normals: Floats
    swatches: Swatches


def head_pieces(style: Style, body: Body, face: Face | None = None) -> list[Piece]:
    """Returns the hair, beard, hat, glasses, earrings and headphones that a body wears."""
    pieces, budget = [], TRIANGLES[style.detail]
    # A photographed beard looks truer than a drawn one, unless it changes the face's outline.
    beard = [] if shows_own_beard(style, face) and style["beard"] != "full" else [_BEARD]
    # The hair comes last of the large things, and has whatever triangles the others leave.
    for thing in (*beard, _UNUSUAL_HATS.get(style["hat"], _HAT), _HAIR, *_SMALL_THINGS):
        tags = tuple(style[name] for name in thing.tags.split())
        made = _made(thing, tags, style.look, style.detail, budget if thing is _HAIR else None)
        if made:
            pieces.append(_fitted(thing, made, style, body))
            budget -= len(made.faces)
    return pieces


@lru_cache(32)
def _made(
    thing: _Thing, tags: tuple[str, ...], look: Look, detail: Detail, budget: int | None
) -> _Made | None:
    style = Style(dict(zip(thing.tags.split(), tags, strict=True)), {}, look, detail)
    resolution = _RESOLUTIONS[detail]
    surfaces = thing.make(Making(style, resolution))
    while budget and triangle_count(surfaces) > budget and resolution > _LEAST_RESOLUTION:
        resolution *= 0.97 * (budget / triangle_count(surfaces)) ** 0.55
        surfaces = thing.make(Making(style, resolution))
    if not surfaces:
        return None
    mesh = joined([surface.mesh for surface in surfaces])
    binding = thing.bind(mesh.vertices)
    normals = np.concatenate([surface.normals for surface in surfaces])
    return _Made(binding, mesh.faces, normals, Swatches.of(surfaces))


def _fitted(thing: _Thing, made: _Made, style: Style, body: Body) -> Piece:
    shapes = made.binding.shapes(body) if thing.moves_with_face else {}
    shapes = {name: by * (length(by) > _LEAST_MOTION)[:, None] for name, by in shapes.items()}
    return Piece(
        Mesh(made.binding.points(body), made.faces),
        normal_at=lambda _: made.normals,
        weights=made.binding.weights(body),
        name=thing.name,
        shapes={name: offsets for name, offsets in shapes.items() if offsets.any()},
        uvs=made.swatches.uvs,
        texture=made.swatches.texture(style),
        roughness=thing.roughness,
        two_sided=True,
    )
