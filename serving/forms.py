"""Reading a request's multipart form. A photo is only ever an upload: never a URL or a path."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request

from models.common.errors import InputError
from models.common.wording import suggest
from models.matching.options import parse_pairs

MAX_FIELDS = 32
MAX_FIELD_BYTES = 16_384
_UPLOAD_IT = (
    "Upload the photo as a file in the multipart field 'photo', "
    "as curl does with -F photo=@me.jpg. URLs and paths are not read."
)
_FLAGS = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(
    ("false", "0", "no", "off"), False
)


@dataclass(frozen=True)
class Form:
    fields: FormData
    """Large files are spooled to disk, so that waiting requests take little memory."""

    @property
    def photo(self) -> UploadFile:
        if not self.uploads("photo"):
            raise _refusal(_UPLOAD_IT)
        return self.uploads("photo")[0]

    @property
    def file_name(self) -> str:
        return self.photo.filename or ""

    def uploads(self, name: str) -> list[UploadFile]:
        return [value for value in self.fields.getlist(name) if isinstance(value, UploadFile)]

    async def files(self, name: str) -> list[tuple[str, bytes]]:
        return [((file.filename or name)[:200], await file.read()) for file in self.uploads(name)]

    def fraction(self, name: str, default: float) -> float:
        try:
            return float(self.text(name, str(default)))
        except ValueError:
            raise _refusal(f"'{name}' must be a number from 0 to 1.") from None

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
        return [
            value.strip()
            for value in self.fields.getlist(name)
            if isinstance(value, str) and value.strip()
        ]


@asynccontextmanager
async def read_form(
    request: Request, texts: tuple[str, ...], file_field: str = "", most_files: int = 0
) -> AsyncIterator[Form]:
    if request.url.query:
        raise _refusal("Send options as form fields, not in the URL.")
    if "json" in request.headers.get("content-type", ""):
        raise _refusal("Send a multipart form, as curl does with -F photo=@me.jpg, and not JSON.")
    limits = {"max_files": most_files, "max_fields": MAX_FIELDS, "max_part_size": MAX_FIELD_BYTES}
    async with request.form(**limits) as fields:
        for name, value in fields.multi_items():
            is_file = isinstance(value, UploadFile)
            if (is_file and name != file_field == "photo") or (
                not is_file and name == "photo" == file_field
            ):
                raise _refusal(_UPLOAD_IT)
            if name not in ((file_field,) if is_file else texts):
                raise _refusal(f"'{name[:80]}' is not a field here. {suggest(name, texts)}")
        yield Form(fields)


def _refusal(message: str) -> InputError:
    return InputError(message, "bad_request")
