"""The public service's Prometheus metrics."""

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from starlette.requests import Request
from starlette.responses import Response

_REGISTRY = CollectorRegistry()
ProcessCollector(registry=_REGISTRY)
_REQUESTS = Histogram(
    "tagbooth_model_request_seconds",
    "How long this process took to begin each reply.",
    ["route", "status"],
    registry=_REGISTRY,
)
# Any other path counts as one, so that no client can add labels without end.
_ROUTES = frozenset({"match", "tags", "systems", "draft", "avatars", "identities", "predict"})


def observe(path: str, status: int, seconds: float) -> None:
    route = path.lstrip("/").partition("/")[0]
    _REQUESTS.labels(route if route in _ROUTES else "other", status).observe(seconds)


async def metrics(_: Request) -> Response:
    return Response(generate_latest(_REGISTRY), media_type=CONTENT_TYPE_LATEST)
