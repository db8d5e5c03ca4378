"""Made-up art, laid out as users hold it."""

import io

from PIL import Image

from models.tags.schema.files import load_schema

HAIRSTYLE = load_schema("hairstyle")
PORTRAIT = load_schema("portrait")
PERSON = load_schema("person")


def paint(path, colour):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (32, 32), colour).save(path)


def colour_of(png):
    picture = Image.open(io.BytesIO(png))
    assert picture.format == "PNG"
    return picture.convert("RGB").getpixel((16, 16))


def tags_by_asset(system):
    catalogue = system.catalogue
    rows = zip(catalogue.assets, catalogue.codes, strict=True)
    return {asset.name: catalogue.schema.decode(codes) for asset, codes in rows}


def cartoon(stem, colour, *, hair, glasses=11, facial_hair=14, hairstyles=111):
    """One picture of Cartoon Set, with its attribute file as Google writes it."""
    paint(stem.with_suffix(".png"), colour)
    stem.with_suffix(".csv").write_text(
        '"eye_angle", 2, 3\n"face_shape", 4, 7\n'
        f'"facial_hair", {facial_hair}, 15\n"hair", {hair}, {hairstyles}\n'
        f'"hair_color", 7, 10\n"glasses", {glasses}, 12\n"glasses_color", 0, 7\n'
    )
