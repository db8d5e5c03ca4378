"""Captioned renders of the engine's figures, for the miniature model to learn from.

A figure is rendered once into a layer for each part, and the layers are coloured many times.
"""

import string
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np
from PIL import ImageColor

from avatar_engine.body.anny_body import anny_body
from avatar_engine.figure.figure import figure_on
from avatar_engine.figure.style import checked_style
from avatar_engine.geometry.mesh import joined
from avatar_engine.geometry.raster import visible
from avatar_engine.guidance.openpose import pose_picture
from avatar_engine.guidance.shots import AMBIENT, Shot, random_background, random_shot, shot_prompt
from avatar_engine.presets import load_settings
from tests.support.exact_denoiser import vertex_colours

SIZE = 64
COLOURS = {
    **{"red": "#d03030", "orange": "#f08a24", "yellow": "#f0d83c", "green": "#38a048"},
    **{"blue": "#3060d0", "purple": "#8a40b8", "black": "#242428", "white": "#ececec"},
}
PALETTE = np.array([ImageColor.getrgb(colour) for colour in COLOURS.values()]) / 255
_SKINS = np.array([(0.96, 0.8, 0.68), (0.36, 0.22, 0.15)])
_PARTS = ("top", "bottom", "shoes", "hair", "skin")
_HAIR = (
    {},
    {"side_length": "long"},
    {"top_direction": "slant_up"},
    {"side_length": "neck", "top_direction": "down"},
    {"top_direction": "up", "top_curl": "coily", "side_length": "ear"},
)
_LENGTHS = {"ear": "short ", "neck": "", "long": "long "}
_TOPS = ("sweater", "t_shirt", "sweater", "coat")
_FINENESS = 2


@dataclass
class View:
    shot: Shot
    layers: np.ndarray
    """[rows, columns]: each part's share, what no part colours (3), normals (3) and coverage."""
    pose: np.ndarray
    hair_length: str


def caption(hair, shirt):
    return f"a person with {hair} hair wearing a {shirt} shirt"


def loose_caption(hair, length, shirt, rng):
    """Says only some of it, and may give the person a name that means nothing."""
    name = "".join(rng.choice(list(string.ascii_lowercase), rng.integers(2, 5))) + " "
    named, hair_said, length_said, shirt_said = rng.random(4) < (0.4, 0.8, 0.3, 0.55)
    words = f"a {name * int(named)}person"
    words += f" with {length * int(length_said)}{hair} hair" * int(hair_said)
    return words + f" wearing a {shirt} shirt" * int(shirt_said)


def views(figures, each, rng):
    # More of the face than a run takes, since a model must know both kinds well.
    settings = load_settings(changes={"face_share": 0.4})
    for _, hair, top in zip(range(figures), cycle(_HAIR), cycle(_TOPS)):
        figure, mesh, by_vertex = _layered(anny_body(rng.random()), hair | {"top": top})
        for _ in range(each):
            shot = random_shot(figure.body, settings, SIZE, rng)
            found = visible(mesh, shot.camera, SIZE * _FINENESS)
            layers = np.zeros(((SIZE * _FINENESS) ** 2, by_vertex.shape[1]), np.float32)
            layers[found.pixels] = found.interpolate(by_vertex, mesh.faces)
            layers = (
                layers.reshape(SIZE, _FINENESS, SIZE, _FINENESS, -1).sum(1).sum(2) / _FINENESS**2
            )
            pose = np.asarray(pose_picture(figure.body.keypoints, shot.camera, SIZE))
            yield View(
                shot, layers.astype(np.float16), pose, _LENGTHS[hair.get("side_length", "ear")]
            )


def coloured(view, rng):
    """→ a picture [rows, columns, RGB] and its plain caption and a looser one"""
    layers, hair, shirt = view.layers.astype(np.float32), *rng.integers(len(COLOURS), size=2)
    normals, coverage = layers[..., 8:11], layers[..., 11:]
    kind = rng.choice(["colour", "normal", "textureless"], p=[0.88, 0.06, 0.06])
    if kind == "normal":
        figure = (normals @ view.shot.camera.axes.T + coverage) / 2
    elif kind == "textureless":
        figure = AMBIENT * coverage + (1 - AMBIENT) * (normals @ view.shot.light).clip(0)[..., None]
    else:
        top, locks = PALETTE[[shirt, hair]] + rng.normal(0, 0.04, (2, 3))
        skin = _SKINS[0] + rng.random() * (_SKINS[1] - _SKINS[0])
        colours = np.stack([top, 0.8 * rng.random(3), rng.random(3), locks, skin])
        figure = layers[..., :5] @ colours + layers[..., 5:8]
    background = random_background(SIZE, rng) if rng.random() < 0.8 else rng.random(3)
    hair, shirt = np.take(list(COLOURS), [hair, shirt])
    plain = caption(hair, shirt) if rng.random() < 0.85 else "a person"
    both = plain, loose_caption(hair, view.hair_length, shirt, rng)
    picture = (figure + (1 - coverage) * background).clip(0, 1).astype(np.float32)
    return picture, [shot_prompt(words, replace(view.shot, kind=kind)) for words in both]


def _layered(body, tags):
    def painted(*parts):
        colours = dict.fromkeys(_PARTS, "black") | dict(
            zip(parts, ("red", "lime", "blue"), strict=False)
        )
        style = checked_style(tags, colours)
        figure = figure_on(body, style)
        return figure, np.concatenate(list(map(vertex_colours, figure.pieces)))

    (figure, rest), (_, clothes), (_, head) = painted(), painted(*_PARTS[:3]), painted(*_PARTS[3:])
    mesh = joined([piece.mesh for piece in figure.pieces])
    layers = [clothes - rest, (head - rest)[:, :2], rest, mesh.normals, np.ones(len(rest))]
    return figure, mesh, np.column_stack(layers)
