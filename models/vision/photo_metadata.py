"""A photo's file without what it says of where, when, by whom and with what it was taken.

Only the parts that are known to draw the picture are kept, so a maker's own blocks, thumbnails and
attached videos go as well. No library does that without compressing the picture again.
"""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress

from PIL import ExifTags, Image

from models.common.errors import InputError
from models.vision.heif_metadata import blanked_heif
from models.vision.photos import encode_picture, open_photo

_NEW_SUFFIXES = {
    **dict.fromkeys((".jpe", ".jfif", ".mpo"), ".jpg"),
    **dict.fromkeys((".gif", ".bmp", ".tif", ".tiff"), ".png"),
}

# In a scan, 0xFF is followed by zero or by a restart marker. Anything else begins a segment.
_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_APP0, _APP1, _APP15, _COMMENT, _SCAN, _END = 0xE0, 0xE1, 0xEF, 0xFE, 0xDA, 0xD9
_JPEG_COLOUR = {0xE2: b"ICC_PROFILE\0", 0xEE: b"Adobe"}
_PNG_KEPT = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP sBIT bKGD pHYs".split()
_WEBP_KEPT = (b"VP8X", b"ICCP", b"ALPH", b"VP8 ", b"VP8L", b"ANIM", b"ANMF")
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 8, 4


def stripped_suffix(suffix: str) -> str:
    """Returns the suffix that a photo's file has after `without_metadata`."""
    return _NEW_SUFFIXES.get(suffix, suffix)


def without_metadata(data: bytes) -> bytes:
    """Strips a photo's metadata, and keeps its orientation and colour profile.

    JPEG, PNG, WebP, HEIC and AVIF keep their compressed pixels. Any other file becomes a PNG.
    """
    with suppress(InputError, ValueError, LookupError, struct.error):
        if data.startswith(b"\xff\xd8\xff"):
            return b"".join(_jpeg(data))
        if data.startswith(b"\x89PNG"):
            return b"".join(_png(data))
        if data.startswith(b"RIFF"):
            return _webp(data)
        if data[4:8] == b"ftyp":
            # Its parts refer to each other in many ways, so the result is checked.
            blanked = blanked_heif(data)
            if open_photo(blanked, 64) == open_photo(data, 64):
                return blanked
    return encode_picture(open_photo(data), "PNG")


def _orientation_exif(data: bytes) -> bytes:
    """Returns an EXIF block with only the orientation, or nothing if the picture is upright."""
    try:
        orientation = Image.open(io.BytesIO(data)).getexif().get(ExifTags.Base.Orientation, 1)
    except (OSError, ValueError, SyntaxError, TypeError, EOFError, struct.error):
        return b""  # `open_photo` does not turn it either
    if orientation not in range(2, 9):
        return b""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = int(orientation)
    return exif.tobytes().removeprefix(b"Exif\0\0")


def _jpeg(data: bytes) -> Iterator[bytes]:
    def segment(marker: int, body: bytes) -> bytes:
        return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body

    yield data[:2]
    exif, at = _orientation_exif(data), 2
    while (found := _JPEG_MARKER.search(data, at)) and (marker := found[0][1]) != _END:
        at = found.end() + struct.unpack_from(">H", data, found.end())[0]
        body = data[found.end() + 2 : at]
        if marker == _APP0 and body.startswith(b"JFIF\0"):
            yield segment(marker, body[:12] + b"\0\0")  # with no thumbnail
            continue
        if exif:
            yield segment(_APP1, b"Exif\0\0" + exif)
            exif = b""
        is_note = _APP0 <= marker <= _APP15 or marker == _COMMENT
        if not is_note or (marker in _JPEG_COLOUR and body.startswith(_JPEG_COLOUR[marker])):
            yield segment(marker, body)
        if marker == _SCAN:
            after = _JPEG_MARKER.search(data, at)
            yield data[at : after.start() if after else None]
    yield bytes((0xFF, _END))


def _png(data: bytes) -> Iterator[bytes]:
    yield data[:8]
    at, kind = 8, b""
    while kind != b"IEND":
        size, kind = struct.unpack_from(">I4s", data, at)
        if kind in _PNG_KEPT:
            yield data[at : at + size + 12]
        if kind == b"IHDR" and (exif := _orientation_exif(data)):
            chunk = b"eXIf" + exif
            yield struct.pack(">I", len(exif)) + chunk + struct.pack(">I", zlib.crc32(chunk))
        at += size + 12


def _webp(data: bytes) -> bytes:
    chunks, at = [], 12
    end = min(len(data), 8 + struct.unpack_from("<I", data, 4)[0])
    while at < end:
        kind, size = struct.unpack_from("<4sI", data, at)
        start, at = at, at + 8 + size + size % 2
        if kind in _WEBP_KEPT:
            chunks.append(bytearray(data[start:at]))
    if chunks[0].startswith(b"VP8X"):  # only the extended format has metadata
        chunks[0][8] &= ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP)
        if exif := _orientation_exif(data):
            chunks[0][8] |= _WEBP_HAS_EXIF
            chunks.append(bytearray(b"EXIF" + struct.pack("<I", len(exif)) + exif))
    body = b"WEBP" + b"".join(chunks)
    return b"RIFF" + struct.pack("<I", len(body)) + body
