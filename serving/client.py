"""A Python client for the model server. It needs httpx and none of the model libraries."""

import ipaddress
import json
from collections.abc import Mapping
from typing import Any, Self

import httpx

from models.photos import check_photo_bytes
from models.tags.errors import InputError


class ServerUnavailable(Exception):
    """The model server is down, overloaded or failing. The same call may work later."""


class Client:
    """Every call raises InputError for a refused request, or ServerUnavailable."""

    def __init__(self, url: str, token: str = "", timeout: float = 60) -> None:
        self.url = url
        self._http = httpx.Client(
            base_url=url,
            headers={b"Authorization": f"Bearer {token.strip()}".encode()} if token.strip() else {},
            timeout=timeout,
            # A proxy from the environment would be sent the token and the photos.
            trust_env=not _is_loopback(httpx.URL(url).host),
        )

    def ready(self) -> bool:
        try:
            return self._http.get("/readyz", timeout=3).is_success
        except httpx.TransportError:
            return False

    def systems(self) -> list[dict[str, Any]]:
        systems: list[dict[str, Any]] = self._call("GET", "/systems")
        return systems

    def tags(self, photo: bytes, cropped: bool = False) -> dict[str, Any]:
        return self._send_photo("/tags", photo, {"cropped": cropped})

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
            "tags": json.dumps(dict(tags)) if tags else None,
            "colours": json.dumps(dict(colours)) if colours else None,
            "search": search,
            "image": image,
        }
        return self._send_photo("/match", photo, fields)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send_photo(self, path: str, photo: bytes, fields: Mapping[str, Any]) -> dict[str, Any]:
        check_photo_bytes(len(photo))
        given = {name: value for name, value in fields.items() if value is not None}
        entry: dict[str, Any] = self._call(
            "POST", path, files={"photo": ("photo", photo)}, data=given
        )
        return entry

    def _call(self, method: str, path: str, **content: Any) -> Any:
        try:
            response = self._http.request(method, path, **content)
            reply = response.json()
            if response.is_success:
                return reply
            code, message = reply["error"]["code"], reply["error"]["message"]
        except httpx.TransportError as error:
            raise ServerUnavailable(f"The model server at {self.url} does not answer.") from error
        except (ValueError, KeyError, TypeError) as error:
            raise ServerUnavailable(f"{self.url} does not answer as a model server.") from error
        if response.is_client_error:
            raise InputError(message, code)
        raise ServerUnavailable(message)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
