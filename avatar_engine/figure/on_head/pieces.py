"""Making the things on the head within their budgets, once, and fitting them to anyone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from scipy import sparse

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.binding import Binding
from avatar_engine.body.body import Body
from avatar_engine.body.regions import regions
from avatar_engine.figure.on_head.accessories import earrings, glasses, headphones
from avatar_engine.figure.on_head.beards import facial_hair
from avatar_engine.figure.on_head.headwear import hair, hat
from avatar_engine.figure.on_head.scalp import Making
from avatar_engine.figure.on_head.skull import in_frame, on_reference
from avatar_engine.figure.on_head.surfaces import Surface, triangle_count
from avatar_engine.figure.on_head.swatches import Swatches
from avatar_engine.figure.on_head.veils import VEILS
from avatar_engine.figure.style import Detail, Look, Style
from avatar_engine.geometry.arrays import Floats, Indices, Mask, length, mix, smoothstep
from avatar_engine.geometry.mesh import Mesh, Piece, joined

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
    follows: str
    """The part of the skin that carries it, as `_skin` names them."""
    roughness: float


_BEARD = _Thing("Beard", facial_hair, "facial_hair beard hat", "jaw", 0.75)
_HAT = _Thing("Hat", hat, "hat", "skull", 0.85)
_VEIL = _Thing("Hat", hat, "hat", "bust", 0.85)
_HAIR = _Thing(
    "Hair",
    hair,
    "top_length top_direction top_curl side_length side_curl hair_volume styling hat headphones"
    " braid braid_count braid_position braid_type",
    "skull",
    0.7,
)
_SMALL_THINGS = (
    _Thing("Glasses", glasses, "glasses glasses_shape", "brow", 0.3),
    _Thing("Earrings", earrings, "earrings hat headphones", "ears", 0.3),
    _Thing("Headphones", headphones, "headphones hat", "skull", 0.45),
)
_HARD_HATS = ("helmet", "crown", "knight")


@dataclass(frozen=True, eq=False)
class _Made:
    binding: Binding
    faces: Indices
    normals: Floats
    swatches: Swatches


def head_pieces(style: Style, body: Body) -> list[Piece]:
    """Returns the hair, beard, hat, glasses, earrings and headphones that a body wears."""
    pieces, budget = [], TRIANGLES[style.detail]
    # The hair comes last of the large things, and has whatever triangles the others leave.
    for thing in (_BEARD, _VEIL if style["hat"] in VEILS else _HAT, _HAIR, *_SMALL_THINGS):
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
    binding = _hanging(mesh.vertices) if thing is _HAIR else _bound(mesh.vertices, thing.follows)
    normals = np.concatenate([surface.normals for surface in surfaces])
    return _Made(binding, mesh.faces, normals, Swatches.of(surfaces))


def _bound(points: Floats, part: str) -> Binding:
    return Binding.of(on_reference(points), _skin()[part])


def _hanging(points: Floats) -> Binding:
    """Binds hair to the skull, and gradually to the chest as it falls, but never to the neck."""
    skull, fallen = _bound(points, "skull"), smoothstep(points[:, 1:2], -0.07, -0.24)
    if not fallen.any():
        return skull
    chest = _bound(points, "chest")
    shares = sparse.csr_array(skull.shares * (1 - fallen) + chest.shares * fallen)
    return Binding(shares, mix(skull.offsets, chest.offsets, fallen[:, 0]))


def _fitted(thing: _Thing, made: _Made, style: Style, body: Body) -> Piece:
    shapes = made.binding.shapes(body) if thing in (_BEARD, _VEIL) else {}
    shapes = {name: by * (length(by) > _LEAST_MOTION)[:, None] for name, by in shapes.items()}
    is_hard = thing.name == "Hat" and style["hat"] in _HARD_HATS
    return Piece(
        Mesh(made.binding.points(body), made.faces),
        normal_at=lambda _: made.normals,
        weights=made.binding.weights(body),
        name=thing.name,
        shapes={name: offsets for name, offsets in shapes.items() if offsets.any()},
        uvs=made.swatches.uvs,
        texture=made.swatches.texture(style),
        roughness=0.35 if is_hard else thing.roughness,
        two_sided=True,
    )


@cache
def _skin() -> dict[str, Mask]:
    body = reference_body()
    x, y, z = in_frame(body.mesh.vertices).T
    outer = ~(regions().hidden | regions().ears)
    arms = body.weight_of("LeftArm") + body.weight_of("RightArm") > 0.1
    features = (z > 0.06) & (y < 0.018) & (y > -0.09) & (np.abs(x) < 0.052)
    return {
        "jaw": outer & (y < 0) & (y > -0.125) & (z > 0.005),
        "skull": outer & (y > -0.06 + 0.5 * z.clip(0)) & ~features,
        "chest": outer & (y < -0.17) & (y > -0.4) & ~arms,
        "brow": outer & (y > -0.04) & ~regions().eyelids,
        "bust": outer & (y > -0.4) & ~arms & ~features,
        "ears": regions().ears,
    }
