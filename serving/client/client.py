"""One method for each route of the model server."""

import ipaddress
import json
import time
from collections.abc import Callable, Mapping, Sequence
from mimetypes import guess_type
from operator import attrgetter, itemgetter
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx

from .errors import InputError, ServerUnavailable
from .replies import (
    Animation,
    Deleted,
    DraftFile,
    Identity,
    Job,
    MatchEntry,
    System,
    TagsEntry,
    Vocabulary,
)

GLB = "model/gltf-binary"
MAX_UPLOAD_BYTES = 100 * 2**20
"""The server's limit on a request's files. Checking it here spares a useless upload."""

Files = Sequence[tuple[str, bytes]]
"""Each file's name and content."""
Reply = TypeVar("Reply")

_content = attrgetter("content")


class Client:
    """Calls the model server at `url`. A call that fails raises InputError or ServerUnavailable.

    `tags` and `colours` override what a photo shows, and `cropped` skips face finding.
    """

    def __init__(self, url: str, token: str = "", timeout: float = 60) -> None:
        self.url = url
        self._http = httpx.Client(
            base_url=url,
            headers={b"Authorization": f"Bearer {token.strip()}".encode()} if token.strip() else {},
            timeout=timeout,
            # A proxy from the environment would be sent the token and the photos.
            trust_env=not is_loopback(httpx.URL(url).host),
        )

    def ready(self) -> bool:
        """Says whether the server and its inner services answer."""
        try:
            return self._http.get("/readyz", timeout=3).is_success
        except httpx.TransportError:
            return False

    def systems(self) -> list[System]:
        """Lists the rendering systems, with their credits."""
        return self._call("GET", "/systems")

    def tags(self, photo: bytes, cropped: bool = False) -> TagsEntry:
        """Predicts a photo's tags."""
        return self._call("POST", "/tags", {"cropped": cropped}, [("photo", photo)])

    def match(
        self,
        photo: bytes,
        system: str | None = None,
        top: int = 5,
        cropped: bool = False,
        *,
        tags: Mapping[str, str] | None = None,
        colours: Mapping[str, str] | None = None,
        search: str = "expected",
        image: str = "svg",
    ) -> MatchEntry:
        """Finds a system's nearest avatars for a photo. `image` is svg, png or none."""
        fields = {
            "system": system,
            "top": top,
            "cropped": cropped,
            "tags": tags,
            "colours": colours,
            "search": search,
            "image": image,
        }
        return self._call("POST", "/match", fields, [("photo", photo)])

    def vocabulary(self) -> Vocabulary:
        """Lists the tags and colours of a 3D figure, in groups."""
        return self._call("GET", "/vocabulary")

    def draft(self, photo: bytes | None = None, **options: Any) -> bytes:
        """Works as `draft_file` for at most one photo, and returns the file alone."""
        return self.draft_file(photos=[("photo", photo)] if photo else [], **options).data

    def draft_file(
        self,
        prompt: str = "",
        photos: Files = (),
        *,
        tags: Mapping[str, str] | None = None,
        colours: Mapping[str, str] | None = None,
        look: str = "stylised",
        detail: str = "medium",
        format: str = "glb",
        build: float | None = None,
        weight: float | None = None,
    ) -> DraftFile:
        """Makes a rigged 3D draft as glb, vrm or png. The server keeps nothing of it."""
        fields = {"prompt": prompt, "tags": tags, "colours": colours, "look": look}
        options = {"detail": detail, "format": format, "build": build, "weight": weight}
        return self._call("POST", "/draft", fields | options, photos, _draft_file)

    def create_avatar(
        self,
        prompt: str = "",
        photos: Files = (),
        *,
        identity: str | None = None,
        edit: str | None = None,
        draft_only: bool = False,
        tags: Mapping[str, str] | None = None,
        colours: Mapping[str, str] | None = None,
        look: str | None = None,
        detail: str | None = None,
        seed: int = 0,
    ) -> Job:
        """Queues a job that makes a 3D avatar.

        `edit` is the id of a finished job to continue, or of a draft to copy and change.
        """
        fields = {"prompt": prompt, "identity": identity, "edit": edit, "draft_only": draft_only}
        style = {"tags": tags, "colours": colours, "look": look, "detail": detail}
        return self._call("POST", "/avatars", fields | style | {"seed": seed}, photos)

    def change_draft(
        self,
        job: str,
        prompt: str = "",
        *,
        tags: Mapping[str, str] | None = None,
        colours: Mapping[str, str] | None = None,
        look: str | None = None,
        detail: str | None = None,
    ) -> Job:
        """Changes what is named in a `draft_only` job, in place, and leaves the rest."""
        style = {"tags": tags, "colours": colours, "look": look, "detail": detail}
        return self._call("PATCH", _path("avatars", job), {"prompt": prompt} | style)

    def avatar(self, job: str) -> Job:
        return self._call("GET", _path("avatars", job))

    def wait_for_avatar(self, job: str, seconds_between: float = 1) -> Job:
        """Returns the job once it neither waits nor runs."""
        while (found := self.avatar(job))["state"] in ("waiting", "running"):
            time.sleep(seconds_between)
        return found

    def avatar_file(self, job: str, file: str = "avatar.glb") -> bytes:
        return self._call("GET", _path("avatars", job, file), parse=_content)

    def animate_avatar(self, job: str, motion: str, bvh: bytes | None = None) -> Animation:
        """Gives an avatar a motion. `motion` is walk or wave, or the name of the `bvh` file."""
        fields, files = ({"motion": motion}, []) if bvh is None else ({}, [(motion, bvh)])
        path = _path("avatars", job, "animate")
        return self._call("POST", path, fields, files, _animation, file_field="motion")

    def cancel_avatar(self, job: str) -> Job:
        return self._call("POST", _path("avatars", job, "cancel"))

    def resume_avatar(self, job: str) -> Job:
        return self._call("POST", _path("avatars", job, "resume"))

    def delete_avatar(self, job: str) -> Deleted:
        return self._call("DELETE", _path("avatars", job))

    def create_identity(self, photos: Files) -> Identity:
        """Uploads and sorts a person's photos. Their first avatar does the fine-tuning."""
        return self._call("POST", "/identities", {}, photos)

    def identity(self, identity: str) -> Identity:
        return self._call("GET", _path("identities", identity))

    def identity_photo(self, identity: str, number: int) -> bytes:
        """Downloads one of an identity's photos, counted from 1, as a JPEG."""
        path = _path("identities", identity, "photos", str(number))
        return self._call("GET", path, parse=_content)

    def sort_identity(self, identity: str, roles: Mapping[str, str]) -> Identity:
        """Corrects the sorting. `roles` has face, body or skip by a photo's name or number."""
        return self._call("PATCH", _path("identities", identity), {"sort": roles})

    def delete_identity(self, identity: str) -> Deleted:
        return self._call("DELETE", _path("identities", identity))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(
        self,
        method: str,
        path: str,
        fields: Mapping[str, Any] | None = None,
        files: Files = (),
        parse: Callable[[httpx.Response], Reply] = httpx.Response.json,
        file_field: str = "photo",
    ) -> Reply:
        """Sends one form and parses the reply. Every ClientError is raised here."""
        if sum(len(content) for _, content in files) > MAX_UPLOAD_BYTES:
            raise InputError(f"The file is larger than {MAX_UPLOAD_BYTES >> 20} MB.", "too_large")
        form = {
            name: json.dumps(dict(value)) if isinstance(value, Mapping) else value
            for name, value in (fields or {}).items()
            if value is not None
        }
        try:
            response = self._http.request(
                method, path, data=form, files=[(file_field, file) for file in files]
            )
        except httpx.RequestError as error:
            raise ServerUnavailable(f"The model server at {self.url} does not answer.") from error
        try:
            if response.is_success:
                return parse(response)
            message, code = itemgetter("message", "code")(response.json()["error"])
        except (KeyError, TypeError, ValueError) as error:
            raise ServerUnavailable(f"{self.url} does not answer as a model server.") from error
        raise (InputError if response.is_client_error else ServerUnavailable)(message, code)


def _draft_file(response: httpx.Response) -> DraftFile:
    return DraftFile(response.content, json.loads(response.headers["Draft"]))


def _animation(response: httpx.Response) -> Animation:
    animation = Animation(response.content, json.loads(response.headers["Unmapped-Joints"]))
    animation.notes = json.loads(response.headers.get("Motion-Notes", "[]"))
    return animation


def _path(*parts: str) -> str:
    return "".join(f"/{quote(part, safe='')}" for part in parts)


def media_type_of(file: str) -> str | None:
    """Returns the media type of one of a job's files, by its name."""
    return GLB if file.endswith((".glb", ".vrm")) else guess_type(file)[0]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
