"""Every top, bottom and shoe, one row each. A row's key is its option in the vocabulary."""

from dataclasses import dataclass, replace

from avatar_engine.wardrobe import marks as m
from avatar_engine.wardrobe import trims as t
from avatar_engine.wardrobe.canvas import BRASS, DARK, STEEL, WHITE, Cloth, Mark
from avatar_engine.wardrobe.form import NECK, NECK_DEPTHS, STEEPEST, Fit
from avatar_engine.wardrobe.measures import KNEE


@dataclass(frozen=True)
class Sleeve:
    reach: float = 0.98
    """The fraction of the arm that it covers."""
    width: float = 0.04
    """Its least radius at the end."""
    gathered: bool = False
    marks: tuple[Mark, ...] = (m.hemmed,)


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


@dataclass(frozen=True)
class Bottom:
    hem: float = 0.075
    ease: float = 0.008
    width: float = 0.056
    """A leg's least radius at the hem."""
    flare: float | None = None
    """A skirt's flare. Without it, there are two legs."""
    marks: tuple[Mark, ...] = (m.waistband, m.tailored)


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


SHOES = {
    "trainers": Shoe(0.092, 0.007, Cloth(WHITE), 0.026, (m.flashes, m.laces(WHITE, 0.088))),
    "dress_shoes": Shoe(
        0.085, 0.004, Cloth(DARK), 0.016, (m.toe_cap, m.laces(0.5, 0.08)), 0.016, 0.3
    ),
    "boots": Shoe(
        0.25, 0.009, Cloth(DARK), 0.028, (m.toe_cap, m.laces(0.5, 0.22), m.bound), 0, 0.55
    ),
    "sandals": Shoe(0, 0.005, Cloth((0.72, 0.56, 0.38)), 0.014),
    "flats": Shoe(0.044, 0.005, Cloth("shoes", tone=0.5), 0.015, (m.bound,), 0.008, 0.45),
    "barefoot": None,
}


@dataclass(frozen=True)
class Top:
    fit: Fit
    hem: float
    sleeve: Sleeve | None
    trims: tuple[t.Trim, ...] = ()
    front: tuple[Mark, ...] = ()
    back: tuple[Mark, ...] = ()
    edge: Mark = m.hemmed
    neckline: Neckline = Neckline()
    part: str = "top"
    """The part whose colour its body and sleeves have."""
    tucks: bool = False
    """Whether it is tucked into a skirt, or behind a belt."""
    is_dress: bool = False
    """Whether it is its own skirt."""
    trousers: Bottom = Bottom()
    boots: Shoe | None = SHOES["boots"]
    """These two are what `trousers` and `boots` mean when they are worn with it."""
    closes: float = 1.06
    """The level at which a tie ends, or goes in behind the front."""
    roughness: float = 0.9
    metallic: float = 0.0


BOTTOMS = {
    "trousers": Bottom(),
    "jeans": Bottom(ease=0.007, width=0.05, marks=(m.waistband, m.denim)),
    "leggings": Bottom(hem=0.13, ease=0.004, width=0, marks=(m.waistband,)),
    "shorts": Bottom(hem=0.58, width=0.082, marks=(m.waistband, m.tailored, m.hemmed)),
    "skirt": Bottom(hem=0.53, flare=0.13, marks=(m.waistband, m.hemmed)),
    "long_skirt": Bottom(hem=0.14, flare=0.1, marks=(m.waistband, m.hemmed)),
}

SHORT, LONG = Sleeve(0.3, 0.052), Sleeve()
_KNITTED = Sleeve(width=0.046, gathered=True, marks=(m.ribbed,))
_CUFFED = Sleeve(width=0.042, gathered=True, marks=(m.cuffed,))
_TURNED = Sleeve(width=0.05, marks=(m.banded(0.85, 0.006, 0.06),))
_BELL = Sleeve(0.95, 0.085, marks=(m.banded("pattern"),))
_PLATED = Sleeve(marks=(m.plates,))
_PADDED = Sleeve(width=0.058, gathered=True, marks=(m.bellows(0.25), m.banded(STEEL, 0.04)))

V_NECK = Neckline(0.08, (0.175, 0.03), 1.15)
SCOOP = Neckline(0.095, (0.135, 0.05))
_VEST = Neckline(0.095, (0.15, 0.08), 2.3, strap=0.032)
_SQUARE = Neckline(0.115, (0.16, 0.12), 3, strap=0.03)

_CLOSE, _LOOSE = Fit(0.009, 0.2), Fit(0.017, 0.06)
_TAILORED, _OUTER = Fit(0.017, 0.14, 0.05), Fit(0.021, 0.08, 0.11)
_SUIT = (t.INNER_COLLAR, t.JACKET_COLLAR)

TOPS = {
    "sweater": Top(Fit(0.014, 0.1), 0.88, _KNITTED, (t.RIBBED_NECK,), (m.cables,), edge=m.ribbed),
    "t_shirt": Top(Fit(0.01), 0.88, SHORT, (t.CREW_NECK,), tucks=True),
    "tank_top": Top(Fit(0.007, 0.25), 0.89, None, neckline=_VEST, tucks=True),
    "shirt": Top(
        replace(_CLOSE, tucked=True), 0.88, _CUFFED, (t.SHIRT_COLLAR,),
        (m.placket(0), m.buttons(1.445, 1.06, 5, 0.004, WHITE), m.pocket(0.1, 1.35, 0.04, 0.1, False)),
        (m.yoke_seam,),
    ),
    "polo": Top(
        Fit(0.01), 0.88, replace(SHORT, width=0.045, marks=(m.banded(0.8, 0.018),)), (t.POLO_COLLAR,),
        (m.placket(1.335), m.buttons(1.44, 1.36, 3, 0.004, WHITE)), tucks=True,
    ),
    "hoodie": Top(_LOOSE, 0.86, _KNITTED, (t.HOOD, t.drawstrings), (m.pouch,), edge=m.ribbed),
    "jacket": Top(
        _LOOSE, 0.89, _KNITTED, (t.INNER_NECK, t.BOMBER_COLLAR, t.open_front),
        (m.slit_pockets, m.opening(1.3, 0.052)), (m.yoke_seam,), m.ribbed,
    ),
    "suit": Top(
        _TAILORED, 0.81, replace(LONG, width=0.043, marks=(m.banded("inner", 0.012),)),
        (*_SUIT, t.lapels(1.12, 0.06)),
        (m.opening(1.12), m.shirt_front, m.buttons(1.09, 1.0, 2, 0.008, DARK), m.flaps(0.96), m.handkerchief),
        (m.vent,), closes=1.12,
    ),
    "coat": Top(
        _OUTER, 0.62, _TURNED, (t.INNER_NECK, t.WIDE_COLLAR, t.lapels(1.27, 0.085)),
        (m.opening(1.27), m.buttons(1.22, 0.92, 4, 0.01, DARK, -0.05, 0.05), m.flaps(0.9)),
        (m.vent,), closes=1.27,
    ),
    "raincoat": Top(
        replace(_OUTER, taper=0.03), 0.68, _TURNED, (t.HOOD,),
        (m.placket(0, 0.022), m.yoke_seam, m.buttons(1.41, 0.8, 6, 0.008, DARK), m.flaps(0.93)),
        (m.yoke_seam,), roughness=0.35,
    ),
    "lab_coat": Top(
        replace(_OUTER, ease=0.017, flare=0.08), 0.62, replace(LONG, width=0.047),
        (*_SUIT, t.lapels(1.21, 0.06)),
        (m.opening(1.21), m.shirt_front, m.buttons(1.15, 0.85, 4, 0.007, STEEL), m.pocket(0.15, 0.93, 0.06, 0.14),
         m.pocket(0.13, 1.33, 0.036, 0.09, False), m.pens),
        (m.vent,), closes=1.21,
    ),
    "dress": Top(
        Fit(0.007, STEEPEST, 0.19), 0.53, Sleeve(0.27, 0.052), (t.sash(Cloth("top", tone=0.72), 0.03),),
        neckline=SCOOP, is_dress=True,
    ),
    "gown": Top(
        Fit(0.007, STEEPEST, 0.22), 0.06, None, (t.sash(Cloth("top", tone=1.35), 0.045),),
        edge=m.banded(1.35, 0.025), neckline=_SQUARE, is_dress=True, roughness=0.5,
    ),
    "robe": Top(
        Fit(0.016, 0.2, 0.11), 0.08, _BELL,
        (t.ROBE_COLLAR, t.crossover, t.sash(Cloth("top", tone=0.6), 0.055)),
        edge=m.banded("pattern"), is_dress=True,
    ),
    "overalls": Top(
        replace(_CLOSE, tucked=True), 0.88, SHORT, (t.INNER_NECK, t.bib), part="inner",
        trousers=Bottom(ease=0.01, width=0.064, marks=(m.denim,)), closes=1.35,
    ),
    "armour": Top(
        Fit(0.02, 0.3, 0.2), 0.8, _PLATED, (t.GORGET, t.pauldrons), (m.breastplate, m.crest),
        (m.breastplate,), m.banded(BRASS, 0.008), trousers=Bottom(marks=(m.plates,)),
        boots=Shoe(0.25, 0.009, Cloth("shoes", tone=0.6), 0.016, (m.plates,), 0.025, 0.35),
        roughness=0.35, metallic=0.5,
    ),
    "spacesuit": Top(
        Fit(0.028, 0.04, 0), 0.93, _PADDED, (t.NECK_RING, t.control_box), (m.zipped, m.badges),
        edge=m.banded(STEEL, 0.04), roughness=0.6,
        boots=Shoe(0.22, 0.02, Cloth(STEEL), 0.032, (m.bellows(0.17),)),
        trousers=Bottom(ease=0.022, width=0.075, marks=(m.bellows(KNEE), m.banded(STEEL, 0.02, 0.4))),
    ),
}  # fmt: skip
