"""People for the miniature model to learn, and measures of the avatars that it makes of them."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor
from skimage.color import rgb2lab

from avatar_engine import pipeline
from avatar_engine.body.anny_body import anny_body
from avatar_engine.distil.run import Request
from avatar_engine.export.read_glb import read_glb
from avatar_engine.figure.figure import figure_on
from avatar_engine.figure.style import checked_style
from avatar_engine.geometry.arrays import dot, unit
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import joined
from avatar_engine.geometry.raster import visible
from avatar_engine.geometry.studio import materials, photograph
from avatar_engine.guidance.sources import Sources
from avatar_engine.presets import load_settings
from tests.support.miniature.pictures import COLOURS, PALETTE

MODEL = Path(__file__).parents[2] / "data" / "miniature"
PEOPLE = {
    "ada": ("#7a4a28", "#e8b898", "#f08ab0", "#20a0a0", "#c8b888"),
    "ben": ("#c8c8d0", "#8a5a3c", "#a0c838", "#604020", "#782838"),
    "cy": ("#b06840", "#d8a078", "#283058", "#90d0f0", "#e0e0d8"),
    "di": ("#403020", "#f0c8a8", "#806048", "#e8c8a0", "#305040"),
    "eve": ("#e098b0", "#b07850", "#b0a0e0", "#802050", "#508098"),
}
"""Hair, skin, the shirt's upper and lower halves, and trousers. No caption has these colours,
and no training picture has a shirt of two."""
_WALLS = ("#d8d0c0", "#404850", "#88a078", "#f0f0f0", "#303030", "#8898b0", "#a08870")
SIZE = 128
UNSEEN = [Camera((0.0, 0.9, 0.0), 22 + 45 * n, 12, 3.7, 30) for n in range(8)]
"""Neither the photos nor the distillation has so narrow a field of view."""


@cache
def figure_of(name=None):
    """Without a name, the shape that every run starts from."""
    hair, skin, upper, lower, trousers = PEOPLE.get(name, ["grey"] * 5)
    style = checked_style({}, {"hair": hair, "skin": skin, "top": upper, "bottom": trousers})
    figure = figure_on(anny_body(), style)
    cloth, *rest = figure.pieces
    hip, waist = (
        figure.body.skeleton.joint("LeftUpLeg")[1],
        figure.body.skeleton.joint("Spine2")[1] - 0.06,
    )

    def colour_at(points):
        colours, height = cloth.colour_at(points), points[:, 1]
        colours[(height > hip) & (height < waist)] = np.divide(ImageColor.getrgb(lower), 255)
        return colours

    return replace(figure, pieces=[replace(cloth, colour_at=colour_at), *rest])


def write_photos(name, folder):
    """Three headshots and four of the whole body, from the front half, in several places."""
    figure = figure_of(name)
    folder.mkdir(parents=True)
    shots = [(figure.body.face["nose"], 0.5, turn, 400) for turn in (-25, 0, 30)]
    shots += [((0, 0.9, 0), 2.0, turn, 800) for turn in (-35, -10, 15, 40)]
    for number, (target, height, turn, size) in enumerate(shots):
        camera = Camera.framing(target, height, turn, 4, 40)
        pixels = np.array(photograph(figure.pieces, camera, size))
        pixels[(pixels == pixels[0, 0]).all(axis=2)] = ImageColor.getrgb(_WALLS[number])
        Image.fromarray(pixels).save(folder / f"{number}.jpg", quality=92)
    return folder


def request_for(prompt, identity=None, ablation=None, model=MODEL, preset="miniature", **changes):
    """Every run has the same grey start, whatever the photos' tags are."""
    return Request(
        prompt=prompt,
        settings=load_settings(preset, changes, ablation),
        sources=Sources(model=str(model)),
        identity=identity and str(identity),
        start="grey",
        tags=dict(checked_style({}).tags),
    )


def distilled(folder, *arguments, **changes):
    return read_glb(pipeline.create(request_for(*arguments, **changes), folder))[0]


def avatar_views(avatar):
    """Unlit, on mid grey: [views, pixels, RGB]."""
    views = np.full((len(UNSEEN), SIZE * SIZE, 3), 0.5)
    for view, camera in zip(views, UNSEEN, strict=True):
        found = visible(avatar.mesh, camera, SIZE)
        view[found.pixels] = avatar.material(found)[0]
    return views


@cache
def figure_views(name=None):
    """→ colours as in `avatar_views`, and masks [views, pixels] by region"""
    figure = figure_of(name)
    mesh, joint = joined([piece.mesh for piece in figure.pieces]), figure.body.skeleton.joint
    ends = np.cumsum([len(piece.mesh.faces) for piece in figure.pieces])
    views = np.full((len(UNSEEN), SIZE * SIZE, 3), 0.5)
    pieces, heights = np.full(views.shape[:2], -1), np.zeros(views.shape[:2])
    for number, camera in enumerate(UNSEEN):
        found = visible(mesh, camera, SIZE)
        views[number, found.pixels] = materials(figure.pieces, found)[0]
        pieces[number, found.pixels] = np.searchsorted(ends, found.faces, side="right")
        heights[number, found.pixels] = found.interpolate(mesh.vertices, mesh.faces)[:, 1]
    shirt = (pieces == 0) & (heights > joint("LeftUpLeg")[1])
    return views, {
        "all": pieces >= 0,
        "clothes": pieces == 0,
        "shirt": shirt,
        "head": pieces >= 2,
        "hair": pieces == 3,
    }


def lab_distance(avatar, name, region="all"):
    """The mean over the pixels of a person's silhouette, or of one region of it."""
    wanted, masks = figure_views(name)
    found = avatar_views(avatar)
    return float(
        np.linalg.norm(
            rgb2lab(found[masks[region]]) - rgb2lab(wanted[masks[region]]), axis=1
        ).mean()
    )


def colour_word(avatar, region):
    """Which of the captions' eight colours is nearest, in Lab, to a region's median."""
    median = np.median(rgb2lab(avatar_views(avatar)[figure_views()[1][region]]), axis=0)
    return list(COLOURS)[np.linalg.norm(rgb2lab(PALETTE) - median, axis=1).argmin()]


def normal_error(avatar, name):
    """Mean degrees between the avatar's normals and the person's, where both are seen."""
    truth, angles = joined([piece.mesh for piece in figure_of(name).pieces]), []
    for camera in UNSEEN:
        found, wanted = (visible(mesh, camera, SIZE) for mesh in (avatar.mesh, truth))
        _, ours, theirs = np.intersect1d(found.pixels, wanted.pixels, return_indices=True)
        cosines = dot(
            avatar.material(found)[1][ours],
            unit(wanted.interpolate(truth.normals, truth.faces))[theirs],
        )
        angles.append(np.degrees(np.arccos(cosines.clip(-1, 1))))
    return float(np.concatenate(angles).mean())
