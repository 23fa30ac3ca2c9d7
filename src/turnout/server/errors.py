"""One shape for every refusal: `{"error": {"code", "message"}}`."""

import math
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from turnout.errors import Code, ConfigError, RateLimited, RequestError, TurnoutError
from turnout.records import Problem

_STATUS = {
    Code.UNAUTHORIZED: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.CONFLICT: 409,
    Code.MESSAGE_TOO_LONG: 413,
    Code.REQUEST_TOO_LARGE: 413,
    Code.ATTACHMENT_TOO_LARGE: 413,
    Code.INBOX_FULL: 429,
    Code.RATE_LIMITED: 429,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}
_MEANINGS = {
    400: "The body cannot be read.",
    401: "The key is missing or wrong.",
    403: "The route is closed, or the request comes from another site.",
    404: "There is no such thing.",
    409: "It already exists, or was already answered.",
    413: "The message or the request is over its limit.",
    422: "The request is not valid.",
    429: "The session's inbox is full, or the sender is over limits.messages_per_minute.",
    503: "Storage is unavailable, or the server is stopping. Repeat the request, with the same message_id.",
}


class Refusal(BaseModel):
    error: Problem


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`, so that the OpenAPI document lists them."""
    return {status: {"model": Refusal, "description": _MEANINGS[status]} for status in statuses}


ANY_ROUTE = refusals(400, 401, 403, 404, 413, 422, 503)


def refuse(error: TurnoutError, status: int | None = None) -> JSONResponse:
    status = status or _STATUS.get(error.code, 422 if isinstance(error, RequestError | ConfigError) else 503)
    message = error.message.encode(errors="replace").decode()  # It may quote a name that is not valid Unicode.
    waits = {"Retry-After": str(max(math.ceil(error.retry_after), 1))} if isinstance(error, RateLimited) else None
    return JSONResponse({"error": {"code": error.code, "message": message}}, status, waits or _HEADERS.get(status))


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(TurnoutError)
    async def ours(_: Request, error: TurnoutError) -> JSONResponse:
        return refuse(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        if isinstance(error.body, bytes):
            return refuse(RequestError("send the body as JSON, with the header Content-Type: application/json"))
        found = [f"{'.'.join(map(str, mistake['loc']))}: {mistake['msg']}" for mistake in error.errors()[:10]]
        return refuse(RequestError("; ".join(found)))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        code = Code.NOT_FOUND if error.status_code == 404 else Code.REQUEST_INVALID
        response = refuse(RequestError(error.detail, code), error.status_code)
        response.headers.update(error.headers or {})
        return response
