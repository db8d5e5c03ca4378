"""The binary container of glTF 2.0: a JSON document, and the arrays and pictures that it names."""

import json
import struct
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from avatar_engine.geometry.arrays import Floats, dot
from avatar_engine.geometry.texture import Texture

Json = dict[str, Any]

GENERATOR = "tagbooth"
COMPONENTS = {5121: np.uint8, 5123: np.uint16, 5125: np.uint32, 5126: np.float32}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
VERTICES, INDICES = 34962, 34963
_CODES = {np.dtype(dtype): code for code, dtype in COMPONENTS.items()}
_KINDS = {width: kind for kind, width in WIDTHS.items()}


class GltfFile:
    """Builds a GLB. Its document is plain JSON."""

    def __init__(self) -> None:
        self.document: Json = defaultdict(list, asset={"version": "2.0", "generator": GENERATOR})
        self._blob = bytearray()
        self._textures: dict[bytes, int] = {}

    def add(self, collection: str, item: Json) -> int:
        """Appends an item to one of the document's lists, and returns its index."""
        self.document[collection].append(item)
        return len(self.document[collection]) - 1

    def array(
        self, values: ArrayLike, dtype: DTypeLike = np.float32, target: int | None = None
    ) -> int:
        """Stores values [rows] or [rows, width], and returns their accessor's index."""
        stored: NDArray[Any] = np.asarray(values, dtype)
        rows = stored.reshape(len(stored), -1)
        view = self._view(rows.tobytes(), target)
        return self.add("accessors", _accessor(rows, len(rows)) | {"bufferView": view})

    def sparse_array(self, values: Floats) -> int:
        """Stores only the rows that are not zero, and returns the accessor's index."""
        used = np.flatnonzero(dot(values, values))
        if len(used) > 0.8 * len(values):
            return self.array(values, target=VERTICES)
        rows = values[used].astype(np.float32)
        accessor = _accessor(np.vstack([rows, np.zeros((1, 3), np.float32)]), len(values))
        if len(used):
            indices = used.astype(index_type(len(values)))
            accessor["sparse"] = {
                "count": len(used),
                "indices": {
                    "bufferView": self._view(indices.tobytes()),
                    "componentType": _CODES[indices.dtype],
                },
                "values": {"bufferView": self._view(rows.tobytes())},
            }
        return self.add("accessors", accessor)

    def image(self, texture: Texture) -> int:
        view = self._view(texture.file)
        return self.add("images", {"bufferView": view, "mimeType": texture.media_type})

    def texture(self, texture: Texture) -> Json:
        """Stores a texture, once for all the parts that have it, and returns a reference to it."""
        if texture.file not in self._textures:
            self._textures[texture.file] = self.add("textures", {"source": self.image(texture)})
        return {"index": self._textures[texture.file]}

    def finished(self) -> bytes:
        self.document["buffers"] = [{"byteLength": len(self._blob)}]
        text = json.dumps(self.document, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(self._blob))
        first = struct.pack("<I4s", len(text), b"JSON")
        second = struct.pack("<I4s", len(self._blob), b"BIN")
        return b"".join([header, first, text, second, self._blob])

    def _view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self._blob), "byteLength": len(data)}
        self._blob += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view | ({"target": target} if target else {}))


def index_type(count: int) -> DTypeLike:
    return np.uint16 if count < 2**16 else np.uint32


def _accessor(rows: NDArray[Any], count: int) -> Json:
    columns = np.ascontiguousarray(rows.T)
    return {
        "componentType": _CODES[rows.dtype],
        "count": count,
        "type": _KINDS[rows.shape[1]],
        # The shortest digits that give the same 32 bits are half as long as Python's.
        "min": [json.loads(str(least)) for least in columns.min(axis=1)],
        "max": [json.loads(str(most)) for most in columns.max(axis=1)],
    }
