"""From a photo's bytes to the kinds and colours of the clothes in it."""

from dataclasses import dataclass, field

from models.vision.colours.light import estimate_light
from models.vision.colours.modes import SAME_COLOUR, difference
from models.vision.colours.parts import is_monochrome
from models.vision.colours.samples import sample_colours
from models.vision.colours.spaces import Floats, hex_of_lab
from models.vision.faces import FaceCrop, crop_face, rotated
from models.vision.outfit import garments
from models.vision.outfit.cloth import lab_in_white_light, read_cloth
from models.vision.outfit.view import BodyView
from models.vision.photos import open_photo

_FRAME_PIXELS = 160
_TOP_OF_SLEEVES = {"none": "tank_top", "short": "t_shirt", "long": "sweater"}
_LONG_SLEEVED = ("suit", "coat", "draped")


@dataclass(frozen=True)
class Outfit:
    """What a photo shows. What is out of view or in doubt is left out."""

    tags: dict[str, str] = field(default_factory=dict)
    """Some of the figure's `top`, `sleeves`, `top_pattern`, `bottom` and `shoes`."""
    colours: dict[str, str] = field(default_factory=dict)
    """Some of `top`, `pattern`, `bottom` and `shoes`, as `#rrggbb`."""


def read_outfit(photo: bytes, crop: FaceCrop | None = None, clothing: str | None = None) -> Outfit:
    """Reads the clothes under the largest face. A portrait gives nothing, and costs little.

    `crop` is the photo's own `crop_face`, if that is at hand. `clothing` is the predicted tag of
    the neckline, which tells a shirt or a coat from other tops.
    """
    crop = crop or crop_face(photo)
    centre, side = crop.frame.centre, abs(crop.frame.edge)
    if (1 - centre.imag) / side < garments.ROOM_FOR_TOP:  # even if the longest side is the height
        return Outfit()
    picture = rotated(open_photo(photo, round(_FRAME_PIXELS / side)), crop.quarter_turns)
    centre, side = centre * max(picture.size), side * max(picture.size)
    if (picture.height - centre.imag) / side < garments.ROOM_FOR_TOP:
        return Outfit()
    cast = estimate_light(sample_colours(crop.picture, crop.landmarks)).cast
    return outfit_in(BodyView.of(picture, centre, side), cast, clothing)


def outfit_in(view: BodyView, cast: Floats, clothing: str | None) -> Outfit:
    lab = lab_in_white_light(view, cast)
    top = read_cloth(lab, view.mask("top", "torso"))
    legs = read_cloth(lab, view.mask("trousers skirt", "thigh"))
    shoes = read_cloth(lab, view.mask("shoes"))
    tags: dict[str, str | None] = {}
    colours: dict[str, Floats] = {}
    if legs and (bottom := garments.bottom(view, legs.colour)):
        tags["bottom"], colours["bottom"] = bottom, legs.colour
    if top:
        sleeves = garments.sleeves(view)
        tags |= {"top": _top(sleeves, clothing), "sleeves": sleeves}
        colours["top"] = top.colour
        if top.stripes is not None:
            tags["top_pattern"], colours["pattern"] = "stripes", top.stripes
        own = [colour for colour in (top.colour, top.stripes) if colour is not None]
        dress = {"skirt": "dress", "long_skirt": "gown"}.get(tags.get("bottom") or "")
        if dress and min(difference(colours["bottom"], colour) for colour in own) < SAME_COLOUR:
            tags["top"], colours["bottom"] = dress, top.colour
    if (feet := garments.feet(view)) == "barefoot":
        tags["shoes"] = feet
    elif feet and shoes:
        tags["shoes"] = (
            garments.shoes(shoes.colour, tags.get("bottom")) if feet == "shoes" else feet
        )
        colours["shoes"] = shoes.colour
    return Outfit(
        {name: option for name, option in tags.items() if option},
        {} if is_monochrome(lab) else {part: hex_of_lab(one) for part, one in colours.items()},
    )


def _top(sleeves: str | None, clothing: str | None) -> str | None:
    """Returns None where the neckline's own top will do."""
    if clothing == "collar" or (clothing in _LONG_SLEEVED and sleeves == "long"):
        return None
    return _TOP_OF_SLEEVES.get(sleeves or "")
