"""The site's client of the model server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from django.conf import settings
from django.utils.crypto import salted_hmac

from models.common.errors import InputError, ServerUnavailable
from serving import client

Kind = Literal["avatar", "identity"]


def site_token() -> str:
    """Derive the token with which the site calls the model server. It is stored nowhere."""
    return salted_hmac("model-server", "site", algorithm="sha256").hexdigest()


class _SiteClient(client.Client):
    """Raises the site's own errors in place of the client's, so that callers catch one kind."""

    def _call(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super()._call(*arguments, **options)
        except client.ClientError as error:
            # A refusal of the site's own token is no fault of whoever uses the site.
            if isinstance(error, client.InputError) and error.code != "unauthorised":
                raise InputError(error.message, error.code) from error
            raise ServerUnavailable(error.message) from error


def model_server(url: str = "") -> client.Client:
    return _SiteClient(url or settings.MODEL_SERVER_URL, site_token())


@contextmanager
def unless_gone() -> Iterator[None]:
    """Ends the block quietly if the model server does not have what it asks for."""
    try:
        yield
    except InputError as error:
        if error.code != "not_found":
            raise


def delete_from_model_server(kind: Kind, key: str) -> None:
    with model_server() as server, unless_gone():
        (server.delete_avatar if kind == "avatar" else server.delete_identity)(key)
