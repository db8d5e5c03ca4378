"""Reading a request's multipart form. A photo is only ever an upload: never a URL or a path."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request

from models.matching.wishes import parse_pairs
from models.tags.errors import InputError, suggest

MAX_FIELDS = 32
MAX_FIELD_BYTES = 16_384
_FLAGS = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(
    ("false", "0", "no", "off"), False
)


@dataclass(frozen=True)
class PhotoForm:
    photo: UploadFile
    """Spooled to disk when large, so that waiting requests take little memory."""
    fields: FormData

    @property
    def file_name(self) -> str:
        return self.photo.filename or ""

    def text(self, name: str, default: str) -> str:
        values = set(self._values(name))
        if len(values) > 1:
            raise _refusal(f"'{name}' is given twice, differently.")
        return values.pop() if values else default

    def flag(self, name: str) -> bool:
        value = _FLAGS.get(self.text(name, "false").casefold())
        if value is None:
            raise _refusal(f"'{name}' must be true or false.")
        return value

    def number(self, name: str, default: int) -> int:
        try:
            return int(self.text(name, str(default)))
        except ValueError:
            raise _refusal(f"'{name}' must be a whole number.") from None

    def pairs(self, name: str) -> dict[str, str]:
        """Written `a=b,c=d`, or as a JSON object."""
        if not any(value.startswith("{") for value in self._values(name)):
            return parse_pairs(self._values(name))
        try:
            pairs: dict[str, str] = json.loads(self.text(name, "{}"))
            "".join([*pairs, *pairs.values()]).encode()
        except (ValueError, TypeError, RecursionError):
            raise _refusal(f"'{name}' must be a=b,c=d or a JSON object of strings.") from None
        return pairs

    def _values(self, name: str) -> list[str]:
        return [text for value in self.fields.getlist(name) if (text := str(value).strip())]


@asynccontextmanager
async def photo_form(request: Request, optional: tuple[str, ...]) -> AsyncIterator[PhotoForm]:
    if request.url.query:
        raise _refusal("Send options as form fields beside the photo, not in the URL.")
    limits = {"max_files": 1, "max_fields": MAX_FIELDS, "max_part_size": MAX_FIELD_BYTES}
    async with request.form(**limits) as fields:
        photo = fields.get("photo")
        if not isinstance(photo, UploadFile):
            raise _refusal(
                "Upload the photo as a file in the multipart field 'photo', "
                "as curl does with -F photo=@me.jpg. URLs and paths are not read."
            )
        for name in fields.keys() - {"photo", *optional}:
            raise _refusal(f"'{name[:80]}' is not a field here. {suggest(name, optional)}")
        yield PhotoForm(photo, fields)


def _refusal(message: str) -> InputError:
    return InputError(message, "bad_request")
