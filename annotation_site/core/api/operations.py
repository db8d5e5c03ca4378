"""Turns a plain function into a documented view that checks its input and serialises its result."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.forms import Form
from django.http import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation_site.core.api.errors import Error
from annotation_site.core.api.inputs import Input, input_of
from annotation_site.core.api.paging import CursorPages
from annotation_site.core.api.policies import ANYONE, MANAGERS
from models.common.errors import InputError

Handler = Callable[..., Any]
Output = type[serializers.BaseSerializer]


def operation(
    *,
    body: type[Input | Form] | None = None,
    query: type[Input | Form] | None = None,
    response: Output | None = None,
    paginated: Output | None = None,
    file: str | None = None,
    status: int = 200,
    who: str = MANAGERS,
    tag: str = "",
    name: str = "",
) -> Callable[[Handler], Handler]:
    """Declare an operation of the API.

    The function receives the request, the parameters of its path, and the checked fields of `body`
    and `query`, each a form or an `Input`. It returns an object for `response` to serialise, the
    rows for `paginated`, a response whose media type is `file`, or nothing.

    In the OpenAPI description, its docstring is the summary, and `tag` and `name` default to its
    app and its own name.
    """
    body_input, query_input = (input_of(one) if one else None for one in (body, query))

    def decorate(function: Handler) -> Handler:
        @wraps(function)
        def handler(_: APIView, request: Request, **parts: Any) -> HttpResponseBase:
            context = {"user": request.user, **parts}
            if query_input:
                with_paging = context | {"besides": ("cursor", "limit")}
                parts |= _validated(query_input(data=request.query_params, context=with_paging))
            if body_input:
                data, is_patch = _request_data(request), request.method == "PATCH"
                parts |= _validated(body_input(data=data, context=context, partial=is_patch))
            result = function(request, **parts)
            if isinstance(result, HttpResponseBase):
                return result
            if paginated:
                rows, next_link = CursorPages().page_of(result, request)
                return Response({"next": next_link, "results": paginated(rows, many=True).data})
            return Response(response(result).data, status) if response else Response(status=204)

        success: dict[Any, Any] = {204: None}
        if file:
            success = {(200, file): OpenApiTypes.BINARY}
        elif response or paginated:
            success = {status: paginated(many=True) if paginated else response}
        summary, _, details = (function.__doc__ or "").partition("\n")
        handler.who = who  # type: ignore[attr-defined]
        return extend_schema(
            operation_id=name or function.__name__,
            summary=summary.rstrip("."),
            description=f"For {who}. {' '.join(details.split())}".strip(),
            tags=[tag or function.__module__.split(".")[1]],
            request=body_input,
            parameters=[query_input] if query_input else None,
            responses=success | {"default": Error},
            auth=[] if who == ANYONE else None,
        )(handler)

    return decorate


def route(address: str, name: str, **handlers: Handler) -> URLPattern:
    """Make the URL pattern of a resource. `handlers` are its operations, by HTTP method."""
    view = type("Resource", (APIView,), {**handlers, "pagination_class": CursorPages})
    return path(address, view.as_view(), name=name)  # type: ignore[attr-defined]


def _request_data(request: Request) -> Any:
    is_form = request.content_type.startswith("multipart/")
    if (
        not is_form
        and int(request.META.get("CONTENT_LENGTH") or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    ):
        raise InputError("A request takes 20 MB of fields. Upload files as a form.", "too_large")
    try:
        return request.data
    except RecursionError:
        raise ParseError("The JSON is too deeply nested.") from None


def _validated(given: Input) -> Any:
    given.is_valid(raise_exception=True)
    return given.validated_data
