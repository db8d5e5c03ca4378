"""Finding where each landmark lies on the template, by showing the teacher a picture of it."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from scipy.ndimage import binary_dilation, map_coordinates
from scipy.optimize import linear_sum_assignment
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from avatar_engine.body import anny_data
from avatar_engine.geometry.arrays import Floats, Indices, length, mix, smoothstep, unit
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Piece
from avatar_engine.geometry.raster import Fragments, visible
from avatar_engine.geometry.studio import photograph
from avatar_engine.lifelike.features import EYES, LOWER_LIP, ON_SKIN, OUTLINE, UPPER_LIP
from avatar_engine.lifelike.template import EXPRESSIONS, WINDOW_CORNER, WINDOW_SIDE, template

_SIDE = 1200
_MIRROR = np.array([-1, 1, 1])


def mirror_images(face: Floats) -> Indices:
    """Returns each landmark's twin on the other side, given an average face about x = 0."""
    return np.asarray(linear_sum_assignment(cdist(face, face * _MIRROR, "sqeuclidean"))[1])


def template_picture() -> tuple[Image.Image, Camera]:
    camera = Camera.framing(_left_eye() * (0, 1, 1) - (0, 0.02, 0), 0.32, 0, 0, 18)
    return photograph([_Painted(template().mesh)], camera, _SIDE // 2), camera


def corresponding(teacher: Path, twins: Indices) -> tuple[Indices, Floats]:
    """Returns each landmark's triangle, as three vertices, and its barycentric coordinates."""
    head = template()
    mesh = head.mesh
    picture, camera = template_picture()
    seen = _landmarks(teacher, picture)[:ON_SKIN, :2] * _SIDE / picture.width
    seen = (seen + (seen[twins] - (_SIDE, 0)) * (-1, 1)) / 2

    fragments = visible(mesh, camera, _SIDE)
    is_eye = np.zeros(_SIDE * _SIDE, bool)
    is_eye[fragments.pixels] = ~head.is_skin[fragments.faces]
    fragments = fragments.take(head.is_skin[fragments.faces])
    pixels = np.stack([fragments.pixels % _SIDE, fragments.pixels // _SIDE], axis=1) + 0.5
    points = fragments.interpolate(mesh.vertices, mesh.faces)

    def nearest(landmarks: Indices, allowed: np.ndarray) -> Indices:
        return np.flatnonzero(allowed)[KDTree(pixels[allowed]).query(seen[landmarks])[1]]

    # The ears lie behind the cheeks' outline.
    is_face = points[:, 2] > _left_eye()[2] - 0.055
    # Where the teacher's outline lies beyond the template's, its neighbours move in with it.
    overshoot = seen[OUTLINE] - pixels[nearest(OUTLINE, is_face)]
    distances = cdist(seen, seen[OUTLINE])
    seen -= overshoot[distances.argmin(axis=1)] * smoothstep(distances.min(axis=1), 110, 0)[:, None]
    chosen = nearest(np.arange(ON_SKIN), is_face)
    # Seen edge on, the outline and the ring of landmarks within it fall on one another.
    turned = np.flatnonzero(unit(fragments.interpolate(mesh.normals, mesh.faces))[chosen, 2] < 0.35)
    inner = np.setdiff1d(turned, OUTLINE)
    inner = inner[distances.min(axis=1)[inner] < 45]
    chosen[inner] = nearest(inner, points[:, 2] > _left_eye()[2] - 0.04)
    # The edges of the lids and lips must be the mesh's own, since these open and close.
    is_rim = binary_dilation(is_eye.reshape(_SIDE, _SIDE)).ravel()[fragments.pixels]
    chosen[EYES.ravel()] = nearest(EYES.ravel(), is_rim)
    drop = -fragments.interpolate(head.expressions[EXPRESSIONS.index("jawOpen")], mesh.faces)[:, 1]
    for upper, lower in zip(UPPER_LIP[1:-1], LOWER_LIP, strict=True):
        offsets = abs(pixels - (seen[upper] + seen[lower]) / 2)
        column = np.flatnonzero((offsets[:, 0] <= 0.5) & (offsets[:, 1] < 20))
        parting = np.diff(drop[column]).argmax()
        chosen[upper], chosen[lower] = column[parting - 1], column[parting + 2]

    corners, weights = mesh.faces[fragments.faces[chosen]], fragments.barycentric[chosen]
    left = np.flatnonzero(points[chosen, 0] > points[chosen[twins], 0])
    corners[twins[left]] = KDTree(mesh.vertices * _MIRROR).query(mesh.vertices[corners[left]])[1]
    weights[twins[left]] = weights[left]
    return corners, weights


def _left_eye() -> Floats:
    return template().body[template().eyeballs[0]].mean(axis=0)


def _colours(fragments: Fragments) -> Floats:
    """Gives the template the lips, brows and eyes by which the teacher knows a face."""
    head = template()
    across, up, _ = fragments.interpolate(head.mesh.vertices, head.mesh.faces).T
    across, up = abs(across) - _left_eye()[0], up - _left_eye()[1]
    uvs = fragments.interpolate(head.uvs, head.mesh.faces)
    places = uvs * WINDOW_SIDE + (WINDOW_CORNER[0], 1 - WINDOW_CORNER[1])
    picture = np.asarray(anny_data.mask("lips")) / 255
    lips = map_coordinates(picture, places.T[::-1] * len(picture), order=1)
    arch = 0.0185 - 12 * (across - 0.006) ** 2
    brows = smoothstep(abs(up - arch), 0.004, 0.002) * smoothstep(abs(across - 0.002), 0.025, 0.02)
    skin = mix(mix((0.85, 0.67, 0.56), (0.72, 0.45, 0.42), lips**2), (0.3, 0.22, 0.18), brows)
    radius = length(np.stack([across, up], axis=1))
    eye = mix((0.25, 0.16, 0.1), (0.82, 0.78, 0.76), radius > 0.0054) * (radius > 0.002)[:, None]
    return np.where(head.is_skin[fragments.faces, None], skin, eye)


class _Painted(Piece):
    def material(self, fragments: Fragments) -> tuple[Floats, Floats]:
        return _colours(fragments), unit(fragments.interpolate(self.mesh.normals, self.mesh.faces))


def _landmarks(teacher: Path, picture: Image.Image) -> Floats:
    with TemporaryDirectory() as folder:
        picture.save(path := Path(folder) / "template.png")
        command = [teacher, "-I", Path(__file__).with_name("teacher.py"), path]
        return np.array(json.loads(subprocess.check_output(list(map(str, command)))))
