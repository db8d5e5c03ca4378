"""Renders labelled figures, from which the body parser learns.

python -m avatar_engine.mannequins OUT.npz
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from avatar_engine.body.body import SIDES, Skeleton
from avatar_engine.draft import draft
from avatar_engine.export.avatar import Avatar, Part
from avatar_engine.figure.style import Style, checked_style
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import photograph, seen
from models.vision.colours.skin import SKIN_TONES
from models.vision.outfit.parsing import COVERS, PLACES

SIDE = 288
_FIGURES, _POSES = 100, 2
_FACE_FRAME = 0.41
"""The side of a FairFace-style crop, in metres."""
_DRESSES = ("dress", "gown")
_OPTIONS = {
    "top": "t_shirt t_shirt tank_top tank_top shirt polo sweater hoodie jacket suit coat"
    " dress dress dress gown",
    "top_pattern": "plain plain plain plain plain plain stripes stripes checks floral",
    "side_length": "short short neck long long",
    "hair_colour": "black black brown blond grey",
    "styling": "feminine masculine",
    "build": "average average slim heavy",
    "apparent_age": "child young young young middle_aged old",
    "skin_tone": " ".join(SKIN_TONES),
    "shoes": "trainers trainers dress_shoes boots flats sandals barefoot",
    "bottom": "trousers jeans jeans leggings shorts shorts skirt skirt long_skirt",
}


@dataclass(frozen=True)
class Mannequin:
    style: Style
    pixels: NDArray[np.uint8]
    covers: NDArray[np.uint8]
    """Each pixel's index in COVERS."""
    places: NDArray[np.uint8]
    face: Floats
    """The column and row of the face's centre, and the side of its frame, in pixels."""


def mannequins(styles: Iterable[Style], poses: int, rng: Random) -> Iterator[Mannequin]:
    for style in styles:
        avatar = draft(style).frozen()
        labels = [_labels(part, avatar.skeleton, style) for part in avatar.parts]
        for _ in range(poses):
            posed = avatar.posed(_random_pose(avatar.skeleton, rng), avatar.skeleton.joints[0])
            yield _photographed(posed, style, np.concatenate(labels), rng)


def random_style(rng: Random) -> Style:
    tags = {name: rng.choice(options.split()) for name, options in _OPTIONS.items()}
    if tags["top"] in (*_DRESSES, "suit"):
        del tags["bottom"]
    if tags["top"] in (*_DRESSES, "shirt"):
        tags["sleeves"] = rng.choice(["none", "short", "long"])
    colours = {part: _random_colour(rng) for part in ("top", "bottom", "shoes")}
    if tags["top"] in (*_DRESSES, "suit"):
        colours["bottom"] = colours["top"]
    elif tags["bottom"] == "jeans":
        colours["bottom"] = (
            f"hsv({rng.randint(205, 222)},{rng.randint(25, 55)}%,{rng.randint(25, 70)}%)"
        )
    return checked_style(tags, colours, "lifelike", "low")


def _random_colour(rng: Random) -> str:
    """Returns a colour as often black, white or dull as real clothes are."""
    saturation = rng.choice([0, 5, 25, 50, 80])
    return f"hsv({rng.randrange(360)},{saturation}%,{rng.choice([12, 16, 30, 50, 70, 90])}%)"


def _labels(part: Part, skeleton: Skeleton, style: Style) -> NDArray[np.uint8]:
    """Returns the cover and the place of each triangle: [triangles, 2]."""
    corners = part.mesh.faces[:, 0]
    heights, bones = part.mesh.vertices[corners, 1], part.weights[corners].argmax(1)
    places = np.full(len(corners), PLACES.index("torso"))
    for place, joint in (("thigh", "LeftUpLeg"), ("shin", "LeftLeg"), ("foot", "LeftFoot")):
        places[heights < skeleton.joint(joint)[1]] = PLACES.index(place)
    branches = {"Head": "head"}
    for side in SIDES:
        branches |= {f"{side}Arm": "upper_arm", f"{side}ForeArm": "forearm", f"{side}Hand": "hand"}
    for bone, place in branches.items():
        places[np.isin(bones, skeleton.branch(skeleton.names.index(bone)))] = PLACES.index(place)
    bottom = "skirt" if "skirt" in style["bottom"] else "trousers"
    cover = {"Skin": "skin", "Top": "top", "Bottom": bottom, "Shoes": "shoes"}.get(
        part.name, "hair"
    )
    covers = np.full(len(corners), COVERS.index(cover))
    if cover == "top" and style["top"] in _DRESSES:
        covers[places >= PLACES.index("thigh")] = COVERS.index("skirt")
    return np.column_stack([covers, places]).astype(np.uint8)


def _random_pose(skeleton: Skeleton, rng: Random) -> Floats:
    """Returns the bones' rotations of someone who stands, walks or sits."""
    sits = rng.random() < 0.12
    angles: dict[str, tuple[float, float, float]] = {
        "Hips": (0, 0, rng.gauss(0, 3)),
        "Spine1": (0, rng.gauss(0, 8), rng.gauss(0, 4)),
    }
    for side, sign in zip(SIDES, (1, -1), strict=True):
        drop = rng.choice([42, 42, 40, 38, 36, 30, 10, -30]) + rng.gauss(0, 2)
        bend = rng.choice([5, 5, 10, 20, 50, 90, 110])
        angles[f"{side}Arm"] = (rng.gauss(0, 8), -sign * bend / 4, -sign * drop)
        angles[f"{side}ForeArm"] = (-bend / 2, -sign * bend * 0.8, -sign * bend / 3)
        angles[f"{side}UpLeg"] = (rng.gauss(-70 * sits, 9), 0, sign * rng.gauss(-3.5, 2.5))
        angles[f"{side}Leg"] = (70 * sits + abs(rng.gauss(0, 12)), 0, 0)
    turns = [angles.get(name, (0, 0, 0)) for name in skeleton.names]
    local = Rotation.from_euler("zyx", np.flip(turns, 1), degrees=True).as_matrix()
    return skeleton.world_rotations(local[:, None])[0]


def _photographed(
    avatar: Avatar, style: Style, labels: NDArray[np.uint8], rng: Random
) -> Mannequin:
    low, high = avatar.mesh.vertices.min(0), avatar.mesh.vertices.max(0)
    height, angles = 1.15 * (high - low)[1], (rng.gauss(0, 25), rng.uniform(-3, 15))
    camera = Camera.framing((low + high) / 2, height, *angles, 35)
    fragments, _ = seen(avatar.parts, camera, SIDE)
    maps = np.zeros((SIDE * SIDE, 2), np.uint8)
    maps[fragments.pixels] = labels[fragments.faces]
    covers, places = maps.T.reshape(2, SIDE, SIDE)
    eyes = np.mean([avatar.skeleton.joint(f"{side}Eye") for side in SIDES], axis=0)
    column, row, depth = camera.project(eyes[None] - (0, 0.035, 0), SIDE)[0]
    face = np.array([column, row, _FACE_FRAME * SIDE / height * camera.distance / depth])
    pixels = np.asarray(photograph(avatar.parts, camera, SIDE))
    return Mannequin(style, pixels, covers, places, face)


def main(out: Path) -> None:
    rng = Random(0)
    made = list(mannequins((random_style(rng) for _ in range(_FIGURES)), _POSES, rng))
    pixels, covers, places = zip(
        *((one.pixels, one.covers, one.places) for one in made), strict=True
    )
    faces = [one.face for one in made]
    np.savez_compressed(out, pixels=pixels, covers=covers, places=places, faces=faces)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
