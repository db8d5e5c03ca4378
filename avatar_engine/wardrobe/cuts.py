"""What the rows of `garments` can say."""

from dataclasses import dataclass

from avatar_engine.wardrobe.canvas import Cloth, Mark
from avatar_engine.wardrobe.form import NECK, NECK_DEPTHS, Fit
from avatar_engine.wardrobe.leg_marks import tailored, waistband
from avatar_engine.wardrobe.marks import hemmed
from avatar_engine.wardrobe.trims import Trim


@dataclass(frozen=True)
class Sleeve:
    reach: float = 0.98
    """The fraction of the arm that it covers."""
    width: float = 0.04
    """Its least radius at the end."""
    gathered: bool = False
    marks: tuple[Mark, ...] = (hemmed,)


@dataclass(frozen=True)
class Neckline:
    """A cut on the form's chart."""

    width: float = NECK
    depths: tuple[float, float] = NECK_DEPTHS
    """How far it falls below the shoulders, in front and behind."""
    roundness: float = 2
    """1 is a V, 2 an ellipse, and more is squarer."""
    strap: float | None = None
    """The width of the strap, where a top without sleeves is cut away from the shoulder."""


CLOSE_NECK = Neckline()


@dataclass(frozen=True)
class Bottom:
    hem: float = 0.075
    ease: float = 0.008
    width: float = 0.056
    """A leg's least radius at the hem."""
    flare: float | None = None
    """A skirt's flare. Without it, there are two legs."""
    marks: tuple[Mark, ...] = (waistband, tailored)


@dataclass(frozen=True)
class Shoe:
    top: float
    """The level that its upper reaches, or 0 for straps."""
    ease: float
    sole: Cloth
    thickness: float
    marks: tuple[Mark, ...] = ()
    point: float = 0.0
    """How far its toe juts out."""
    roughness: float = 0.8


@dataclass(frozen=True)
class Top:
    fit: Fit
    hem: float
    sleeve: Sleeve | None
    trims: tuple[Trim, ...] = ()
    front: tuple[Mark, ...] = ()
    back: tuple[Mark, ...] = ()
    edge: Mark = hemmed
    neckline: Neckline = CLOSE_NECK
    part: str = "top"
    sleeve_part: str = "top"
    """The parts whose colours its body and its sleeves have."""
    tucks: bool = False
    """Whether it is tucked into a skirt, or behind a belt."""
    is_dress: bool = False
    """Whether it is its own skirt."""
    trousers: Bottom | None = None
    boots: Shoe | None = None
    """What `trousers` and `boots` mean when they are worn with it, if not the usual ones."""
    closes: float = 1.06
    """The level at which a tie ends, or goes in behind the front."""
    roughness: float = 0.9
    metallic: float = 0.0
