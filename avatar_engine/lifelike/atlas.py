"""The face's texture as a map: where each texel lies on the head, and which part of it that is.

The texture is a square of anny's own UVs. In it the face lies on its side, so that turning a
picture upside down mirrors the face.
"""

from functools import cached_property

import cv2
import numpy as np
from scipy import ndimage, sparse

from avatar_engine.geometry.arrays import Floats, Indices, length, smoothstep, unit
from avatar_engine.geometry.raster import rasterise
from avatar_engine.lifelike.features import BROWS, CREASES, EYES, LIPS, MOUTH, OUTLINE, UPPER_LIDS
from avatar_engine.lifelike.prior import Prior
from avatar_engine.lifelike.template import template

SIDE, COARSE = 768, 256
"""The texture's side, and that of masks and of the light, where a texel is about 1.4 mm."""
GREY = np.array([0.3, 0.55, 0.15], np.float32)
"""Gives the level of a colour in stops."""
_TEXELS_PER_METRE = COARSE / 0.36
_SIDE_SHADE, _JAW_SHADE = 0.35, 0.35


def resized(picture: np.ndarray, side: int) -> Floats:
    method = cv2.INTER_AREA if side < len(picture) else cv2.INTER_LINEAR
    found = cv2.resize(np.asarray(picture, np.float32), (side, side), interpolation=method)
    return np.asarray(found, np.float32)


def blurred(picture: Floats, metres: float, weights: Floats | None = None) -> Floats:
    """Blurs a picture of any side. With weights, it averages only what they cover."""
    if weights is not None:
        weights = weights[..., None] if picture.ndim == 3 else weights
        total = blurred(weights, metres).reshape(weights.shape)
        return blurred(picture * weights, metres) / (total + 1e-4)
    side = len(picture)
    sigma = metres * _TEXELS_PER_METRE * side / COARSE
    if sigma > 4:
        return resized(blurred(resized(picture, side // 2), metres), side)
    return np.asarray(cv2.GaussianBlur(np.asarray(picture, np.float32), (0, 0), sigma), np.float32)


def distances(mask: np.ndarray) -> Floats:
    """Returns roughly how many metres each coarse texel lies from a mask."""
    texels = cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 5)
    return np.asarray(texels / _TEXELS_PER_METRE, np.float32)


class Atlas:
    """Its masks are coarse, and run from 0 to 1."""

    def __init__(self, prior: Prior) -> None:
        self.prior, head = prior, template()
        self._weights = {side: _interpolation(side) for side in (COARSE, SIDE // 2)}
        self._landmarks = prior.at_landmarks(head.uvs)
        eye = prior.landmarks[EYES[1]].mean(axis=0)
        places = self.painted(head.mesh.vertices) - eye * (0, 1, 1)
        self.across, self.up = abs(places[..., 0]), places[..., 1]
        self.back = -places[..., 2]
        """With `across` and `up`, in metres from the point between the eyes."""

    def painted(self, by_vertex: Floats, side: int = COARSE) -> Floats:
        """Interpolates values [vertices, channels] at the texels: [side, side, channels]."""
        return np.asarray(self._weights[side] @ by_vertex, np.float32).reshape(side, side, -1)

    def normals(self, by_vertex: Floats) -> Floats:
        return unit(blurred(self.painted(by_vertex), 0.0015))

    def near(self, outlines: Indices, start: float, end: float) -> Floats:
        """Returns 1 within `start` metres of polygons of landmarks, and 0 beyond `end`."""
        mask = np.zeros((COARSE, COARSE), np.uint8)
        for outline in np.atleast_2d(outlines):
            corners = (self._landmarks[outline] * COARSE - 0.5) * 16
            cv2.fillPoly(mask, [corners.round().astype(np.int32)], 1, shift=4)
        outside = distances(mask > 0) - distances(mask == 0)
        return smoothstep(outside - np.sign(outside) / 2 / _TEXELS_PER_METRE, end, start)

    @cached_property
    def _inside(self) -> Floats:
        """How many metres each texel lies within the skin that the texture covers."""
        head = template()
        covered = np.zeros(COARSE * COARSE, bool)
        covered[rasterise(head.uvs[head.mesh.faces[head.is_skin]] * COARSE, COARSE).pixels] = True
        return distances(~ndimage.binary_fill_holes(covered.reshape(COARSE, COARSE)))

    @cached_property
    def face(self) -> Floats:
        """Where a photo may show. It ends before the ears, the scalp and the neck."""
        edges = smoothstep(self._inside, 0.004, 0.018) * smoothstep(self.back, 0.058, 0.04)
        return edges * smoothstep(self.up, 0.08, 0.055)

    @cached_property
    def average(self) -> Floats:
        """The average face in stops, with shade at its sides and under its jaw: [SIDE, SIDE, RGB].

        Without that shade, a face in soft light runs into its neck and looks wider than it is.
        """
        rim = self.near(OUTLINE, 0.005, 0.06) * (1 - self.near(OUTLINE, -0.032, 0.002))
        under = self.near(OUTLINE, 0.01, 0.055) * (1 - self.near(OUTLINE, -0.006, 0.006))
        shade = _SIDE_SHADE * rim * smoothstep(self.up, 0.06, 0)
        shade += _JAW_SHADE * under * smoothstep(self.up, -0.04, -0.09)
        shade = blurred(shade, 0.002) * smoothstep(self._inside, 0.004, 0.025)
        return resized(self.prior.average, SIDE) - resized(shade, SIDE)[..., None]

    @cached_property
    def eyes(self) -> Floats:
        return self.near(EYES, 0.004, 0.008)

    @cached_property
    def brows(self) -> Floats:
        return self.near(BROWS, 0.002, 0.006)

    @cached_property
    def lips(self) -> Floats:
        return self.near(LIPS, 0.001, 0.004)

    @cached_property
    def lids(self) -> Floats:
        return self.near(EYES, 0.002, 0.005)

    @cached_property
    def upper_lids(self) -> Floats:
        """What a blink stretches over the eyes, less the line of the lashes."""
        lids = self.near(np.hstack([UPPER_LIDS, CREASES[:, ::-1]]), -0.001, 0.002)
        return lids * (1 - self.near(EYES, 0.0003, 0.0022))

    @cached_property
    def brow_hair(self) -> Floats:
        return self.near(BROWS, 0, 0.002)

    @cached_property
    def centre(self) -> Floats:
        """The nose, the eyes' sockets and the mouth, whose own shadows are as dark as hair."""
        outline = [9, 285, 282, 276, 446, 450, 429, 436, 432, 421, 201, 212, 216, 209, 230, 226]
        return self.near(np.array([*outline, 46, 52, 55]), 0, 0.004)

    @cached_property
    def linings(self) -> Floats:
        """The insides of the lids and lips, which no photo shows."""
        return np.maximum(self.near(EYES, -0.0012, 0), self.near(MOUTH, -0.001, 0.0005))

    @cached_property
    def wet_lips(self) -> Floats:
        """The part of the lips that an open mouth's teeth may stray onto."""
        return self.near(MOUTH, 0.0015, 0.004)

    @cached_property
    def nostrils(self) -> Floats:
        return self.near(np.array([129, 4, 358, 327, 2, 98]), 0.002, 0.006)

    @cached_property
    def features(self) -> Floats:
        return np.maximum.reduce([self.eyes, self.brows, self.lips, self.nostrils])

    @cached_property
    def beard(self) -> Floats:
        top = np.interp(self.across, (0.02, 0.04, 0.06, 0.068), (-0.043, -0.042, -0.028, -0.005))
        return smoothstep(self.up - top, 0.004, -0.006).astype(np.float32) * (1 - self.lips)

    @cached_property
    def glasses(self) -> Floats:
        """Where lenses, their frames and the frames' arms may lie."""
        lens = length(np.stack([(self.across - 0.033) / 0.04, (self.up + 0.004) / 0.034], axis=-1))
        band = smoothstep(abs(self.up - 0.002), 0.022, 0.016)
        return np.maximum(smoothstep(lens, 1.1, 0.95), band) * (1 - self.nostrils)

    @cached_property
    def smile_lines(self) -> Floats:
        folds = np.array([[203, 205, 207, 214, 202, 57, 186], [423, 425, 427, 434, 422, 287, 410]])
        return self.near(folds, 0.003, 0.011) * (1 - self.features)


def _interpolation(side: int) -> sparse.csr_array:
    """Maps values at the vertices to the texels. Those off the skin copy the nearest on it."""
    head = template()
    faces = head.mesh.faces[head.is_skin]
    found = rasterise(head.uvs[faces] * side, side)
    fragment = np.full((side, side), -1)
    fragment.flat[found.pixels] = np.arange(len(found.pixels))
    nearest = ndimage.distance_transform_edt(
        fragment < 0, return_distances=False, return_indices=True
    )
    found = found.take(fragment[tuple(nearest)].ravel())
    rows = (found.barycentric.ravel(), faces[found.faces].ravel(), np.arange(side * side + 1) * 3)
    return sparse.csr_array(rows, (side * side, len(head.uvs)))
