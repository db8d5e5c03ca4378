"""From whatever a picture file stores in a pixel to 8-bit sRGB."""

import io
import zlib

import numpy as np
from PIL import ExifTags, Image, ImageCms

END_MARKER = b"\xff\xd9"
_PROGRESSIVE_FRAME, _SCAN = b"\xff\xc2", b"\xff\xda"
_COEFFICIENTS = 64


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


def lacks_only_its_end(jpeg: bytes) -> bool:
    """The file is decoded with two kinds of filler after it. Only a whole picture reads neither.

    A decoder that runs out of filler raises OSError.
    """
    header = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
    is_progressive = "progressive" in header.info
    if is_progressive and _finished_coefficients(jpeg) < _COEFFICIENTS * len(header.getbands()):
        return False

    def checksum(filler: bytes) -> int:
        # A progressive picture is drawn only once its end has come.
        filled = jpeg.removesuffix(END_MARKER[:1]) + filler * 1024 + END_MARKER * is_progressive
        return zlib.crc32(Image.open(io.BytesIO(filled), formats=["JPEG"]).tobytes())

    return checksum(b"\x00") == checksum(b"\x5a")


def _finished_coefficients(jpeg: bytes) -> int:
    """How many the scans give to their last bit, over all components (ITU-T T.81, B.2.3)."""
    count = 0
    for scan in jpeg.rpartition(_PROGRESSIVE_FRAME)[2].split(_SCAN, 1000)[1:]:
        length = int.from_bytes(scan[:2])
        components, (first, last, bits) = scan[2], scan[length - 3 : length]
        if bits & 0x0F == 0:
            count += components * (last - first + 1)
    return count
