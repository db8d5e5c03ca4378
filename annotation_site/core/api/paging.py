"""Cursor paging, in rising order of id."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rest_framework.exceptions import NotFound
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request


@dataclass(frozen=True)
class LazyList:
    """A list that comes from no query. `rows_for` builds only the page that is asked for."""

    keys: Sequence[int]
    """The rows' ids, in rising order."""
    rows_for: Callable[[Sequence[int]], Sequence[Any]]

    @classmethod
    def of(cls, rows: Mapping[int, Any]) -> "LazyList":
        return cls(sorted(rows), lambda keys: [rows[key] for key in keys])


class CursorPages(CursorPagination):
    ordering = "id"
    page_size, max_page_size, page_size_query_param = 100, 1000, "limit"

    def page_of(self, things: Any, request: Request) -> tuple[Sequence[Any], str | None]:
        """Return the rows of the page that is asked for, and the address of the next page."""
        if not isinstance(things, LazyList):
            return self.paginate_queryset(things, request) or [], self.get_next_link()
        self.base_url, cursor = request.build_absolute_uri(), self.decode_cursor(request)
        start = bisect_right(things.keys, int(cursor.position)) if cursor and cursor.position else 0
        end = start + (self.get_page_size(request) or self.page_size)
        keys = things.keys[start:end]
        next_link = Cursor(0, False, str(keys[-1])) if end < len(things.keys) else None  # type: ignore[arg-type]
        return things.rows_for(keys), next_link and self.encode_cursor(next_link)

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and not (str(cursor.position).isdecimal() and len(str(cursor.position)) < 19):
            raise NotFound(self.invalid_cursor_message)
        return cursor

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        next_link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"next": next_link, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}
