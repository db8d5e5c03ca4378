"""Everything that grows or is worn on the head: hair, beards, hats, glasses and the like."""

from avatar_engine.figure.on_head.painting import paint_hair
from avatar_engine.figure.on_head.pieces import head_pieces

__all__ = ["head_pieces", "paint_hair"]
