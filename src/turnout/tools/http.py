"""One service's HTTP tools, on connections of its own."""

import json
from contextlib import aclosing, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property
from typing import Any

import httpx2

from turnout.catalog.http import HttpConfig, is_json, media_type
from turnout.catalog.services import Auth
from turnout.clock import Clock
from turnout.errors import Code, ToolError
from turnout.tools.auth import auth_headers
from turnout.tools.calls import Dispatch, TransientError, may_have_acted, refusal
from turnout.tools.connections import new_client, read_body, trusted_certificates, unlogged
from turnout.tools.oauth import Tokens
from turnout.tools.requests import build_request

MAX_REDIRECTS = 5
MAX_ERROR_BYTES = 64 * 1024
ERROR_TEXT_SECONDS = 2
_ERROR_KEYS = ("message", "detail", "error_description", "error", "errors", "msg", "title", "reason")


class HttpTools:
    def __init__(self, auth: Auth | None, tokens: Tokens | None, limit: int, clock: Clock) -> None:
        self._auth, self._tokens, self._limit, self._clock = auth, tokens, limit, clock
        trusted_certificates()  # Now, so that no call holds the event loop for it.

    @cached_property
    def _client(self) -> httpx2.AsyncClient:
        return new_client()

    async def aclose(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    async def send(self, call: Dispatch) -> Any:
        if self._tokens is None or call.own_auth:
            return await self._send(call, auth_headers(call.own_auth or self._auth))
        call.tokens.append(token := await self._tokens.get())
        try:
            return await self._send(call, {"Authorization": f"Bearer {token}"})
        except _UnauthorizedError:
            # The server did nothing, so even a write can be sent again.
            call.tokens.append(token := await self._tokens.get(refused=token))
        return await self._send(call, {"Authorization": f"Bearer {token}"})

    async def _send(self, call: Dispatch, authorization: dict[str, str]) -> Any:
        http, base_url = call.target.config.http, call.target.base_url
        assert http and base_url, "checked when the toolbox opens"
        headers = {name: self._client.headers[name] for name in ("User-Agent", "Accept-Encoding")} | authorization
        if call.tool.effect == "write" and call.caller.idempotency_key:
            headers["Idempotency-Key"] = _header_safe(call.caller.idempotency_key)
        request = build_request(base_url, http, call.arguments, headers)
        await call.last_check()
        try:
            async with aclosing(await self._follow(request, call)) as response:
                call.answered = True
                if not response.is_success:
                    call.sent = may_have_acted(response.status_code)
                    raise await self._failure(response)
                call.accepted, call.deferred = True, response.status_code == 202
                call.links_to_more = "next" in response.links
                body = await read_body(response, self._limit)
        except httpx2.DecodingError:
            raise ToolError("The service's answer cannot be decompressed.", Code.TOOL_BAD_RESPONSE) from None
        except (httpx2.RequestError, httpx2.InvalidURL, OSError):
            message = "The connection to the service broke." if call.sent else "The service cannot be reached."
            raise TransientError(message, Code.TOOL_UNREACHABLE, lost=call.sent) from None
        call.response_bytes = len(body)
        return _value(response, body, http, call)

    async def _follow(self, request: httpx2.Request, call: Dispatch) -> httpx2.Response:
        """The last response, unread. Only a read follows redirects, and only within its origin."""

        async def note_progress(event: str, info: dict[str, Any]) -> None:
            # A proxy's CONNECT is not yet the request.
            if event.endswith("send_request_headers.started") and info["request"].method != b"CONNECT":
                call.sent = True

        for _ in range(MAX_REDIRECTS + 1):
            request.extensions["trace"] = note_progress
            with unlogged():
                response = await self._client.send(request, stream=True)
            if response.next_request is None:
                return response
            await response.aclose()
            if call.tool.effect == "write":
                # 302 and 303 are also how a server says "done, now look there".
                message = f"The service redirected the request ({response.status_code}), and it was not sent again."
                raise ToolError(message, lost=response.status_code in (302, 303), reason=None)
            if response.next_request.url.origin != request.url.origin:
                raise ToolError(
                    "The service redirected the request to another origin, which is not followed.", reason=None
                )
            request = response.next_request
        raise ToolError("The service redirected the request too many times.", reason=None)

    async def _failure(self, response: httpx2.Response) -> ToolError:
        status, detail = response.status_code, ""
        # The status has settled the outcome; a body that cannot be read only costs the explanation.
        with suppress(ToolError, httpx2.RequestError, OSError):
            async with self._clock.timeout(ERROR_TEXT_SECONDS):
                detail = _error_text(response, await read_body(response, MAX_ERROR_BYTES))
        summary = f"The service answered {status} {httpx2.codes.get_reason_phrase(status)}".strip()
        message = f"{summary}: {detail}" if detail else f"{summary}."
        # A 401 or a 5xx tells of the application's own trouble, and may show its internals.
        if status == 401:
            return _UnauthorizedError(message, reason=None)
        wait = _retry_after(response.headers.get("Retry-After", ""), self._clock.now())
        return refusal(message, status, reason=detail if detail and 400 <= status < 500 else None, wait=wait)


class _UnauthorizedError(ToolError):
    pass


def _header_safe(key: str) -> str:
    return key.encode("unicode_escape").decode().replace(" ", r"\x20")


def _value(response: httpx2.Response, body: bytes, http: HttpConfig, call: Dispatch) -> Any:
    if not body.strip():
        return None
    kind = media_type(response.headers.get("Content-Type", ""))
    if is_json(http.accept) or is_json(kind):
        with suppress(ValueError, RecursionError):
            return json.loads(_text(response, body) if response.charset_encoding else body)
        if not (kind == "text/plain" and call.tool.effect == "write"):
            raise ToolError(f"The service's answer is not JSON ({kind or 'no content type'}).", Code.TOOL_BAD_RESPONSE)
    if kind.startswith("text/") or kind.endswith(("xml", "json", "yaml")):
        return _text(response, body)
    return {"content_type": kind, "bytes": len(body)}


def _text(response: httpx2.Response, body: bytes) -> str:
    return body.decode(response.encoding or "utf-8", errors="replace").removeprefix("\ufeff")


def _error_text(response: httpx2.Response, body: bytes) -> str:
    """The API's own words. An HTML error page has none that a person could use."""
    try:
        return _explanation(json.loads(body))
    except (ValueError, RecursionError):
        is_plain = media_type(response.headers.get("Content-Type", "")) == "text/plain"
        return _text(response, body) if is_plain else ""


def _explanation(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(filter(None, map(_explanation, value)))
    if isinstance(value, dict):
        return next(filter(None, (_explanation(value.get(key)) for key in _ERROR_KEYS)), "")
    return value if isinstance(value, str) else ""


def _retry_after(header: str, now: float) -> float | None:
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(header)
        return max(0.0, mktime_tz(date) - now if date else float(header))
    return None
