"""The file that a picture's address stands for, in a label file from another tool."""

import base64
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from models.common.file_names import tidy_path
from models.labelstudio.uploads import Upload

LONGEST_ADDRESS = 2000

_PICTURE = re.compile(
    r"(.*?\.(?:jpe?g|jfif|png|webp|hei[cf]|hif|avif|mpo|gif|bmp|tiff?|svg))([?#].*)?", re.I | re.S
)
_ADDRESS = re.compile(
    r"\w+(-\w+)?://|/(data|tasks|projects|storage-data)/|upload/\d+/\w{8}-"
    r"|/[\w/-]{1,100}/data/(upload|local-files)/"  # from a Label Studio that is served under a path
)


class Address(NamedTuple):
    name: str
    place: str
    """The same for two addresses that surely lead to one picture."""
    upload: Upload | None = None


def is_picture(text: str) -> bool:
    return bool(_PICTURE.fullmatch(text[:LONGEST_ADDRESS]))


def is_address(text: str) -> bool:
    """As opposed to a path on somebody's disk."""
    return bool(_ADDRESS.match(text))


def read_address(text: str) -> Address:
    if not is_address(text):
        return Address(name := tidy_path(text), name)
    try:
        host, path = _host_and_path(text)
    except ValueError:
        return Address("", text)
    upload = Upload.at(path)
    # A signature changes from one export to the next. Other queries may choose the picture.
    place = f"{host}/{tidy_path(path)}" if is_picture(path) else text
    return Address(tidy_path(upload.name if upload else path), place, upload)


def _host_and_path(text: str) -> tuple[str, str]:
    """Label Studio takes `#` for part of a name, and a bucket's keys for plain text."""
    parts = urlsplit(text, allow_fragments=False)
    query = dict(parse_qsl(parts.query))
    if uri := query.get("fileuri"):  # a file in cloud storage, behind Label Studio's own address
        with suppress(ValueError):
            uri = base64.b64decode(uri, b"-_", validate=True).decode()
        parts = urlsplit(uri, allow_fragments=False)
    path = unquote(parts.path) if parts.scheme in ("", "http", "https") else parts.path
    if picture := _PICTURE.fullmatch(path):
        return parts.netloc, picture[1]
    return parts.netloc, query.get("d") or query.get("filepath") or path
