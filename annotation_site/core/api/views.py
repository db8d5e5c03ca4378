"""The API's description, which holds nothing of the project's, and the metrics."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from rest_framework.views import APIView

from annotation_site.core.api.operations import Call, operation
from annotation_site.operations.monitoring import REGISTRY


@login_not_required
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_description())


@cache
def _description() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator  # which loads Django's test tools

    description: dict[str, Any] = SchemaGenerator().get_schema(public=True)
    return description


@operation(file="text/plain")
def read_metrics(call: Call) -> HttpResponse:
    """Read this process's metrics, for Prometheus."""
    return HttpResponse(generate_latest(REGISTRY), CONTENT_TYPE_LATEST)


class Metrics(APIView):
    get = read_metrics
