"""Rendered figures, made to look like photos of people."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import gaussian_filter

from models.vision.colours.regions import segment, thumbnail
from models.vision.encoding.framing import Pixels

_SCENERY = (
    *("brick.png", "grass.png", "gravel.png", "coffee.png", "rocket.jpg"),
    *("motorcycle_left.png", "motorcycle_right.png"),
)
_CORNERS = ((0, 0, 0.3, 0.6), (0.7, 0, 1, 0.6))
_EMPTY = 0.85


def backgrounds(portraits: Sequence[Path]) -> list[Image.Image]:
    """Returns scikit-image's scenery, and those corners of FairFace crops that show nobody."""
    found = [Image.open(str(files("skimage.data") / name)).convert("RGB") for name in _SCENERY] * 8
    for path in portraits:
        crop = Image.open(path).convert("RGB")
        empty = Image.fromarray(segment(thumbnail(crop))["background"])
        for corner in _CORNERS:
            part, share = (one.crop(tuple(np.multiply(corner, one.width))) for one in (crop, empty))
            if np.asarray(share).mean() > _EMPTY and np.asarray(part).max(2).min() > 0:
                found.append(part)
    return found


def staged(
    pixels: Pixels, covers: NDArray[np.uint8], scenery: Sequence[Image.Image], rng: Generator
) -> Image.Image:
    """Creases a figure's clothes, puts it in front of clutter, and changes the light."""
    side = len(pixels)

    def waves(*widths: float) -> NDArray[np.float64]:
        noise = gaussian_filter(rng.normal(size=(side, side)), widths)
        return np.asarray(noise / noise.std())[..., None]

    creases = waves(rng.uniform(1, 5), rng.uniform(1, 3)) * (covers > 2)[..., None]
    figure = pixels * np.exp(
        rng.uniform(0.02, 0.16) * creases + rng.uniform(0, 0.2) * waves(25, 12)
    )
    alpha = gaussian_filter((covers > 0).astype(float), 0.7)[..., None] ** 3
    scene = alpha * figure + (1 - alpha) * np.asarray(_clutter(side, scenery, rng))
    scene = (scene - 128) * rng.uniform(0.85, 1.25) + 128
    scene *= rng.uniform(0.75, 1.15) * rng.normal(1, 0.04, 3)
    return Image.fromarray(rng.normal(scene, rng.uniform(0, 4)).clip(0, 255).astype(np.uint8))


def _clutter(side: int, scenery: Sequence[Image.Image], rng: Generator) -> Image.Image:
    """Returns a wall, maybe something in front of it, and a floor, which may all be plain."""
    picture = Image.new("RGB", (side, side))
    left, floor = (int(side * rng.uniform(*span)) for span in ((0.3, 0.7), (0.6, 0.9)))
    for corner, chance in (((0, 0), 1), ((left, 0), 0.5), ((0, floor), 0.8)):
        if rng.random() < chance:
            source = scenery[int(rng.integers(len(scenery)))]
            if rng.random() < 0.2:
                source = source.resize((2, 2)).point(lambda level: 128 + level // 2)
            picture.paste(source.resize((side - corner[0], side - corner[1])), corner)
    return picture
