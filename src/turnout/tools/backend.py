"""What is kept for one service: its connections, its token, its limits and its breaker."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import urljoin

from turnout.catalog.base import is_http_url
from turnout.catalog.loading import Loaded
from turnout.catalog.services import BreakerConfig, ServiceConfig
from turnout.clock import Clock
from turnout.errors import ConfigError, needs_extra
from turnout.tools.calls import Dispatch
from turnout.tools.limits import Breaker, Throttle
from turnout.tools.retries import Send, send_with_retries

if TYPE_CHECKING:
    from turnout.tools.http import HttpTools
    from turnout.tools.mcp.server import McpServer
    from turnout.tools.oauth import Tokens


class Backend:
    """A reload that leaves a service's settings as they were keeps its backend, so two toolboxes may hold one."""

    def __init__(self, loaded: Loaded, name: str, address: str | None, clock: Clock, expiry_clock: Clock) -> None:
        """`address` is that of the service's HTTP tools, if it has any."""
        service = loaded.config.services.get(name) or ServiceConfig()
        self.settings = settings_of(loaded, name, address)
        self._clock, self._holders = clock, 0
        self._throttle = Throttle(service.limits, clock, over_http=address is not None)
        breaker = service.limits.breaker
        self._breaker = Breaker(name, breaker, expiry_clock) if isinstance(breaker, BreakerConfig) else None
        # Functions that share a service need not share a back end, so they have a breaker only where one is asked for.
        self._watches_functions = "breaker" in service.limits.model_fields_set
        self.tokens = _tokens(loaded, name, service, address, expiry_clock)
        self.http: HttpTools | None = None
        self.mcp: McpServer | None = None
        if address is not None:
            from turnout.tools import http  # Only now: the client takes a while to import.

            self.http = http.HttpTools(service.auth, self.tokens, loaded.config.limits.tool_response_bytes, clock)
        if service.mcp:
            with needs_extra("mcp", "An MCP server"):
                from turnout.tools.mcp import server
            self.mcp = server.McpServer(loaded, name, service.mcp, self.tokens, clock)

    @asynccontextmanager
    async def held(self) -> AsyncIterator[Self]:
        self._holders += 1
        try:
            yield self
        finally:
            self._holders -= 1
            for part in (self.mcp, self.http, self.tokens):
                if part and not self._holders:
                    await part.aclose()

    async def call(self, send: Send, call: Dispatch) -> Any:
        breaker = self._breaker if self._watches_functions or not call.target.function else None
        if breaker:
            breaker.check()  # Before it waits for a place, and again once it has one.
        async with self._throttle.place(call.target.config.timeout):
            with breaker.watching(call) if breaker else nullcontext():
                return await send_with_retries(send, call, self._clock, self._throttle)


def settings_of(loaded: Loaded, name: str, address: str | None) -> object:
    """All that a backend is made from."""
    service, limits = loaded.config.services.get(name) or ServiceConfig(), loaded.config.limits
    own = (address, service.auth, service.limits, service.limits.model_fields_set, service.mcp)
    return (*own, loaded.folder, limits.tool_response_bytes, limits.tools)


def _tokens(loaded: Loaded, name: str, service: ServiceConfig, address: str | None, clock: Clock) -> "Tokens | None":
    address = address or (service.mcp.url if service.mcp else None)
    if not (service.auth and service.auth.oauth2 and address):
        return None
    from turnout.tools.oauth import Tokens

    url = service.auth.oauth2.token_url
    if not is_http_url(url := urljoin(address, url) if url.startswith("/") else url):
        where = f"{loaded.name}: services.{name}.auth.oauth2.token_url"
        raise ConfigError(f"{where}: expected an address that starts with http://, https:// or /")
    return Tokens(name, service.auth.oauth2, url, clock)
