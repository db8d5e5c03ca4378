"""Files stored under the hash of their content, and the pictures that pages show."""

import mimetypes
from functools import lru_cache

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import Http404, HttpResponse

from annotation_site.library.models import Item
from models.photos import encode_picture, open_photo
from models.renderers.registry import open_builtin
from models.renderers.system import RenderingSystem
from models.tags.schema_format import load_schema
from models.tags.splits import content_hash

SHOWN_SIDE = 1024


def store(data: bytes, suffix: str) -> str:
    digest = content_hash(data)
    key = f"{digest[:2]}/{digest}{suffix}"
    # A file of another size is what an interrupted write left behind.
    if not default_storage.exists(key) or default_storage.size(key) != len(data):
        default_storage.save(key, ContentFile(data))
    return key


def store_for_showing(data: bytes) -> str:
    return store(encode_picture(open_photo(data, SHOWN_SIDE)), ".jpg")


def read(key: str) -> bytes:
    with default_storage.open(key) as file:
        data: bytes = file.read()
    return data


def picture_response(picture: Item | str) -> HttpResponse:
    """An item's picture, or a stored one. The caller has checked who is asking."""
    key = picture if isinstance(picture, str) else picture.picture
    data: bytes | None
    if key:
        data, media_type = read(key), mimetypes.guess_type(key)[0]
    elif isinstance(picture, Item) and picture.system and picture.system.is_builtin:
        data, media_type = _builtin_preview(picture.system.name, picture.name), "image/png"
    else:
        raise Http404
    return HttpResponse(data, media_type, headers={"Cache-Control": "private, max-age=3600"})


@lru_cache
def builtin_system(name: str) -> RenderingSystem:
    return open_builtin(name, load_schema("portrait"))


@lru_cache(maxsize=1024)
def _builtin_preview(system: str, asset: str) -> bytes | None:
    return builtin_system(system).preview(asset)
