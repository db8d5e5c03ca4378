"""The site's client of the model server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.conf import settings
from django.utils.crypto import salted_hmac

from models.common.errors import InputError
from serving.client import Client

Kind = Literal["avatar", "identity"]


def site_token() -> str:
    """Derive the token with which the site calls the model server. It is stored nowhere."""
    return salted_hmac("model-server", "site", algorithm="sha256").hexdigest()


def model_server() -> Client:
    return Client(settings.MODEL_SERVER_URL, site_token())


@contextmanager
def unless_gone() -> Iterator[None]:
    """Ends the block quietly if the model server does not have what it asks for."""
    try:
        yield
    except InputError as error:
        if error.code != "not_found":
            raise


def delete_from_model_server(kind: Kind, key: str) -> None:
    with model_server() as client, unless_gone():
        (client.delete_avatar if kind == "avatar" else client.delete_identity)(key)
