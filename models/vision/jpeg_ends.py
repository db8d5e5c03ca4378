"""Telling a JPEG that lacks only its end marker, as some cameras write, from one that was cut.

Adding the marker is no test: libjpeg then takes a cut file too, and paints the rest grey.
"""

import io
import zlib

from PIL import Image

END_MARKER = b"\xff\xd9"
_PROGRESSIVE_FRAME, _SCAN = b"\xff\xc2", b"\xff\xda"
_COEFFICIENTS = 64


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
