"""The preprocessing of a face crop, which is the same in training, evaluation and serving."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Framing:
    """Which part of a FairFace-style crop a network sees, and at what size."""

    width: int
    height: int
    span: float = 1.0
    """The fraction of the crop's width that is kept, about its middle."""
    top: float = 0.0
    """The fraction of the crop's height that is cut off above."""

    def with_shoulders(self) -> "Framing":
        """Widens it, at the same size in pixels, until it reaches the bottom of the crop."""
        return replace(self, span=min(1.0, self.width / self.height), top=0.0)

    def pixels(self, crop: Image.Image) -> Pixels:
        """Crops and resizes to [height, width, RGB]. Of an oblong, the middle square is used."""
        side = min(crop.size)
        width = side * self.span
        left = (crop.width - width) / 2
        top = (crop.height - side) / 2 + side * self.top
        bottom = min(top + width * self.height / self.width, crop.height)
        if crop.mode != "RGB":
            crop = crop.convert("RGB")
        size, box = (self.width, self.height), (left, top, left + width, bottom)
        return np.asarray(crop.resize(size, Image.Resampling.BICUBIC, box))
