"""Eyeballs, which turn with the eye bones or with the `eyeLook` shapes, and lashes."""

from functools import cache

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.body.body import Body
from avatar_engine.body.rings import RIM, UPPER, Eye, eyes
from avatar_engine.figure.complexion import INK
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import FORWARD, UP, Floats, Indices, mix, smoothstep, unit
from avatar_engine.geometry.mesh import Mesh, Piece, joined

_BALLS = {
    "low": (10, (24, 48, 80)),
    "medium": (18, (11, 22, 33, 45, 58, 72, 95)),
    "high": (28, (7, 14, 21, 28, 36, 45, 55, 66, 80, 100)),
}
"""A ball's meridians, and its parallels in degrees from the pupil. Its back is never seen."""
_GAZES = {"In": (0, -22), "Out": (0, 22), "Up": (-13, 0), "Down": (17, 0)}
"""The left eye's turn about X and Y, in degrees."""
_SINKING = 0.1
"""A blend shape moves a lid along a chord, so the ball sinks by this share of its radius."""
_TEXELS = 192
_LASHES = {"masculine": (0.055, 0.0), "neutral": (0.075, 0.05), "feminine": (0.1, 0.17)}
"""The width of the line of lashes and the length of its flick, in radii of the eyeball."""


def eye_pieces(style: Style, body: Body) -> list[Piece]:
    return [_eyeballs(style, body), _lashes(style, body)]


def _strip(rows: int, columns: int, *, closed: bool) -> Indices:
    """Returns the triangles of a grid whose vertices are numbered row by row."""
    a = np.arange(rows * columns).reshape(rows, columns)
    a = np.column_stack([a, a[:, 0]]) if closed else a
    corners = [a[:-1, :-1], a[1:, :-1], a[1:, 1:], a[:-1, :-1], a[1:, 1:], a[:-1, 1:]]
    return np.stack(corners, axis=-1).reshape(-1, 3)


@cache
def _ball(detail: str) -> Mesh:
    meridians, parallels = _BALLS[detail]
    polar, turn = np.radians([0, *parallels])[:, None], np.arange(meridians) * 2 * np.pi / meridians
    xyz = np.sin(polar) * np.cos(turn), np.sin(polar) * np.sin(turn), np.cos(polar) + 0 * turn
    faces = _strip(len(polar), meridians, closed=True)
    faces[faces < meridians] = 0
    return Mesh(np.stack(xyz, axis=-1).reshape(-1, 3), faces).only(np.count_nonzero(faces, 1) > 1)


def _eyeballs(style: Style, body: Body) -> Piece:
    ball, names = _ball(style.detail), body.skeleton.names
    meshes, shapes = [], {}
    weights = np.zeros((2, len(ball.vertices), len(names)), np.float32)
    for number, eye in enumerate(eyes()):
        radius = eye.radius(body.points)
        own = radius * ball.vertices
        meshes.append(Mesh(eye.centre(body.points) + own, ball.faces))
        weights[number, :, names.index(f"{eye.side}Eye")] = 1
        moves = {"eyeBlink": 0 * own - _SINKING * radius * FORWARD}
        for gaze, (pitch, yaw) in _GAZES.items():
            turn = Rotation.from_rotvec([pitch, yaw * eye.outward, 0], degrees=True)
            moves[f"eyeLook{gaze}"] = turn.apply(own) - own
        for name, by in moves.items():
            shapes[name + eye.side] = np.concatenate([by * (side == number) for side in (0, 1)])
    lifelike = style.look == "lifelike"
    return Piece(
        joined(meshes),
        normal_at=lambda _: np.tile(ball.vertices, (2, 1)),
        weights=weights.reshape(-1, len(names)),
        name="Eyes",
        shapes=shapes,
        uvs=np.tile(0.5 + ball.vertices[:, :2] * (0.495, -0.495), (2, 1)),
        texture=_true_eye(style) if lifelike else _drawn_eye(style.colour("eyes")),
        roughness=0.12,
    )


@cache
def _polar() -> tuple[Floats, Floats, Floats, Floats]:
    """Returns each texel's X, Y and distance from the pupil, in radii, and the iris's fibres."""
    steps = np.linspace(-1, 1, _TEXELS, dtype=np.float32)
    x, y = np.meshgrid(steps, -steps)
    angle = np.arctan2(y, x)
    fibres = (np.sin(17 * angle) + np.sin(29 * angle + 1) + np.sin(11 * angle + 2)) / 3
    return x, y, np.hypot(x, y), fibres


def _disc(distance: Floats, radius: float, softness: float = 0.009) -> Floats:
    return smoothstep(distance, radius + softness, radius - softness)


def _drawn_eye(iris: Floats) -> Floats:
    x, y, reach, fibres = _polar()
    eye = mix(
        (0.99, 0.98, 0.97), (0.8, 0.76, 0.78), smoothstep(np.hypot(0.5 * x, y + 0.2), 0.3, 0.7)
    )
    glow = mix(iris * 0.7, iris * 1.45 + 0.04, smoothstep(y + 0.07 * fibres, 0.22, -0.34))
    eye = mix(eye, iris * 0.35, _disc(reach, 0.475))
    eye = mix(eye, glow, _disc(reach, 0.425, 0.035))
    eye = mix(eye, INK * 0.5, _disc(reach, 0.24))
    return mix(eye, np.ones(3), _disc(np.hypot(x + 0.16, y - 0.15), 0.085))


def _true_eye(style: Style) -> Floats:
    (x, y, reach, fibres), iris = _polar(), style.colour("eyes")
    if style["apparent_age"] == "child":  # An iris is full-grown long before the head is.
        reach = reach / 1.1
    eye = mix((0.79, 0.75, 0.73), (0.64, 0.5, 0.48), smoothstep(np.abs(x), 0.45, 0.9))
    # The white lies in light that the lids have tinted.
    eye *= np.interp(style.colour("skin"), (0.15, 0.65), (0.76, 1))
    eye = mix(eye, iris * 0.55, _disc(reach, 0.405, 0.035))
    eye = mix(eye, iris * (1 + 0.2 * fibres[..., None]), _disc(reach, 0.345, 0.04))
    eye = mix(eye, INK * 0.4, _disc(reach, 0.135, 0.015))
    eye = mix(eye, eye * 0.6, smoothstep(y, 0, 0.26))
    # An eye without a catchlight stares, and not every viewer's lights give it one.
    return mix(eye, np.ones(3), 0.75 * _disc(np.hypot(x + 0.09, y - 0.08), 0.042, 0.025))


def _lashes(style: Style, body: Body) -> Piece:
    """Returns a tapering ridge along the edge of each upper lid, which moves as that edge does."""
    width, flick = _LASHES[style["styling"]]
    if style.look == "lifelike":
        width, flick = 0.55 * width, 0.3 * flick
    meshes, roots = zip(*(_lash(eye, body.points, width, flick) for eye in eyes()), strict=True)
    mesh, followed = joined(meshes), np.concatenate(roots)
    return Piece(
        mesh,
        weights=body.weights[followed],
        name="Lashes",
        shapes=body.shapes.at(followed),
        uvs=np.full((len(followed), 2), 0.5),
        texture=np.tile(INK, (4, 4, 1)),
        roughness=0.9,
        two_sided=True,
    )


def _lash(eye: Eye, points: Floats, width: float, flick: float) -> tuple[Mesh, Indices]:
    roots = eye.lids[[RIM - 1, RIM, RIM + 1, RIM + 2], UPPER]
    edge, radius = points[roots], eye.radius(points)
    out = unit(edge[1] - eye.centre(points))
    along = np.linspace(0, 1, roots.shape[1])[:, None]
    taper = radius * width * smoothstep(along, -0.1, 0.55) * (1 - 0.75 * smoothstep(along, 0.8, 1))
    sideways = np.array([eye.outward, 0.35, 0]) * radius * flick * smoothstep(along, 0.6, 0.93)
    sideways[-1] = 0
    lift = 0.012 * radius * out
    edge += np.stack(
        [
            -0.15 * taper * UP,
            lift + 0.3 * taper * (out - UP),
            lift + taper * (0.9 * UP + 0.8 * out) + sideways,
            lift,
        ]
    )
    faces = _strip(*roots.shape, closed=False)[:, :: -eye.outward]
    return Mesh(edge.reshape(-1, 3), faces), roots.ravel()
