"""The HTTP client that tools and MCP servers are reached with."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx2

# A write on a connection that the server is just closing ends as unknown, so idle ones are dropped before
# servers drop them (Gunicorn after 2 s, Uvicorn and Node after 5 s).
_LIMITS = httpx2.Limits(max_connections=512, max_keepalive_connections=64, keepalive_expiry=1.5)

_unlogged = ContextVar("unlogged", default=False)


def new_client() -> httpx2.AsyncClient:
    """It keeps no cookies, since all senders share it, and leaves timing to each tool's own timeout."""
    for name in ("httpx2", "mcp.client.streamable_http"):
        logging.getLogger(name).addFilter(_may_be_logged)
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
    return httpx2.AsyncClient(cookies=no_cookies, timeout=None, limits=_LIMITS)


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


def may_have_acted(status: int) -> bool:
    """Whether a server that answered with this error may still have carried the request out."""
    return status >= 500 and status != 503


def may_pass(status: int) -> bool:
    return status in (408, 429) or (status >= 500 and status != 501)
