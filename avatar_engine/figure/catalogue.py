"""The figure's hairstyles as a rendering system. Each is built from its tags, so they are known."""

from collections.abc import Callable
from pathlib import Path

from avatar_engine.figure.figure import figure_on
from avatar_engine.figure.on_head.hairstyles import examples
from avatar_engine.figure.proportions import body_for
from avatar_engine.geometry.arrays import UP
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import photograph
from models.common.files import atomic_folder
from models.tags.catalogue import Asset, Catalogue, format_catalogue
from models.tags.schema.files import load_schema
from models.vision.photos import encode_picture

_SIZE = 384


def write_catalogue(
    out: Path, progress: Callable[[str, int, int], None] = lambda *_: None
) -> Catalogue:
    """Writes a folder that `--system` and `tagbooth systems add` take."""
    schema, styles, rows = load_schema("hairstyle"), examples(), []
    with atomic_folder(out) as folder:
        for done, (name, style) in enumerate(styles.items()):
            progress("Drawing hairstyles", done, len(styles))
            azimuth = 52 if style["braid"] == "yes" else 18
            figure = figure_on(body_for(style), style)
            camera = Camera.framing(
                figure.body.skeleton.joint("Head") + 0.07 * UP, 0.62, azimuth, 6, 22
            )
            picture = photograph(figure.pieces, camera, _SIZE)
            (folder / f"{name}.png").write_bytes(encode_picture(picture, "PNG"))
            tags = schema.encode({tag: style[tag] for tag in schema.names})
            rows.append((Asset(name, f"{name}.png"), tags))
        catalogue = Catalogue.from_rows(schema, rows)
        (folder / "catalogue.csv").write_bytes(format_catalogue(catalogue))
    return catalogue
