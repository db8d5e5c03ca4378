"""Named locks, which hold across a project's processes and are released if one is killed."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import ReadWriteLock, Timeout

from models.common.errors import InputError


class Busy(InputError):
    pass


@contextmanager
def named_lock(name: str, if_busy: str | None = None, *, shared: bool = False) -> Iterator[None]:
    """Hold a lock for the length of a block. Wait for it or, given `if_busy`, raise Busy.

    Any number of `shared` holders may have it at once. On PostgreSQL the lock lives on the holder's
    own connection, so whoever loses the lock cannot write either.
    """
    if connection.vendor == "sqlite":
        (folder := settings.HOME / "locks").mkdir(exist_ok=True)
        with closing(ReadWriteLock(folder / name, is_singleton=False)) as lock:
            acquire = lock.acquire_read if shared else lock.acquire_write
            try:
                acquired = acquire(blocking=not if_busy)
            except Timeout:
                raise Busy(str(if_busy), "busy") from None
            with acquired:
                yield
        return
    mode = "_shared" if shared else ""
    if _call(f"pg_{'try_' if if_busy else ''}advisory_lock{mode}", name) is False:
        raise Busy(str(if_busy), "busy")
    try:
        yield
    finally:
        with suppress(Error):  # a lost connection has let go already
            _call(f"pg_advisory_unlock{mode}", name)


def transaction_lock(name: str) -> None:
    """Hold a lock until this transaction ends. SQLite runs one transaction at a time anyway."""
    if connection.vendor != "sqlite":
        _call("pg_advisory_xact_lock", name)


def _call(function: str, name: str) -> object:
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        return cursor.fetchone()[0]
