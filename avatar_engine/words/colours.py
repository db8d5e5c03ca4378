"""The names of colours, and the words that lighten, darken or tint them."""

from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass
from functools import cache

from PIL import ImageColor

from avatar_engine.words.data import data_file
from models.vision.colours.spaces import hex_of_lab, lab_of_hex

_TINT = 0.35


@cache
def colour_names() -> dict[str, str]:
    """Returns every colour, as `#rrggbb`, by its name."""
    own = data_file("colours")["basic"] | data_file("colours")["named"]
    css = {name: "#" + bytes(ImageColor.getrgb(name)).hex() for name in list(ImageColor.colormap)}
    return css | {name: f"#{digits}" for name, digits in own.items()}


@cache
def shades() -> dict[str, tuple[float, float]]:
    """Returns how far each word moves a colour to white or black, and its factor of saturation."""
    return {
        word.strip(): (float(change.split()[0]), float(change.split()[1]))
        for change, words in data_file("colours")["shades"].items()
        for word in words.split(",")
    }


def is_basic(name: str) -> bool:
    return name in data_file("colours")["basic"]


def shaded(colour: str, shade: str) -> str:
    """Lightens, darkens or brightens a colour. In CIELAB, blue would turn lilac."""
    step, factor = shades()[shade]
    hue, light, saturation = rgb_to_hls(*(level / 255 for level in ImageColor.getrgb(colour)))
    light += step * (1 - light if step > 0 else light)
    levels = hls_to_rgb(hue, light, min(1, saturation * factor))
    return "#" + bytes(round(255 * level) for level in levels).hex()


@dataclass(frozen=True)
class Colour:
    """A colour as it was said. "Red" is one colour on hair and another on a coat."""

    name: str
    """A colour's name, or `#rrggbb`."""
    shades: tuple[str, ...] = ()
    tint: str = ""

    def on(self, part: str) -> str:
        natural = data_file("colours").get("hair" if part == "beard" else part, {})
        is_vivid = any(shades()[shade][1] > 1 for shade in self.shades) and part != "skin"
        if not self.tint and (own := natural.get(" ".join([*self.shades, self.name]))):
            return f"#{own}"
        if self.name in natural and not is_vivid:
            colour = f"#{natural[self.name]}"
        else:
            colour = colour_names().get(self.name, self.name)
        if self.tint:
            tint = lab_of_hex(Colour(self.tint).on(part))
            colour = hex_of_lab((1 - _TINT) * lab_of_hex(colour) + _TINT * tint)
        for shade in self.shades:
            colour = shaded(colour, shade)
        return colour
