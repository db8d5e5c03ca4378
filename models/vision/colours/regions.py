"""Semantic segmentation of a face crop, by a network small enough to run on every photo."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models.common.files import FIXTURES
from models.vision.colours.spaces import Floats

REGIONS = ("background", "skin", "hair", "headwear", "top")
NETWORK = FIXTURES / "regions.onnx"
INPUT_SIDE, MASK_SIDE = 96, 48

_of_thread = threading.local()


def thumbnail(crop: Image.Image) -> NDArray[np.uint8]:
    """Shrinks a square crop to the network's input."""
    # Nine samples for each pixel take the same short time, however large the crop is.
    samples = crop.resize((3 * INPUT_SIDE,) * 2, Image.Resampling.NEAREST)
    return np.asarray(samples.reduce(3))


def segment(pixels: NDArray[np.uint8]) -> dict[str, Floats]:
    """Maps a thumbnail to each region's probability [MASK_SIDE, MASK_SIDE]."""
    network = _network()
    network.setInput(pixels.transpose(2, 0, 1)[None].astype(np.float32, order="C") / 255)
    odds = np.exp(network.forward()[0])
    return dict(zip(REGIONS, odds / odds.sum(axis=0), strict=True))


def _network() -> Any:
    """Returns this thread's network, since one holds its input and cannot be shared."""
    if not hasattr(_of_thread, "network"):
        import cv2

        cv2.setNumThreads(1)  # More would spin on the cores that the predictor needs.
        _of_thread.network = cv2.dnn.readNetFromONNX(np.fromfile(NETWORK, np.uint8))
    return _of_thread.network
