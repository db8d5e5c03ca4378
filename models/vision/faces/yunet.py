"""The YuNet face detector: from its makers' package where that installs, else through OpenCV."""

import os
import threading
import warnings
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.common.files import cache_root

HUB_REPOSITORY = "opencv/face_detection_yunet"
HUB_FILE = "face_detection_yunet_2023mar.onnx"
CACHE_PATH = f"detectors/{HUB_FILE}"
LOWEST_SCORE = 0.5
_LOADING = threading.Lock()

Detector = Callable[[NDArray[np.uint8]], NDArray[np.float64]]
"""Maps BGR pixels [height, width, 3] to detections [faces, 15], in pixels.

A row is a box (x, y, width, height), five points (x, y: the eyes, the nose's tip and the mouth's
corners, each pair from the picture's left) and a score from 0 to 1.
"""


@cache
def load_detector() -> Detector:
    with _LOADING:
        return _packaged() if is_packaged() else opencv_detector(model_file())


def is_packaged() -> bool:
    return find_spec("yuface") is not None


def _packaged() -> Detector:
    # Its own copy of OpenMP reads this once, on loading. With more threads it is slower, as they
    # spin on the cores that the predictor needs.
    before = os.environ.get("OMP_NUM_THREADS")
    os.environ["OMP_NUM_THREADS"] = "1"
    try:
        import yuface
    finally:
        del os.environ["OMP_NUM_THREADS"]
        os.environ.update({"OMP_NUM_THREADS": before} if before else {})

    # It warns of pictures over 960 px, which are slow, and the only way to find a tiny face.
    warnings.filterwarnings("ignore", "Image size", module="yuface")

    def detect(pixels: NDArray[np.uint8]) -> NDArray[np.float64]:
        percentages, boxes, points = yuface.detect(pixels, LOWEST_SCORE)
        return np.column_stack([boxes, points, percentages / 100])

    # Its first call imports NumPy under a C++ lock, and deadlocks with a call from another thread.
    detect(np.zeros((32, 32, 3), np.uint8))
    return detect


def opencv_detector(model: Path) -> Detector:
    import cv2

    # OpenCV 5 warns on every load that it ignores a setting which we do not use.
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
    network = cv2.FaceDetectorYN.create(str(model), "", (320, 320), LOWEST_SCORE)
    one_at_a_time = threading.Lock()

    def detect(pixels: NDArray[np.uint8]) -> NDArray[np.float64]:
        with one_at_a_time:
            network.setInputSize((pixels.shape[1], pixels.shape[0]))
            _, rows = network.detect(pixels)
        return np.empty((0, 15)) if rows is None else np.asarray(rows, np.float64)

    return detect


def model_file() -> Path:
    """Returns the copy that a bento has put in the cache, or else the hub's file."""
    if (cached := cache_root() / CACHE_PATH).is_file():
        return cached
    from models.common.downloads import hub_file  # here, since most processes download nothing

    return hub_file("the face finder", HUB_REPOSITORY, HUB_FILE, "download_failed")
