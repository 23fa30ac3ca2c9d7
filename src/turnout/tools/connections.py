"""The HTTP client that tools and MCP servers are reached with."""

import logging
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx2

from turnout.tools.calls import may_pass as may_pass
from turnout.tools.calls import too_large

# A write on a connection that the server is just closing ends as unknown, so idle ones are dropped before
# servers drop them (Gunicorn after 2 s, Uvicorn and Node after 5 s).
# How many are open at once is bounded before the pool, by each service's `limits`.
_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=64, keepalive_expiry=1.5)

_unlogged = ContextVar("unlogged", default=False)


def new_client() -> httpx2.AsyncClient:
    """It keeps no cookies, since all senders share it, and leaves timing to each tool's own timeout."""
    for name in ("httpx2", "mcp.client.streamable_http"):
        logging.getLogger(name).addFilter(_may_be_logged)
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
    return httpx2.AsyncClient(cookies=no_cookies, timeout=None, limits=_LIMITS, verify=trusted_certificates())


def trusted_certificates() -> ssl.SSLContext:
    """Reading them takes tens of milliseconds, so all services' clients share them."""
    return _certificates(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _certificates(*_places: str | None) -> ssl.SSLContext:
    return httpx2.create_ssl_context()


@contextmanager
def unlogged() -> Iterator[None]:
    """The libraries log URLs and messages, which may hold secrets. The application's own are logged as before."""
    token = _unlogged.set(True)
    try:
        yield
    finally:
        _unlogged.reset(token)


def _may_be_logged(_: logging.LogRecord) -> bool:
    return not _unlogged.get()


async def read_body(response: httpx2.Response, limit: int) -> bytes:
    """Counts the bytes after decompression, which httpx2 does in bounded pieces."""
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > limit:
            raise too_large(limit)
    return bytes(body)
