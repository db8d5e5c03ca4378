"""Making the things on the head once, within their budgets, and fitting them to anyone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PIL import ImageColor

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.binding import Binding
from avatar_engine.body.body import Body
from avatar_engine.body.regions import regions
from avatar_engine.figure.on_head.accessories import earrings, glasses, headphones
from avatar_engine.figure.on_head.beards import facial_hair
from avatar_engine.figure.on_head.headwear import HATS, VEILS, hair
from avatar_engine.figure.on_head.scalp import Making
from avatar_engine.figure.on_head.skull import in_frame, jaw, on_reference
from avatar_engine.figure.on_head.surfaces import Paint, Surface, triangle_count
from avatar_engine.figure.style import Detail, Look, Style
from avatar_engine.geometry.arrays import Floats, smoothstep
from avatar_engine.geometry.mesh import Mesh, Piece, joined

_RESOLUTIONS = {"low": 0.5, "medium": 1.0, "high": 1.55}
_LARGE = {"low": 2000, "medium": 9000, "high": 24000}
_SMALL = {"low": 500, "medium": 1500, "high": 3000}
_HAIR_TAGS = ("top_length", "top_direction", "top_curl", "side_length", "side_curl", "hair_volume", "braid", "braid_count", "braid_position", "braid_type", "hat", "headphones", "styling")
_THINGS = {
 "Hat": (lambda m: HATS[m["hat"]].make(m) if m["hat"] in HATS else [], ("hat",)),
 "Beard": (facial_hair, ("facial_hair", "beard")),
 "Hair": (hair, _HAIR_TAGS),
 "Glasses": (glasses, ("glasses", "glasses_shape")),
 "Earrings": (earrings, ("earrings",)),
 "Headphones": (headphones, ("headphones",)),
}
_GUTTER = 4

def texture(style, paints):
    out = []
    for p in paints:
        colour = np.array(ImageColor.getrgb(p.colour)) / 255 if p.colour.startswith("#") else style.colour(p.colour)
        shade = p.tile[..., :1] * p.shade
        rgb = colour * shade + 0.22 * (shade - 1).clip(0)
        out.append(np.pad(np.concatenate([rgb.clip(0, 1), p.tile[..., 1:]], 2), ((0, 0), (_GUTTER, _GUTTER), (0, 0)), mode="edge"))
    return np.concatenate(out, 1)
