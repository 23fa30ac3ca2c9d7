"""HTTP tools, on one pooled client."""

import json
from contextlib import aclosing, suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx2

from turnout.catalog.catalog import Catalog
from turnout.catalog.http import HttpConfig, is_json, media_type
from turnout.clock import Clock
from turnout.errors import Code, ToolError
from turnout.tools.auth import auth_headers
from turnout.tools.calls import Dispatch, TransientError, too_large
from turnout.tools.connections import may_have_acted, may_pass, new_client, unlogged
from turnout.tools.requests import build_request

MAX_REDIRECTS = 5
MAX_ERROR_BYTES = 64 * 1024
ERROR_TEXT_SECONDS = 2
_ERROR_KEYS = ("message", "detail", "error_description", "error", "errors", "msg", "title", "reason")


class HttpTools:
    def __init__(self, catalog: Catalog, clock: Clock) -> None:
        self._services = catalog.services
        self._limit = catalog.config.limits.tool_response_bytes
        self._clock = clock
        self.client = new_client()

    async def send(self, call: Dispatch) -> Any:
        http, base_url = call.target.config.http, call.target.base_url
        assert http and base_url, "checked when the toolbox opens"
        headers = {name: self.client.headers[name] for name in ("User-Agent", "Accept-Encoding")}
        headers |= auth_headers(call.own_auth or self._services[call.tool.service].auth)
        if call.tool.effect == "write" and call.caller.idempotency_key:
            headers["Idempotency-Key"] = _header_safe(call.caller.idempotency_key)
        request = build_request(base_url, http, call.arguments, headers)
        try:
            async with aclosing(await self._follow(request, call)) as response:
                if not response.is_success:
                    call.sent = may_have_acted(response.status_code)
                    raise await self._failure(response)
                call.accepted = True
                body = await _read(response, self._limit)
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
                response = await self.client.send(request, stream=True)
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
                detail = _error_text(response, await _read(response, MAX_ERROR_BYTES))
        summary = f"The service answered {status} {httpx2.codes.get_reason_phrase(status)}".strip()
        message = f"{summary}: {detail}" if detail else f"{summary}."
        # A 401 or a 5xx tells of the application's own trouble, and may show its internals.
        reason = detail if detail and 400 <= status < 500 and status != 401 else None
        if not may_pass(status):
            return ToolError(message, lost=may_have_acted(status), reason=reason)
        pause = _retry_after(response.headers.get("Retry-After", ""), self._clock.now())
        return TransientError(message, Code.TOOL_FAILED, lost=may_have_acted(status), reason=reason, wait=pause)


def _header_safe(key: str) -> str:
    return key.encode("unicode_escape").decode().replace(" ", r"\x20")


async def _read(response: httpx2.Response, limit: int) -> bytes:
    """Counts the bytes after decompression, which httpx2 does in bounded pieces."""
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > limit:
            raise too_large(limit)
    return bytes(body)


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
