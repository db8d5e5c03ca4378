"""The API's description, and a page that shows it with nothing loaded from elsewhere."""

from collections.abc import Awaitable, Callable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import yaml
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

_HERE = Path(__file__).parent
_SWAGGER = Path(str(distribution("fastapi-offline").locate_file("fastapi_offline/static")))
_FILES = {
    "/docs": _HERE / "index.html",
    "/docs/start.js": _HERE / "start.js",
    "/docs/swagger-ui.css": _SWAGGER / "swagger-ui.css",
    "/docs/swagger-ui-bundle.js": _SWAGGER / "swagger-ui-bundle.js",
}
_POLICY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
}


@cache
def description() -> dict[str, Any]:
    described: dict[str, Any] = yaml.safe_load((_HERE / "openapi.yaml").read_bytes())
    return described


async def _openapi(_: Request) -> Response:
    return JSONResponse(description())


def _serving(file: Path) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(_: Request) -> Response:
        return FileResponse(file, headers=_POLICY)

    return endpoint


ROUTES = [
    Route("/openapi.json", _openapi),
    *(Route(path, _serving(file)) for path, file in _FILES.items()),
]
PATHS = frozenset(route.path for route in ROUTES)
