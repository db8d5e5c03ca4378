"""Blanking the metadata of a HEIC or AVIF file (ISO/IEC 23008-12).

Its parts are found by their offsets, so nothing is moved: what must go is overwritten with zeros.
A picture's rotation and colour profile are properties of its item, and stay.
"""

import io
import struct
from collections.abc import Iterator
from typing import NamedTuple

_PICTURE_ITEMS = (b"hvc1", b"av01", b"grid", b"iden", b"iovl", b"tmap")
_STRUCTURE = (b"hdlr", b"dinf", b"pitm", b"iloc", b"iinf", b"iref", b"iprp", b"grpl")
_METADATA_PROPERTIES = (b"udes", b"crtt", b"mdft", b"altt", b"uuid")
"""A description, the times of creation and change, alternative text, and a maker's own."""
_FULL_BOX = 4
"""The bytes of version and flags with which some boxes begin."""


class _Box(NamedTuple):
    kind: bytes
    start: int
    body: int
    end: int


def blanked_heif(data: bytes) -> bytes:
    """Returns the file with its metadata zeroed.

    It raises ValueError, LookupError or struct.error for a layout that it does not know.
    """
    out = bytearray(data)

    def blank(box: _Box) -> None:
        out[box.body : box.end] = bytes(box.end - box.body)
        if box.kind not in (b"mdat", b"idat"):
            out[box.start + 4 : box.start + 8] = b"free"

    top = list(_boxes(data, 0, len(data)))
    (meta,) = (box for box in top if box.kind == b"meta")
    inner = list(_boxes(data, meta.body + _FULL_BOX, meta.end))
    parts = {box.kind: box for box in inner}
    for box in (*top, *inner):
        if box is not meta and box.kind not in (b"ftyp", *_STRUCTURE):
            blank(box)
    for container in _boxes(data, parts[b"iprp"].body, parts[b"iprp"].end):
        if container.kind == b"ipco":
            for box in _boxes(data, container.body, container.end):
                if box.kind in _METADATA_PROPERTIES:
                    blank(box)
    pictures = set()
    for item, at, end in _item_types(data, parts[b"iinf"]):
        if data[at : at + 4] in _PICTURE_ITEMS:
            pictures.add(item)
        else:
            out[at : at + 4] = b"skip"  # readers pass over an item of a type that they do not know
        out[at + 4 : end] = bytes(end - at - 4)  # its name
    for item, start, end in _extents(data, parts):
        if item in pictures:
            out[start:end] = data[start:end]
    return bytes(out)


def _boxes(data: bytes, at: int, end: int) -> Iterator[_Box]:
    while at < end:
        (size, kind), body = struct.unpack_from(">I4s", data, at), at + 8
        if size == 1:
            (size,), body = struct.unpack_from(">Q", data, body), body + 8
        size = size or end - at
        if not body <= at + size <= end:
            raise ValueError
        yield _Box(kind, at, body, at + size)
        at += size


def _item_types(data: bytes, iinf: _Box) -> Iterator[tuple[int, int, int]]:
    """Yields each item's id, the offset of its type, and the offset at which its entry ends."""
    first = iinf.body + _FULL_BOX + (4 if data[iinf.body] else 2)
    for entry in _boxes(data, first, iinf.end):
        at, width = entry.body + _FULL_BOX, {2: 2, 3: 4}[data[entry.body]]
        yield int.from_bytes(data[at : at + width]), at + width + 2, entry.end


def _extents(data: bytes, parts: dict[bytes, _Box]) -> Iterator[tuple[int, int, int]]:
    """Yields each extent of an item's bytes as the item's id, its start and its end."""
    iloc = io.BytesIO(data[parts[b"iloc"].body : parts[b"iloc"].end])

    def number(width: int) -> int:
        if len(read := iloc.read(width)) < width:
            raise ValueError
        return int.from_bytes(read)

    version = number(_FULL_BOX) >> 24
    offset_width, length_width = divmod(number(1), 16)
    base_width, index_width = divmod(number(1), 16)
    id_width = 4 if version == 2 else 2
    for _ in range(number(id_width)):
        item, method = number(id_width), number(2) & 15 if version else 0
        number(2)  # which file holds it: always this one
        base = number(base_width) + (parts[b"idat"].body if method == 1 else 0)
        for _ in range(number(2)):
            number(index_width if version else 0)
            start, length = base + number(offset_width), number(length_width)
            if method > 1 or not length:
                raise ValueError
            yield item, start, start + length
