"""The figure's hairstyles as a rendering system. Each is built from its tags, so they are known."""

from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from avatar_engine.body.anny_body import anny_body
from avatar_engine.figure.figure import FigureBuilder
from avatar_engine.figure.style import Style, checked_style
from avatar_engine.geometry.arrays import UP
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import photograph_pieces
from models.common.files import atomic_folder
from models.tags.catalogue import Asset, Catalogue, format_catalogue
from models.tags.schema.files import load_schema
from models.vision.photos import encode_picture

_SIZE = 384
_NOT_GATHERED = ("no", "none", "none", "none")
_CURLS = ("straight", "wavy", "curly", "coily")


def hairstyles() -> dict[str, Style]:
    """By name. Of the 460,800 sets of tags, these are the kinds that people wear."""
    names = load_schema("hairstyle").names
    return {
        "-".join(tags[:4] + tags[6:] * (tags[5] == "yes")): checked_style(
            dict(zip(names, tags, strict=True))
        )
        for top, direction, curl, sides, gathered in _kinds()
        for tags in [(top, direction, curl, sides, curl, *gathered)]
    }


def write_catalogue(
    out: Path, progress: Callable[[str, int, int], None] = lambda *_: None
) -> Catalogue:
    """A folder that `--system` and `tagbooth systems add` take."""
    schema, styles, rows = load_schema("hairstyle"), hairstyles(), []
    with atomic_folder(out) as folder:
        builder = FigureBuilder(anny_body(), Style())
        for done, (name, style) in enumerate(styles.items()):
            progress("Drawing hairstyles", done, len(styles))
            angle = 52 if style["braid"] == "yes" else 18
            camera = Camera.framing(builder.frame.origin - 0.06 * UP, 0.62, angle, 6, 22)
            picture = photograph_pieces(builder.figure(style).pieces, camera, _SIZE)
            (folder / f"{name}.png").write_bytes(encode_picture(picture, "PNG"))
            tags = schema.encode({tag: style[tag] for tag in schema.names})
            rows.append((Asset(name, f"{name}.png"), tags))
        catalogue = Catalogue.from_rows(schema, rows)
        (folder / "catalogue.csv").write_bytes(format_catalogue(catalogue))
    return catalogue


def _kinds() -> Iterator[tuple[str, str, str, str, tuple[str, ...]]]:
    loose = [_NOT_GATHERED]
    swept = ("down", "slant_down", "slant_up", "sideways", "up", "back")
    yield from product(["bald", "receding"], ["back"], _CURLS[:1], ["shaved", "short"], loose)
    yield from product(["crew"], ["up"], ["straight", "coily"], ["shaved", "short"], loose)
    yield from product(["short", "medium"], swept, _CURLS[:1], ["short"], loose)
    yield from product(["medium"], swept, ["wavy"], ["ear"], loose)
    yield from product(["short", "long"], ["up"], _CURLS[2:], ["shaved", "ear"], loose)
    parted = ("down", "middle_part", "side_part")
    yield from product(["long"], parted, _CURLS[:3], ["neck", "long"], loose)
    yield ("long", "middle_part", "coily", "long", _NOT_GATHERED)
    ties = product(["yes"], ["one", "two"], ["low", "high"], ["ponytail", "plait", "bun"])
    yield from product(["long"], ["back"], _CURLS[:1], ["ear"], list(ties))
    rows = product(["yes"], ["many"], ["high"], ["plait", "locs"])
    yield from product(["long"], ["back"], ["coily"], ["ear", "long"], list(rows))
