"""Every top, bottom and shoe, one row each. A row's key is its option in the vocabulary."""

from dataclasses import replace

from avatar_engine.wardrobe import collars as c
from avatar_engine.wardrobe import costume_marks as costume
from avatar_engine.wardrobe import leg_marks as legs
from avatar_engine.wardrobe import marks as m
from avatar_engine.wardrobe import trims as t
from avatar_engine.wardrobe.canvas import BRASS, DARK, STEEL, WHITE, Cloth
from avatar_engine.wardrobe.cuts import Bottom, Neckline, Shoe, Sleeve, Top
from avatar_engine.wardrobe.form import STEEPEST, Fit
from avatar_engine.wardrobe.measures import KNEE

SHOES = {
    "trainers": Shoe(0.092, 0.007, Cloth(WHITE), 0.026, (legs.flashes, legs.laces(WHITE, 0.088))),
    "dress_shoes": Shoe(
        0.085, 0.004, Cloth(DARK), 0.016, (legs.toe_cap, legs.laces(0.5, 0.08)), 0.016, 0.3
    ),
    "boots": Shoe(
        0.25, 0.009, Cloth(DARK), 0.028, (legs.toe_cap, legs.laces(0.5, 0.22), legs.bound), 0, 0.55
    ),
    "sandals": Shoe(0, 0.005, Cloth((0.72, 0.56, 0.38)), 0.014),
    "flats": Shoe(0.044, 0.005, Cloth("shoes", tone=0.5), 0.015, (legs.bound,), 0.008, 0.45),
    "barefoot": None,
    "wellingtons": Shoe(0.37, 0.012, Cloth("shoes", tone=0.6), 0.024, (legs.bound,), 0, 0.3),
}


BOTTOMS = {
    "trousers": Bottom(),
    "jeans": Bottom(ease=0.007, width=0.05, marks=(legs.waistband, legs.denim)),
    "leggings": Bottom(hem=0.13, ease=0.004, width=0, marks=(legs.waistband,)),
    "shorts": Bottom(hem=0.58, width=0.082, marks=(legs.waistband, legs.tailored, m.hemmed)),
    "skirt": Bottom(hem=0.53, flare=0.13, marks=(legs.waistband, m.hemmed)),
    "long_skirt": Bottom(hem=0.14, flare=0.1, marks=(legs.waistband, m.hemmed)),
}

SHORT, LONG = Sleeve(0.3, 0.052), Sleeve()
_KNITTED = Sleeve(width=0.046, gathered=True, marks=(m.ribbed,))
_CUFFED = Sleeve(width=0.042, gathered=True, marks=(m.cuffed,))
_TURNED = Sleeve(width=0.05, marks=(m.banded(0.85, 0.006, 0.06),))
_BELL = Sleeve(0.95, 0.085, marks=(m.banded("pattern"),))
_PLATED = Sleeve(marks=(costume.plates,))
_PADDED = Sleeve(width=0.058, gathered=True, marks=(costume.bellows(0.25), m.banded(STEEL, 0.04)))

V_NECK = Neckline(0.08, (0.175, 0.03), 1.15)
SCOOP = Neckline(0.095, (0.135, 0.05))
_VEST = Neckline(0.095, (0.15, 0.08), 2.3, strap=0.032)
_SQUARE = Neckline(0.115, (0.16, 0.12), 3, strap=0.03)

_CLOSE, _LOOSE = Fit(0.009, 0.2), Fit(0.017, 0.06)
_TAILORED, _OUTER = Fit(0.017, 0.14, 0.05), Fit(0.021, 0.08, 0.11)
_SUIT = (c.INNER_COLLAR, c.JACKET_COLLAR)

# Fit, hem, sleeve, trims, marks on the front, marks on the back, the mark along the hem.
TOPS = {
    "sweater": Top(Fit(0.014, 0.1), 0.88, _KNITTED, (c.RIBBED_NECK,), (m.cables,), edge=m.ribbed),
    "t_shirt": Top(Fit(0.01), 0.88, SHORT, (c.CREW_NECK,), tucks=True),
    "tank_top": Top(Fit(0.007, 0.25), 0.89, None, neckline=_VEST, tucks=True),
    "shirt": Top(
        replace(_CLOSE, tucked=True), 0.88, _CUFFED, (c.SHIRT_COLLAR,),
        (m.placket(0), m.buttons(1.445, 1.06, 5, 0.004, WHITE),
         m.pocket(0.1, 1.35, 0.04, 0.1, False)), (m.yoke_seam,),
    ),
    "polo": Top(
        Fit(0.01), 0.88, replace(SHORT, width=0.045, marks=(m.banded(0.8, 0.018),)),
        (c.POLO_COLLAR,), (m.placket(1.335), m.buttons(1.44, 1.36, 3, 0.004, WHITE)), tucks=True,
    ),
    "hoodie": Top(_LOOSE, 0.86, _KNITTED, (c.HOOD, t.drawstrings), (m.pouch,), edge=m.ribbed),
    "jacket": Top(
        _LOOSE, 0.89, _KNITTED, (c.INNER_NECK, c.BOMBER_COLLAR, t.open_front),
        (m.slit_pockets, m.opening(1.3, 0.052)), (m.yoke_seam,), m.ribbed,
    ),
    "suit": Top(
        _TAILORED, 0.81, replace(LONG, width=0.043, marks=(m.banded("inner", 0.012),)),
        (*_SUIT, t.lapels(1.12, 0.06)),
        (m.opening(1.12), m.shirt_front, m.buttons(1.09, 1.0, 2, 0.008, DARK), m.flaps(0.96),
         m.handkerchief), (m.vent,), closes=1.12,
    ),
    "coat": Top(
        _OUTER, 0.62, _TURNED, (c.INNER_NECK, c.WIDE_COLLAR, t.lapels(1.27, 0.085)),
        (m.opening(1.27), m.buttons(1.22, 0.92, 4, 0.01, DARK, -0.05, 0.05), m.flaps(0.9)),
        (m.vent,), closes=1.27,
    ),
    "raincoat": Top(
        replace(_OUTER, taper=0.03), 0.68, _TURNED,
        (c.INNER_NECK, replace(c.HOOD, start=30, tip=8, gap=0.008, spread=(0.05, 0.058, 0.17))),
        (m.placket(0, 0.022), m.yoke_seam, m.opening(1.35), m.buttons(1.3, 0.8, 5, 0.008, DARK),
         m.flaps(0.93)), (m.yoke_seam,), closes=1.35, roughness=0.35,
    ),
    "lab_coat": Top(
        replace(_OUTER, ease=0.017, flare=0.08), 0.62, replace(LONG, width=0.047),
        (*_SUIT, t.lapels(1.21, 0.06)),
        (m.opening(1.21), m.shirt_front, m.buttons(1.15, 0.85, 4, 0.007, STEEL),
         m.pocket(0.15, 0.93, 0.06, 0.14), m.pocket(0.13, 1.33, 0.036, 0.09, False), costume.pens),
        (m.vent,), closes=1.21,
    ),
    "dress": Top(
        Fit(0.007, STEEPEST, 0.19), 0.53, Sleeve(0.27, 0.052),
        (t.sash(Cloth("top", tone=0.72), 0.03),), neckline=SCOOP, is_dress=True,
    ),
    "gown": Top(
        Fit(0.007, STEEPEST, 0.22), 0.06, None, (t.sash(Cloth("top", tone=1.35), 0.045),),
        edge=m.banded(1.35, 0.025), neckline=_SQUARE, is_dress=True, roughness=0.5,
    ),
    "robe": Top(
        Fit(0.016, 0.2, 0.11), 0.08, _BELL,
        (c.ROBE_COLLAR, t.crossover, t.sash(Cloth("top", tone=0.6), 0.055)),
        edge=m.banded("pattern"), is_dress=True,
    ),
    "overalls": Top(
        replace(_CLOSE, tucked=True), 0.88, SHORT, (c.INNER_NECK, t.bib), part="inner",
        sleeve_part="inner", trousers=Bottom(ease=0.01, width=0.064, marks=(legs.denim,)),
        closes=1.35,
    ),
    "armour": Top(
        Fit(0.02, 0.3, 0.2), 0.8, _PLATED, (c.GORGET, t.pauldrons),
        (costume.breastplate, costume.crest), (costume.breastplate,), m.banded(BRASS, 0.008),
        trousers=Bottom(marks=(costume.plates,)),
        boots=Shoe(0.25, 0.009, Cloth("shoes", tone=0.6), 0.016, (costume.plates,), 0.025, 0.35),
        roughness=0.35, metallic=0.5,
    ),
    "spacesuit": Top(
        Fit(0.028, 0.04, 0), 0.93, _PADDED, (c.NECK_RING, t.control_box),
        (m.zipped, costume.badges), edge=m.banded(STEEL, 0.04), roughness=0.6,
        boots=Shoe(0.22, 0.02, Cloth(STEEL), 0.032, (costume.bellows(0.17),)),
        trousers=Bottom(ease=0.022, width=0.075, marks=(costume.bellows(KNEE),
         m.banded(STEEL, 0.02, 0.4))),
    ),
    "turtleneck": Top(Fit(0.01, 0.2), 0.88, _KNITTED, (c.ROLL_NECK,), edge=m.ribbed),
    "cardigan": Top(
        Fit(0.014, 0.1), 0.86, _KNITTED, (c.INNER_NECK, c.KNITTED_BAND, t.front_bands(1.22)),
        (m.opening(1.22), m.buttons(1.19, 0.94, 4, 0.008, WHITE), m.pocket(0.14, 1.02, 0.05, 0.09)),
        edge=m.ribbed, closes=1.22,
    ),
    "waistcoat": Top(
        Fit(0.012, 0.25), 0.94, _CUFFED, (c.INNER_COLLAR,),
        (m.opening(1.25), m.shirt_front, m.buttons(1.21, 0.99, 5, 0.006, BRASS), m.slit_pockets),
        sleeve_part="inner", closes=1.25,
    ),
    "puffer": Top(
        Fit(0.03, 0.06, 0), 0.85, replace(_PADDED, marks=(m.quilted,)), (c.PADDED_NECK,),
        (m.quilted, m.zipped, m.slit_pockets), (m.quilted,), m.banded(0.8), roughness=0.45,
    ),
    "tunic": Top(
        Fit(0.011, 0.16, 0.1), 0.7, Sleeve(0.94, 0.052, marks=(m.banded("pattern", 0.005, 0.02),)),
        (c.BAND_COLLAR,), (m.embroidered,), edge=m.banded("pattern", 0.005, 0.02),
    ),
    "jersey": Top(
        Fit(0.011), 0.87, replace(SHORT, marks=(m.banded("pattern", 0.015),)),
        (replace(c.CREW_NECK, cloth=Cloth("pattern")),), (costume.shirt_number,),
        (costume.shirt_number,),
    ),
    "scrubs": Top(
        Fit(0.014, 0.06), 0.85, Sleeve(0.34, 0.058),
        front=(m.pocket(0.12, 1.32, 0.04, 0.09, False), m.pocket(0.13, 1.0, 0.06, 0.11)),
        neckline=V_NECK,
    ),
    "uniform": Top(
        replace(_CLOSE, tucked=True), 0.88, _CUFFED, (c.SHIRT_COLLAR, t.epaulettes),
        (m.placket(0), m.buttons(1.44, 1.06, 5, 0.005, BRASS), m.pocket(0.1, 1.345, 0.042, 0.1),
         m.buttons(1.325, 1.325, 1, 0.005, BRASS, -0.1, 0.1), costume.insignia), (m.yoke_seam,),
    ),
    "chef_jacket": Top(
        Fit(0.014, 0.1), 0.84, _TURNED, (c.BAND_COLLAR,),
        (m.placket(0, 0.075), m.buttons(1.42, 1.02, 5, 0.007, DARK, -0.052, 0.052)),
    ),
    "hi_vis": Top(
        Fit(0.015, 0.06), 0.89, SHORT, (c.INNER_NECK,), (costume.reflective, m.opening(1.32)),
        (costume.reflective,), m.banded(0.5, 0.006), sleeve_part="inner", closes=1.32,
    ),
    "hero_suit": Top(
        Fit(0.008, STEEPEST, tucked=True), 0.88, Sleeve(width=0, marks=()), (c.CREW_NECK,),
        (costume.emblem,), roughness=0.5,
    ),
}  # fmt: skip
