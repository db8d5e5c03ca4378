"""The one shape of every error: {"error": {"code", "message"}}."""

from starlette.responses import JSONResponse

from models.common.private_paths import without_paths

_STATUS_OF_CODE = {
    "unauthorised": 401,
    "not_found": 404,
    "unknown_system": 404,
    "wrong_method": 405,
    "busy": 409,
    "no_gpu": 409,
    "not_ready": 409,
    "too_large": 413,
    "not_a_picture": 415,
    "truncated": 422,
    "no_face": 422,
    "too_few_photos": 422,
    "server_error": 500,
    "unavailable": 503,
}
_HEADERS_OF_STATUS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


def error_response(code: str, message: str) -> JSONResponse:
    status = _STATUS_OF_CODE.get(code, 400)
    body = {"error": {"code": code, "message": without_paths(message)}}
    return JSONResponse(body, status, _HEADERS_OF_STATUS.get(status))
