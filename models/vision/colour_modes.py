"""From whatever a picture file stores in a pixel to 8-bit sRGB."""

import io

import numpy as np
from PIL import ExifTags, Image, ImageCms


def opaque_eight_bit(picture: Image.Image) -> Image.Image:
    """In mode L, RGB or CMYK, on white."""
    if picture.mode.startswith(("I", "F")):
        return _deep_grey(picture)
    if picture.has_transparency_data:
        layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        white = Image.new("RGB", picture.size, "white")
        white.paste(layer, mask=layer)
        return white
    return picture if picture.mode in ("L", "RGB", "CMYK") else picture.convert("RGB")


def in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Always a new image, so that nothing of the file stays attached to it."""
    if profile:
        try:
            converted = ImageCms.profileToProfile(
                picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            assert converted is not None
            return converted
        except ImageCms.PyCMSError:
            pass  # Viewers also ignore a profile that is damaged or meant for another mode.
    return picture.convert("RGB")


def _deep_grey(picture: Image.Image) -> Image.Image:
    """Pillow's own conversion clips grey of over 8 bits instead of scaling it."""
    levels = np.asarray(picture)
    if picture.mode.startswith("I;16"):
        (bits,) = getattr(picture, "tag_v2", {}).get(ExifTags.Base.BitsPerSample, (16,))
        grey = (levels >> (bits - 8)).astype(np.uint8)
    else:
        # A TIFF of 32-bit numbers does not say which of them is white.
        levels = np.nan_to_num(levels, posinf=0, neginf=0).clip(0)
        white = next((top for top in (1, 255, 65535) if levels.max() <= top), levels.max())
        grey = np.multiply(levels, 255 / white, dtype=np.float32).round().astype(np.uint8)
    grey[levels == picture.info.get("transparency", -1)] = 255
    return Image.fromarray(grey)
