"""Choosing the garments that tags ask for, and layering them so that none shows through another."""

from collections.abc import Mapping
from dataclasses import replace

from avatar_engine.geometry.arrays import Mask
from avatar_engine.wardrobe.accessories import ACCESSORIES
from avatar_engine.wardrobe.collars import CREW_NECK, INNER_COLLAR, INNER_NECK, RIBBED_NECK, Collar
from avatar_engine.wardrobe.covering import covered_skin
from avatar_engine.wardrobe.cuts import CLOSE_NECK, Bottom, Shoe, Top
from avatar_engine.wardrobe.form import STEEPEST, Fit, Form
from avatar_engine.wardrobe.garments import BOTTOMS, LONG, SCOOP, SHOES, SHORT, TOPS, V_NECK
from avatar_engine.wardrobe.measures import WAIST, Measures
from avatar_engine.wardrobe.panels import Panel
from avatar_engine.wardrobe.shoes import shoe_panels
from avatar_engine.wardrobe.tops import skirt_panels, top_panels
from avatar_engine.wardrobe.trims import Trim, drawstrings
from avatar_engine.wardrobe.trousers import trouser_panels

TAGS = ("top", "sleeves", "bottom", "shoes", "clothing", "hat", *(name for name, _ in ACCESSORIES))
"""The attributes that the shape of an outfit depends on."""
_DRAPED_HATS = ("hijab", "shawl", "hood", "knight")
_OVERLAP = 0.045


def _chosen(tags: Mapping[str, str]) -> tuple[Top, Bottom | None]:
    """Returns the top and the bottom, altered to suit each other and the other tags."""
    top, bottom = TOPS[tags["top"]], BOTTOMS[tags["bottom"]]
    if tags["bottom"] == "trousers":
        bottom = top.trousers or bottom
    usual = top.sleeve if top.sleeve and top.sleeve.reach > 0.5 else LONG
    sleeve = {"usual": top.sleeve, "short": SHORT, "long": usual, "none": None}[tags["sleeves"]]
    top = _at_the_neck(replace(top, sleeve=sleeve), tags)
    is_skirt = bottom.flare is not None
    tucked = top.fit.tucked or (top.tucks and (is_skirt or tags["belt"] == "yes"))
    flare = max(top.fit.flare, bottom.flare or 0)
    fit = replace(top.fit, flare=flare, tucked=tucked, clings=top.neckline != CLOSE_NECK)
    if not tucked:
        # There must be room under it for the bottom.
        fit = replace(fit, ease=max(fit.ease, 0.007 if top.is_dress else 0.01))
    hem = WAIST - 0.03 if tucked else top.hem
    if top.is_dress and is_skirt:
        return replace(top, fit=fit, hem=min(hem, bottom.hem)), None
    return replace(top, fit=fit, hem=hem), bottom if bottom.hem < hem - 0.02 else None


def shoe_of(tags: Mapping[str, str]) -> Shoe | None:
    own = TOPS[tags["top"]].boots
    return own if own and tags["shoes"] == "boots" else SHOES[tags["shoes"]]


def _at_the_neck(top: Top, tags: Mapping[str, str]) -> Top:
    """Alters the neckline to suit what a photo showed, and what else is worn there."""
    if tags["hat"] in _DRAPED_HATS or tags["neckwear"] == "scarf":
        low = (trim for trim in top.trims if not _is_tall(trim) and trim is not drawstrings)
        return replace(top, trims=tuple(low), neckline=CLOSE_NECK)
    if tags["neckwear"] in ("tie", "bow_tie"):
        trims = tuple(
            trim for trim in top.trims if trim not in (CREW_NECK, INNER_NECK, RIBBED_NECK)
        )
        if trims != top.trims or top.neckline != CLOSE_NECK:
            return replace(top, trims=(INNER_COLLAR, *trims), neckline=CLOSE_NECK)
    if tags["clothing"] == "open_neck" and tags["top"] in ("sweater", "t_shirt"):
        return replace(top, trims=(), neckline=V_NECK if tags["top"] == "sweater" else SCOOP)
    return top


def _is_tall(trim: Trim) -> bool:
    return isinstance(trim, Collar) and max(trim.height) > 0.015


def layered(
    measures: Measures, tags: Mapping[str, str], fineness: float
) -> tuple[dict[str, list[Panel]], Mask]:
    """Returns the panels of each piece by its name, and which of the body's vertices they hide."""
    top, bottom = _chosen(tags)
    shoe = shoe_of(tags)
    if shoe and (bottom is None or bottom.flare is not None):
        # The top of a tall boot would show through a skirt at each step.
        shoe = replace(shoe, top=min(shoe.top, (bottom or top).hem + 0.11))
    form = Form(measures, top.fit, fineness)
    worn = [add for (name, option), add in ACCESSORIES.items() if tags[name] == option]
    extras = [panel for add in worn for panel in add(form, top)]
    parts = {
        "Top": top_panels(form, top, extras),
        "Bottom": _under(form, top, bottom, shoe.top if shoe else 0) if bottom else [],
        "Shoes": shoe_panels(form, shoe) if shoe else [],
        "Accessories": extras,
    }
    covered = covered_skin(form, top, bottom, shoe, gloved=tags["gloves"] == "yes")
    return {name: panels for name, panels in parts.items() if panels}, covered


def _under(form: Form, top: Top, bottom: Bottom, shoe_top: float) -> list[Panel]:
    """Cuts a bottom from the waist if the top is tucked in, or else from just inside its hem."""
    if top.fit.tucked:
        waist, ease = WAIST, bottom.ease
    else:
        waist = top.hem + (_OVERLAP if top.hem >= 0.8 else 2 * _OVERLAP)
        ease = min(bottom.ease, top.fit.ease - 0.006)
    lower = Form(form.measures, Fit(ease, STEEPEST, bottom.flare or 0), form.fineness)
    if bottom.flare is None:
        return trouser_panels(lower, bottom, waist, shoe_top)
    return skirt_panels(lower, bottom, waist)
