"""Photos for tests, made from scikit-image's samples."""

import io
from functools import cache

from PIL import Image
from skimage import data as samples

from models.vision.photos import encode_picture

PORTRAIT = Image.fromarray(samples.astronaut())
FACE_IN_PORTRAIT = (224 + 125j) / 512
"""The centre of its FairFace crop, as a share of its side."""


@cache
def portrait_jpeg():
    return encode_picture(PORTRAIT)


@cache
def no_face_jpeg():
    return encode_picture(Image.fromarray(samples.coffee()))


def scene(size, *placed):
    """A rocket on its pad, with the portrait pasted at each (left, top, side)."""
    picture = Image.fromarray(samples.rocket()).resize(size)
    for left, top, side in placed:
        picture.paste(PORTRAIT.resize((side, side)), (left, top))
    return picture


def located_portrait():
    """A JPEG that says where it was taken."""
    exif, data = Image.Exif(), io.BytesIO()
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0)})
    PORTRAIT.save(data, "JPEG", exif=exif)
    return data.getvalue()


def standing_person():
    """A small face at the top of a tall picture, with red at its foot."""
    picture = Image.new("RGB", (500, 1400), "gray")
    picture.paste(PORTRAIT.resize((400, 400)), (70, 60))
    picture.paste("red", (150, 1330, 350, 1400))
    data = io.BytesIO()
    picture.save(data, "JPEG")
    return data.getvalue()


def fairface_crop(padding):
    """The portrait as FairFace's download with padding 1.25 or 0.25 would hold it."""
    side, centre = 256 * (1 + 2 * padding) / 3.5, FACE_IN_PORTRAIT * 512 + 3j
    box = [at + way * side / 2 for way in (-1, 1) for at in (centre.real, centre.imag)]
    return PORTRAIT.resize((448, 448) if padding > 1 else (224, 224), box=box)
