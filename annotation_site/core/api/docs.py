"""The API's OpenAPI description and its reference page. They are public, and hold no data."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.generic import TemplateView


@login_not_required
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_description())


@cache
def _description() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator  # It loads Django's test tools.

    return SchemaGenerator().get_schema(public=True)


docs = login_not_required(TemplateView.as_view(template_name="api/docs.html"))

urlpatterns = [
    path("api/docs/", docs, name="api-docs"),
    path("api/openapi.json", openapi, name="openapi"),
]
