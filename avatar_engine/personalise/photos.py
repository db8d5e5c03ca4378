"""Sorting casual photos into headshots and full-body shots, and cutting squares from them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, get_args

import numpy as np
from PIL import Image, ImageOps
from pydantic import BaseModel

from models.common.avatar_limits import check_photo_count
from models.common.errors import InputError
from models.common.files import content_hash
from models.common.wording import suggest
from models.vision.faces import Face, find_faces, rotated, upright_rotation
from models.vision.photos import encode_picture, open_photo, read_photo_bytes

Role = Literal["face", "body", "skip"]
ROLES: tuple[Role, ...] = get_args(Role)
MIN_HEADSHOTS, MIN_BODY_SHOTS = 3, 2
_KEPT_SIDE = 2048
_SEARCH_SIDES = (160, 640, 1440)
_HEADSHOT_FROM = 0.14
"""A photo is a headshot if its face is at least this fraction of its longer side."""
_SECOND_FACE_FROM = 0.6
_HEADSHOT_SIDE_IN_FACES = 3.0
_NOSE_DEPTH = 0.45
"""How far the nose stands out, as a fraction of the distance between the eyes."""
_SMALLEST_FACE = 40
"""Nothing is learnt from a headshot that is cut round a face of fewer pixels than this."""


class SortedPhoto(BaseModel):
    name: str
    role: Role
    reason: str
    sha256: str = ""
    """The hash of the copy that is kept. It is empty for a file that is no picture."""
    face: tuple[float, float, float] | None = None
    """The column and row of the face's centre, and its size, in pixels of the copy."""

    @property
    def gives_headshot(self) -> bool:
        is_sharp = self.face is not None and self.face[2] >= _SMALLEST_FACE
        return self.role == "face" or (self.role == "body" and is_sharp)


def files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder of photos.", "bad_folder")
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths += (Path(parent, name) for name in names if not name.startswith("."))
        check_photo_count(len(paths))
    for path in sorted(paths):
        yield path.relative_to(folder).as_posix(), read_photo_bytes(path)


def sort_photos(files: Iterable[tuple[str, bytes]]) -> tuple[list[SortedPhoto], dict[str, bytes]]:
    """Returns each photo's role, and by hash an upright copy of each with no metadata."""
    photos, copies = [], {}
    for name, data in files:
        try:
            picture = open_photo(data, _KEPT_SIDE)
        except InputError as error:
            photos.append(SortedPhoto(name=name, role="skip", reason=error.message))
            continue
        faces = find_faces(picture, _SEARCH_SIDES)
        if quarter_turns := upright_rotation(picture, faces):
            picture = rotated(picture, quarter_turns)
            faces = find_faces(picture, _SEARCH_SIDES)
        photo, copy = _sorted(name, picture, faces), encode_picture(picture)
        photo.sha256 = content_hash(copy)
        if photo.sha256 in copies:
            photo.role, photo.reason = "skip", "It is here twice."
        copies[photo.sha256] = copy
        photos.append(photo)
    return photos, copies


def corrected(photos: Sequence[SortedPhoto], roles: Mapping[str, str]) -> list[SortedPhoto]:
    """Applies a user's `roles`, which name each photo by its file or by its number from 1."""
    photos = [photo.model_copy() for photo in photos]
    known = {photo.name.casefold(): photo for photo in photos}
    known |= {str(number): photo for number, photo in enumerate(photos, 1)}
    for name, typed in roles.items():
        photo, role = known.get(name.strip().casefold()), typed.strip().casefold()
        if photo is None:
            raise InputError(f"There is no photo '{name[:80]}'. {suggest(name, known)}")
        if role not in ROLES:
            raise InputError(f"'{typed[:80]}' is not a use for a photo. {suggest(role, ROLES)}")
        if role != photo.role and not photo.sha256:
            raise InputError(f"{photo.name} cannot be used. {photo.reason}")
        if role != photo.role:
            photo.role, photo.reason = role, "As you chose."
    return photos


def check_enough(photos: Sequence[SortedPhoto]) -> None:
    headshots = sum(photo.gives_headshot for photo in photos)
    bodies = sum(photo.role == "body" for photo in photos)
    if headshots < MIN_HEADSHOTS or bodies < MIN_BODY_SHOTS:
        raise InputError(
            f"Fine-tuning needs {MIN_HEADSHOTS} photos that show the face clearly and "
            f"{MIN_BODY_SHOTS} of the whole body, and there are {headshots} and {bodies}. Add "
            "photos, or correct the sorting.",
            "too_few_photos",
        )


def azimuth_in(picture: Image.Image) -> float | None:
    """Estimates the degrees by which the camera is round from the front of the face, if any.

    As a head turns, the eyes draw together by the cosine, and the nose moves out by the sine.
    """
    if not (faces := find_faces(picture, _SEARCH_SIDES)):
        return None
    first_eye, second_eye, nose, *mouth = faces[0].landmarks
    between, down = (first_eye + second_eye) / 2, np.mean(mouth) - (first_eye + second_eye) / 2
    aside, apart = ((span / down).imag for span in (nose - between, second_eye - first_eye))
    return float(np.degrees(np.arctan2(aside / _NOSE_DEPTH, abs(apart))))


def headshot(picture: Image.Image, photo: SortedPhoto, size: int) -> Image.Image:
    if photo.face is None:
        return ImageOps.fit(picture, (size, size), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    *centre, face = photo.face
    side = min(face * _HEADSHOT_SIDE_IN_FACES, *picture.size)
    left, top = np.clip(np.subtract(centre, side / 2), 0, np.subtract(picture.size, side))
    return picture.resize(
        (size, size), Image.Resampling.LANCZOS, (left, top, left + side, top + side)
    )


def body_shot(picture: Image.Image, size: int) -> Image.Image:
    """Pads a photo to a square with its edge's colour, since a crop would cut off head or feet."""
    pixels = np.asarray(picture)
    edge = np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0)
    return ImageOps.pad(picture, (size, size), Image.Resampling.LANCZOS, tuple(map(int, edge)))


def _sorted(name: str, picture: Image.Image, faces: Sequence[Face]) -> SortedPhoto:
    if not faces:
        return SortedPhoto(name=name, role="skip", reason="No face was found.")
    centre, size = (value * max(picture.size) for value in (faces[0].frame.centre, faces[0].size))
    face = centre.real, centre.imag, size.real
    if len(faces) > 1 and faces[1].size > _SECOND_FACE_FROM * faces[0].size:
        return SortedPhoto(name=name, role="skip", reason="It shows several people.", face=face)
    if faces[0].size >= _HEADSHOT_FROM:
        return SortedPhoto(name=name, role="face", reason="The face is large.", face=face)
    return SortedPhoto(name=name, role="body", reason="The face is small.", face=face)
