"""Drawn pictures whose tags a predictor can learn in seconds, in a schema not about hair."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from models.common.files import content_hash
from models.datasets.folder import Dataset, DatasetPhoto, open_dataset
from models.datasets.splits import split_of
from models.datasets.writing import write_dataset
from models.predictor.presets import PRESETS
from models.tags.aggregation import aggregate
from models.tags.catalogue import Asset, Catalogue
from models.tags.schema.files import schema_from_data
from models.tags.table import TagTable
from models.vision.encoding.framing import Framing

COLOURS, SIZES = ["red", "green", "blue"], ["small", "medium", "large"]
SCHEMA = schema_from_data(
    {
        "name": "discs",
        "attributes": [
            {"name": "colour", "type": "nominal", "weight": 2, "options": COLOURS},
            {"name": "size", "type": "ordinal", "weight": 1, "options": SIZES},
            {"name": "unasked", "type": "nominal", "weight": 0, "options": ["a", "b"]},
        ],
    }
)
CATALOGUE = Catalogue.from_rows(
    SCHEMA,
    [
        (Asset(f"{colour}-{size}"), SCHEMA.encode({"colour": colour, "size": size}))
        for colour in COLOURS
        for size in SIZES
    ],
)


def brief_preset(name, **changes):
    """The preset, cheap: on few pixels, or on `fast`'s encoder, which stands in for partners."""
    preset = PRESETS[name]
    framing = PRESETS["fast"].framing if preset.frozen else Framing(64, 64)
    partners = (preset.backbone,) * len(preset.partners)
    return replace(preset, framing=framing, partners=partners, **changes)


def disc(number):
    """A picture and its tags. Every fourth is grey, which hides the colour."""
    generator = np.random.default_rng(number)
    colour, size = number % 3, number // 3 % 3
    picture = Image.fromarray(generator.integers(225, 256, (96, 96, 3), np.uint8))
    hidden = number % 4 == 3
    centre = (48 + generator.integers(-3, 4), 42 + generator.integers(-3, 4))
    ImageDraw.Draw(picture).circle(centre, 8 + 11 * size, "grey" if hidden else COLOURS[colour])
    data = io.BytesIO()
    picture.save(data, "PNG")
    return data.getvalue(), {
        "colour": "unknown" if hidden else COLOURS[colour],
        "size": SIZES[size],
    }


def export_discs(folder, numbers, prefilled=(), split=None):
    discs = {f"photos/{number}.png": disc(number) for number in numbers}
    photos = []
    for number, (file, (data, _)) in zip(numbers, discs.items(), strict=True):
        sha256, groups = content_hash(data), {"age": ["20-29", "3-9"][number % 2]}
        photos.append(DatasetPhoto(file, file, sha256, split or split_of(sha256), groups))
    rows = [(file, "model", SCHEMA.encode(tags)) for file, (_, tags) in discs.items()]
    votes = TagTable.from_rows(SCHEMA, rows)
    sources = {"prefilled": [content_hash(disc(number)[0]) for number in prefilled]}
    dataset = Dataset(folder, tuple(photos), aggregate(votes).codes, votes, sources)
    write_dataset(dataset, lambda photo: discs[photo.file][0])
    return open_dataset(folder)
