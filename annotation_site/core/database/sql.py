"""Plain SQL that both databases read, for where the ORM would take ten times the query's time."""

from datetime import datetime
from typing import Any

from django.db import connection


def first_row(sql: str, **parameters: Any) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(parameters))
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row


def change(sql: str, **parameters: Any) -> int:
    """→ how many rows it changed"""
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(parameters))
        return int(cursor.rowcount)


def _adapted(parameters: dict[str, Any]) -> dict[str, Any]:
    adapt = connection.ops.adapt_datetimefield_value
    return {
        name: adapt(value) if isinstance(value, datetime) else value
        for name, value in parameters.items()
    }
