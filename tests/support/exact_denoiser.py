"""The ideal denoiser for a world with one figure in it.

Its pictures come from a rasteriser of its own, built on OpenGL's matrices. From the engine's camera
it takes five numbers and no code, so the two agree only if both follow the documented conventions.
"""

from dataclasses import dataclass

import numpy as np
import torch

from avatar_engine.figure.figure import figure_on
from avatar_engine.figure.style import checked_style
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.raster import Fragments

SAMPLES = 3
LEFT_SLEEVE = (0.95, 0.75, 0.2)


@dataclass
class Target:
    vertices: np.ndarray
    faces: np.ndarray
    colours: np.ndarray
    normals: np.ndarray


def target_of(pieces):
    starts = np.cumsum([0, *(len(piece.mesh.vertices) for piece in pieces)])
    return Target(
        np.concatenate([piece.mesh.vertices for piece in pieces]),
        np.concatenate([piece.mesh.faces + at for piece, at in zip(pieces, starts, strict=False)]),
        np.concatenate([vertex_colours(piece) for piece in pieces]),
        np.concatenate([piece.mesh.normals for piece in pieces]),
    )


def vertex_colours(piece):
    corners = np.arange(piece.mesh.faces.size)
    colours = np.zeros_like(piece.mesh.vertices)
    at_corners = Fragments(corners, corners // 3, np.eye(3)[corners % 3])
    colours[piece.mesh.faces.ravel()] = piece.material(at_corners)[0]
    return colours


def coated_target(body):
    """Long hair and a loose coat. The left sleeve is yellow, and the coat swings to the left."""
    tags = {
        "top": "coat",
        "side_length": "long",
        "top_direction": "side_part",
        "hair_colour": "red",
    }
    style = checked_style(tags)
    pieces = sorted(figure_on(body, style).pieces, key=lambda piece: piece.name != "Top")
    target, cloth = target_of(pieces), slice(len(pieces[0].mesh.vertices))
    x, y, _ = target.vertices[cloth].T
    hip, knee = (body.skeleton.joint(name)[1] for name in ("LeftUpLeg", "LeftLeg"))
    target.colours[cloth][(x > 0.24) & (y > hip)] = LEFT_SLEEVE
    x += np.clip(x - 0.12, 0, None) * np.clip(hip - y, 0, None) * 2.5 * (y > knee + 0.09)
    return target


def view_matrix(camera):
    """World → eye, which looks down its own -Z."""
    turn, rise = np.radians([-camera.azimuth, camera.elevation])
    about_y = [[np.cos(turn), 0, np.sin(turn)], [0, 1, 0], [-np.sin(turn), 0, np.cos(turn)]]
    about_x = [[1, 0, 0], [0, np.cos(rise), -np.sin(rise)], [0, np.sin(rise), np.cos(rise)]]
    view = np.eye(4)
    view[:3, :3] = np.array(about_x) @ np.array(about_y)
    view[:3, 3] = view[:3, :3] @ -np.array(camera.target) - (0, 0, camera.distance)
    return view


def rasterise(target, by_vertex, camera, size):
    """→ values × coverage [size, size, channels], and coverage [size, size, 1]"""
    side, view = size * SAMPLES, view_matrix(camera)
    eye = target.vertices @ view[:3, :3].T + view[:3, 3]
    depth = -eye[:, 2]
    device = eye[:, :2] / (depth * np.tan(np.radians(camera.field_of_view) / 2))[:, None]
    screen = ((device * (1, -1) + 1) * side / 2 - 0.5).astype(np.float32)
    a, b, c = screen[target.faces.T]
    low = np.ceil(np.minimum(np.minimum(a, b), c)).clip(0, side).astype(int)
    high = np.floor(np.maximum(np.maximum(a, b), c)).clip(-1, side - 1).astype(int)
    width, height = (high - low + 1).clip(0).T
    area = _cross(b - a, c - a)
    counts = width * height * (area < 0) * (depth[target.faces.T].min(axis=0) > 0.02)
    face = np.repeat(np.arange(len(counts)), counts)
    rows, columns = np.divmod(np.arange(len(face)) - (counts.cumsum() - counts)[face], width[face])
    pixel = low[face] + np.stack([columns, rows], axis=1)
    pa, pb, pc = (corner[face] - pixel.astype(np.float32) for corner in (a, b, c))
    shares = np.stack([_cross(pb, pc), _cross(pc, pa), _cross(pa, pb)]) / area[face]
    inside = shares.min(axis=0) >= 0
    corners, pixel = target.faces[face[inside]].T, pixel[inside] @ (1, side)
    shares = shares[:, inside] / depth[corners]
    order = np.argsort(-shares.sum(axis=0))
    pixel, first = np.unique(pixel[order], return_index=True)
    shares, corners = shares[:, order[first]], corners[:, order[first]]
    values = np.column_stack([by_vertex, np.ones(len(by_vertex))])
    picture = np.zeros((side * side, values.shape[1]))
    picture[pixel] = np.einsum("cp,cpv->pv", shares / shares.sum(axis=0), values[corners])
    picture = picture.reshape(size, SAMPLES, -1).sum(1).reshape(size, size, SAMPLES, -1).sum(2)
    return picture[..., :-1] / SAMPLES**2, picture[..., -1:] / SAMPLES**2


def _cross(first, second):
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]


class ExactDenoiser:
    """Works on pixels: its latents are the picture, from -1 to 1."""

    alphas_cumprod = (1 - torch.linspace(0.00085**0.5, 0.012**0.5, 1000) ** 2).cumprod(0)

    def __init__(self, target):
        self.target = target

    def encode(self, picture):
        return 2 * picture - 1

    def predict_noise(self, noisy, timestep, shot):
        colours = {
            "colour": self.target.colours,
            "normal": self.target.normals @ view_matrix(shot.camera)[:3, :3].T / 2 + 0.5,
            "textureless": 0.25 + 0.75 * (self.target.normals @ shot.light).clip(0)[:, None],
        }[shot.kind]
        figure, coverage = rasterise(self.target, colours, shot.camera, shot.size)
        picture = torch.from_numpy(figure + (1 - coverage) * shot.background).to(noisy)
        picture = torch.nn.functional.interpolate(
            picture.permute(2, 0, 1)[None], noisy.shape[2:], mode="bilinear"
        )
        alpha_cumprod = self.alphas_cumprod[timestep]
        return (noisy - alpha_cumprod.sqrt() * self.encode(picture)) / (1 - alpha_cumprod).sqrt()


def unseen_cameras():
    """Training draws its cameras at random, and none with so narrow a field of view."""
    return [Camera((0.0, 0.9, 0.0), 10 + 45 * n, 12 * (n % 3 - 0.5), 3.7, 30) for n in range(8)]


def likeness(render, target, size):
    """→ silhouette IoU, and PSNR inside the target's silhouette on grey, over the unseen cameras"""
    both = either = 0
    errors = []
    for camera in unseen_cameras():
        wanted, coverage = rasterise(target, target.colours, camera, size)
        with torch.no_grad():
            colour, _, opacity, _ = render(camera, size, 1)
        colour, opacity = (part.cpu().numpy().reshape(size, size, -1) for part in (colour, opacity))
        inside, found = coverage[..., 0] >= 0.5, opacity[..., 0] >= 0.5
        both, either = both + (inside & found).sum(), either + (inside | found).sum()
        errors.append((colour - opacity / 2 - wanted + coverage / 2)[inside])
    return both / either, -10 * np.log10(np.square(np.concatenate(errors)).mean())
