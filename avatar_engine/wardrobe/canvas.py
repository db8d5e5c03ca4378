"""Painting a piece of cloth flat, in metres, with X to the right and Y up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.texture import Pixels

Ink = str | float | tuple[float, float, float] | Floats
"""A part of the style, a factor that darkens or lightens the cloth's own colour, or a colour."""
Mark = Callable[["Canvas"], None]

WHITE, DARK, STEEL, BRASS = (
    (0.96, 0.95, 0.92),
    (0.13, 0.12, 0.13),
    (0.74, 0.76, 0.8),
    (0.85, 0.68, 0.3),
)
_FRACTION_BITS = 4
_SHADE_STEP = 0.003
_FAR = 3.0


@dataclass(frozen=True)
class Cloth:
    """How to paint a panel. Panels of equal cloth share a place in the texture."""

    ink: str | tuple[float, float, float]
    marks: tuple[Mark, ...] = ()
    tone: float = 1.0
    sharpness: float = 1.0
    """Its relative texel density."""


class Canvas:
    def __init__(self, cloth: Cloth, style: Style, box: Floats, shape: tuple[int, int]) -> None:
        """`box` is the lower left and upper right corners, and `shape` the rows and columns."""
        self.style, self._shape = style, shape
        (self.left, self.bottom), (self.right, self.top) = box.tolist()
        self.colour: Floats = toned(self.rgb(cloth.ink), cloth.tone)
        self.pixels: Pixels = np.empty((*shape, 3), np.uint8)
        cv2.rectangle(self.pixels, (0, 0), shape[::-1], self._bytes(1.0), cv2.FILLED)
        columns, rows = np.ceil((box[1] - box[0]) / _SHADE_STEP).astype(int) + 1
        self._shade = np.zeros((rows, columns), np.uint8)
        for mark in cloth.marks:
            mark(self)
        if self._shade.any():
            soft = cv2.resize(cv2.GaussianBlur(self._shade, (0, 0), 1.3), shape[::-1])
            light = cv2.cvtColor(cv2.bitwise_not(soft), cv2.COLOR_GRAY2RGB)
            self.pixels = np.asarray(cv2.multiply(self.pixels, light, scale=1 / 255), np.uint8)

    def rgb(self, ink: Ink) -> Floats:
        if isinstance(ink, float):
            return toned(self.colour, ink)
        return self.style.colour(ink) if isinstance(ink, str) else np.asarray(ink)

    def fill(self, corners: ArrayLike, ink: Ink, paired: bool = False) -> None:
        """Fills a polygon and, if `paired`, its mirror image."""
        for shape in self._placed(corners, self.pixels, paired):
            cv2.fillPoly(self.pixels, [shape], self._bytes(ink), cv2.LINE_AA, _FRACTION_BITS)

    def stamp(self, outline: ArrayLike, centres: ArrayLike, ink: Ink) -> None:
        """Fills copies of a polygon, which must not overlap."""
        [shapes] = self._placed(np.asarray(centres)[:, None] + outline, self.pixels, False)
        cv2.fillPoly(self.pixels, list(shapes), self._bytes(ink), cv2.LINE_AA, _FRACTION_BITS)

    def line(self, points: ArrayLike, ink: Ink, width: float = 0.002, paired: bool = False) -> None:
        thickness = max(1, round(width * self._shape[1] / (self.right - self.left)))
        paths = self._placed(points, self.pixels, paired)
        colour = self._bytes(ink)
        cv2.polylines(self.pixels, paths, False, colour, thickness, cv2.LINE_AA, _FRACTION_BITS)

    def band(self, low: float, high: float, ink: Ink) -> None:
        self.fill(box(-_FAR, low, _FAR, high), ink)

    def dots(self, centres: ArrayLike, radius: float, ink: Ink) -> None:
        self.stamp(circle(radius), centres, ink)

    def shadow(self, corners: ArrayLike, depth: float, paired: bool = False) -> None:
        """Darkens a polygon softly, by a fraction, over whatever is painted there."""
        for shape in self._placed(corners, self._shade, paired):
            cv2.fillPoly(self._shade, [shape], 255 * depth, cv2.LINE_AA, _FRACTION_BITS)

    def _bytes(self, ink: Ink) -> Sequence[float]:
        return list(255 * self.rgb(ink))

    def _placed(self, points: ArrayLike, on: Pixels, paired: bool) -> list[NDArray[np.int32]]:
        scale = on.shape[1] / (self.right - self.left), on.shape[0] / (self.bottom - self.top)
        sides = (np.multiply(points, (sign, 1)) for sign in ((1, -1) if paired else (1,)))
        pixels = ((side - (self.left, self.top)) * scale - 0.5 for side in sides)
        return [np.rint(side * 2**_FRACTION_BITS).astype(np.int32) for side in pixels]


def toned(colour: Floats, factor: float) -> Floats:
    """Darkens or lightens a colour. On nearly black cloth, a darker seam would not show."""
    if factor < 1 and colour.max() < 0.2:
        return colour + (1 - factor) * 0.2
    return colour * factor if factor <= 1 else colour + (1 - colour) * (factor - 1)


def box(left: float, bottom: float, right: float, top: float) -> Floats:
    """Returns a closed rectangle."""
    return np.array([(left, top), (left, bottom), (right, bottom), (right, top), (left, top)])


def star(centre: ArrayLike, radius: float, points: int = 5) -> Floats:
    return circle([radius, 0.38 * radius] * points, 2 * points) + np.asarray(centre)


def circle(radius: ArrayLike, corners: int = 16) -> Floats:
    """Returns a polygon's corners about the origin, from the top, at one radius or one each."""
    angles = np.arange(corners) * 2 * np.pi / corners
    return np.stack([np.sin(angles), np.cos(angles)], axis=1) * np.reshape(radius, (-1, 1))
