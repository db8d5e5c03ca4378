"""A Python client for the model server. It needs httpx and none of the model libraries."""

import ipaddress
import json
import time
from collections.abc import Mapping, Sequence
from mimetypes import guess_type
from operator import itemgetter
from typing import Any, Self
from urllib.parse import quote

import httpx

from models.common.errors import InputError, ServerUnavailable
from models.vision.photos import check_photo_bytes

Reply = dict[str, Any]
Files = Sequence[tuple[str, bytes]]
"""Each file's name and content."""


GLB = "model/gltf-binary"


def media_type_of(file: str) -> str | None:
    return GLB if file.endswith(".glb") else guess_type(file)[0]


class Client:
    """Every call raises InputError for a refused request, or ServerUnavailable."""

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
        try:
            return self._http.get("/readyz", timeout=3).is_success
        except httpx.TransportError:
            return False

    def systems(self) -> list[dict[str, Any]]:
        systems: list[dict[str, Any]] = _json_of(self._request("GET", "/systems"))
        return systems

    def tags(self, photo: bytes, cropped: bool = False) -> dict[str, Any]:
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
    ) -> dict[str, Any]:
        """`tags` and `colours` override what the photo shows. `image` is svg, png or none."""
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

    def draft(
        self,
        photo: bytes | None = None,
        *,
        tags: Mapping[str, str] | None = None,
        colours: Mapping[str, str] | None = None,
        build: float = 0.5,
        weight: float = 0.5,
    ) -> bytes:
        """A GLB."""
        fields = {"tags": tags, "colours": colours, "build": build, "weight": weight}
        return self._request("POST", "/draft", fields, [("photo", photo)] if photo else []).content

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
        seed: int = 0,
    ) -> Reply:
        """Queues a job. `edit` is the id of a finished one to continue."""
        fields = {"prompt": prompt, "identity": identity, "edit": edit, "draft_only": draft_only}
        return self._call(
            "POST", "/avatars", fields | {"tags": tags, "colours": colours, "seed": seed}, photos
        )

    def avatar(self, job: str) -> Reply:
        return self._call("GET", _path("avatars", job))

    def wait_for_avatar(self, job: str, seconds_between: float = 1) -> Reply:
        """Until it is done, failed or cancelled."""
        while (found := self.avatar(job))["state"] in ("waiting", "running"):
            time.sleep(seconds_between)
        return found

    def avatar_file(self, job: str, file: str = "avatar.glb") -> bytes:
        return self._request("GET", _path("avatars", job, file)).content

    def animate_avatar(
        self, job: str, motion: str, bvh: bytes | None = None
    ) -> tuple[bytes, list[str]]:
        """`motion` is walk or wave, or names the `bvh`. → a GLB, and joints that were not mapped"""
        fields, files = ({"motion": motion}, []) if bvh is None else ({}, [(motion, bvh)])
        response = self._request("POST", _path("avatars", job, "animate"), fields, files, "motion")
        return response.content, json.loads(response.headers["Unmapped-Joints"])

    def cancel_avatar(self, job: str) -> Reply:
        return self._call("POST", _path("avatars", job, "cancel"))

    def resume_avatar(self, job: str) -> Reply:
        return self._call("POST", _path("avatars", job, "resume"))

    def delete_avatar(self, job: str) -> Reply:
        return self._call("DELETE", _path("avatars", job))

    def create_identity(self, photos: Files) -> Reply:
        """Sorts the photos. The first avatar that uses the identity fine-tunes it."""
        return self._call("POST", "/identities", {}, photos)

    def identity(self, identity: str) -> Reply:
        return self._call("GET", _path("identities", identity))

    def identity_photo(self, identity: str, number: int) -> bytes:
        return self._request("GET", _path("identities", identity, "photos", str(number))).content

    def sort_identity(self, identity: str, roles: Mapping[str, str]) -> Reply:
        """face, body or skip, by a photo's name or its number from 1."""
        return self._call("PATCH", _path("identities", identity), {"sort": roles})

    def delete_identity(self, identity: str) -> Reply:
        return self._call("DELETE", _path("identities", identity))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(
        self, method: str, path: str, fields: Mapping[str, Any] | None = None, photos: Files = ()
    ) -> Reply:
        reply: Reply = _json_of(self._request(method, path, fields, photos))
        return reply

    def _request(
        self,
        method: str,
        path: str,
        fields: Mapping[str, Any] | None = None,
        files: Files = (),
        file_field: str = "photo",
    ) -> httpx.Response:
        check_photo_bytes(sum(len(data) for _, data in files))
        given = {
            name: json.dumps(dict(value)) if isinstance(value, Mapping) else value
            for name, value in (fields or {}).items()
            if value is not None
        }
        try:
            response = self._http.request(
                method, path, data=given, files=[(file_field, file) for file in files]
            )
        except httpx.TransportError as error:
            raise ServerUnavailable(f"The model server at {self.url} does not answer.") from error
        if response.is_success:
            return response
        try:
            code, message = itemgetter("code", "message")(_json_of(response)["error"])
        except (KeyError, TypeError) as error:
            raise ServerUnavailable(f"{self.url} does not answer as a model server.") from error
        raise InputError(message, code) if response.is_client_error else ServerUnavailable(message)


def _json_of(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError as error:
        raise ServerUnavailable(f"{response.url} does not answer as a model server.") from error


def _path(*parts: str) -> str:
    return "".join(f"/{quote(part, safe='')}" for part in parts)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
