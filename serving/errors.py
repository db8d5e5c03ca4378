"""The one shape of every error: {"error": {"code", "message"}}."""

from starlette.responses import JSONResponse

from models.common.errors import http_status
from models.common.private_paths import without_paths

_HEADERS_OF_STATUS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


def error_response(code: str, message: str) -> JSONResponse:
    status = http_status(code)
    body = {"error": {"code": code, "message": without_paths(message)}}
    return JSONResponse(body, status, _HEADERS_OF_STATUS.get(status))
