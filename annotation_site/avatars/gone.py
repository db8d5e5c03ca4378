"""The model server may have lost, or just deleted, what the site still names."""

from collections.abc import Iterator
from contextlib import contextmanager

from models.common.errors import InputError


@contextmanager
def unless_gone() -> Iterator[None]:
    """Ends the block quietly if the model server does not have what it asks for."""
    try:
        yield
    except InputError as error:
        if error.code != "not_found":
            raise
