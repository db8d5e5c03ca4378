"""The page that shows the API's description, with nothing loaded from elsewhere."""

from importlib.metadata import distribution
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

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
PATHS = frozenset({"/openapi.json", *_FILES})


async def read_file(request: Request) -> FileResponse:
    return FileResponse(_FILES[request.scope["path"]], headers=_POLICY)


router = APIRouter(include_in_schema=False)
for path in _FILES:
    router.add_api_route(path, read_file)
