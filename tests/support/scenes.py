"""Photos for tests, made from scikit-image's samples."""

from functools import cache

from PIL import Image
from skimage import data as samples

from models.photos import encode_picture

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
