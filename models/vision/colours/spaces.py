"""Conversions between sRGB, linear RGB (in which light multiplies) and CIELAB."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

Floats = NDArray[np.floating]

_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_XYZ_OF_WHITE = _XYZ / _XYZ.sum(axis=1, keepdims=True)
_OPPONENTS = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])
_FROM_XYZ, _FROM_OPPONENTS = np.linalg.inv(_XYZ_OF_WHITE), np.linalg.inv(_OPPONENTS)
_KNEE = 6 / 29
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def to_linear(levels: ArrayLike | Image.Image) -> Floats:
    """Converts sRGB levels from 0 to 255 to linear RGB from 0 to 1."""
    return _LINEAR.take(np.asarray(levels))


def to_levels(linear: Floats) -> NDArray[np.uint8]:
    linear = linear.clip(0, 1)
    encoded = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return (encoded * 255).round().astype(np.uint8)


def luminance(linear: Floats) -> Floats:
    return linear @ _XYZ[1]


def stops(linear: Floats) -> Floats:
    """Returns the base 2 logarithm, with a floor at about the darkest level of a file."""
    return np.log2(np.maximum(linear, 1e-3))


def to_lab(linear: Floats) -> Floats:
    xyz = linear @ _XYZ_OF_WHITE.T
    curved = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)
    return curved @ _OPPONENTS.T - (16, 0, 0)


def from_lab(lab: Floats) -> Floats:
    curved = np.add(lab, (16, 0, 0)) @ _FROM_OPPONENTS.T
    xyz = np.where(curved > _KNEE, curved**3, 3 * _KNEE**2 * (curved - 4 / 29))
    return xyz @ _FROM_XYZ.T


def lab_of_hex(colour: str) -> Floats:
    return to_lab(to_linear(list(bytes.fromhex(colour[1:]))))


def hex_of_lab(lab: Floats) -> str:
    return "#" + to_levels(from_lab(lab)).tobytes().hex()
