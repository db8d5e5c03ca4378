"""What every rendering system offers, and what goes in and comes out of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from models.common.errors import InputError
from models.common.wording import spelling_key, suggest
from models.tags.catalogue import Catalogue
from models.tags.schema import UNKNOWN_NAME
from models.vision.photos import hex_colour

PART_TAGS = ("headwear", "hair_colour", "facial_hair", "glasses")
"""The tags that pick a part of the avatar, as the `portrait` schema names them."""
COLOURS = ("skin", "hair", "eyes", "top", "headwear")
"""The parts of an avatar that take an exact colour."""


@dataclass(frozen=True)
class Credit:
    title: str
    artist: str = ""
    licence: str = ""
    licence_link: str = ""
    link: str = ""
    labelled_by: str = ""
    """Where the assets' tags come from. It is empty if that is not known."""


@dataclass(frozen=True)
class Appearance:
    """All that an avatar takes from a photo besides its hairstyle."""

    tags: Mapping[str, str] = field(default_factory=dict)
    """The photo's options by attribute, in any schema."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """Exact colours for any of `COLOURS`. In a drawing, they win over the `hair_colour` tag."""
    probabilities: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """How likely each option is, by attribute. A tag that is not here is certain."""
    variation: int = 0
    """Above 0, this asks for runners-up in some slots, so that the avatar differs from another."""

    def __post_init__(self) -> None:
        tags = {spelling_key(name): spelling_key(option) for name, option in self.tags.items()}
        colours = {part: hex_colour(colour) for part, colour in self.colours.items()}
        object.__setattr__(self, "tags", tags)
        object.__setattr__(self, "colours", colours)

    def probabilities_of(self, attribute: str) -> Mapping[str, float]:
        return self.probabilities.get(attribute) or {self.tags.get(attribute, UNKNOWN_NAME): 1.0}

    def parts(self) -> dict[str, str]:
        """Maps each part that is asked for to an option's name or, failing that, to `#rrggbb`."""
        asked = {
            part: self.tags[part]
            for part in PART_TAGS
            if self.tags.get(part, UNKNOWN_NAME) not in ("none", UNKNOWN_NAME)
        }
        for part in ("hair", "skin"):
            if part in self.colours:
                asked.setdefault(f"{part}_colour", self.colours[part])
        return asked


@dataclass(frozen=True)
class Avatar:
    svg: str | None = None
    prompt: str | None = None
    not_drawn: tuple[str, ...] = ()
    """The parts that were asked for and that the system cannot draw."""
    png: Callable[[], bytes | None] = field(default=lambda: None, compare=False, repr=False)
    """Draws the picture on demand, since that costs many times more than the rest."""


class RenderingSystem(ABC):
    """A catalogue of hairstyle assets, and a way to draw them. A subclass implements `avatar`."""

    def __init__(self, name: str, credit: Credit, catalogue: Catalogue) -> None:
        self.name, self.credit, self.catalogue = name, credit, catalogue

    @abstractmethod
    def avatar(self, asset: str, appearance: Appearance) -> Avatar:
        """Draws an asset with as much of the appearance as it can, or raises `unknown_asset`."""

    def preview(self, asset: str) -> bytes | None:
        """Returns a plain PNG of the asset, to tag it by, or None if it has no picture."""
        return self.avatar(asset, Appearance()).png()

    def unknown_asset(self, asset: str) -> InputError:
        hint = suggest(asset, (known.name for known in self.catalogue.assets))
        return InputError(f"{self.name} has no asset '{asset[:80]}'. {hint}", "unknown_asset")


class BuiltIn(NamedTuple):
    """A system that ships with tagbooth."""

    kind: type[RenderingSystem]
    catalogue: Path
    credit: Callable[[], Credit]
