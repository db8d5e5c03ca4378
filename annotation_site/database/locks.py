"""Locks by name, which hold across a project's processes and end with a killed one."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

from models.tags.errors import InputError


class Busy(InputError):
    pass


@contextmanager
def held(name: str, if_busy: str | None = None) -> Iterator[None]:
    """Waits its turn or, given a message for that, raises Busy.

    On PostgreSQL the lock lives on the holder's own connection: whoever loses it cannot write.
    """
    if connection.vendor == "sqlite":
        try:
            lock = FileLock(settings.HOME / "locks" / name).acquire(blocking=not if_busy)
        except Timeout:
            raise Busy(str(if_busy), "busy") from None
        with lock:
            yield
        return
    if _call("pg_try_advisory_lock" if if_busy else "pg_advisory_lock", name) is False:
        raise Busy(str(if_busy), "busy")
    try:
        yield
    finally:
        with suppress(Error):  # a lost connection has let go already
            _call("pg_advisory_unlock", name)


def take_turns(name: str) -> None:
    """Until this transaction ends. On SQLite, all transactions take turns anyway."""
    if connection.vendor != "sqlite":
        _call("pg_advisory_xact_lock", name)


def _call(function: str, name: str) -> object:
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        return cursor.fetchone()[0]
