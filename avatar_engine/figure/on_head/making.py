"""What the functions that make hair and hats are given."""

from dataclasses import dataclass, field, replace

import numpy as np

from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats

_VOLUMES = {"flat": 0.55, "medium": 1.0, "full": 1.7}


@dataclass(frozen=True)
class Making:
    """A style, and how finely its things are to be made."""

    style: Style
    resolution: float
    """The density of vertices along a surface, where 1 suits the medium level of detail."""
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def __getitem__(self, name: str) -> str:
        return self.style[name]

    @property
    def fine(self) -> bool:
        """Whether hair is made of strands drawn on cards, and not of solid locks."""
        return self.style.look == "lifelike"

    @property
    def volume(self) -> float:
        return _VOLUMES[self["hair_volume"]]

    def but(self, **tags: str) -> "Making":
        return replace(self, style=replace(self.style, tags={**self.style.tags, **tags}))

    def finer(self, factor: float) -> "Making":
        return replace(self, resolution=factor * self.resolution)

    def count(self, usual: float, least: int = 3) -> int:
        return max(least, round(usual * self.resolution))

    def steps(self, usual: float, least: int = 3) -> Floats:
        return np.linspace(0, 1, self.count(usual, least))
