"""`/mcp`: MCP's streamable HTTP transport, behind `mcp_server.key`."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from fastapi import Request
from fastapi.security import HTTPBearer
from starlette.types import Receive, Scope, Send

from turnout.errors import Code, RequestError, needs_extra
from turnout.records import Sender
from turnout.runtime.runtime import Runtime
from turnout.server.access import is_key

if TYPE_CHECKING:
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager


class McpEndpoint:
    """It starts at its first request and stops with the runtime, since an app that is mounted gets no lifespan."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._manager: StreamableHTTPSessionManager | None = None
        self._started = asyncio.Event()
        if runtime.parts.catalog.config.mcp_server:
            self._manager = self._new_manager()
        self._running: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        settings = self._runtime.parts.catalog.config.mcp_server
        if settings is None:
            raise RequestError("Not Found", Code.NOT_FOUND)
        bearer = await HTTPBearer(auto_error=False)(Request(scope))
        if not is_key(bearer.credentials if bearer else None, settings.key.get_secret_value()):
            raise RequestError("send mcp_server.key as a bearer token", Code.UNAUTHORIZED)
        manager = self._manager = self._manager or self._new_manager()
        if self._running is None:
            self._running = asyncio.create_task(self._run(manager))
            self._runtime.parts.on_close.push_async_callback(self._stop, self._running)
        await self._started.wait()
        await manager.handle_request(scope, receive, send)

    def _new_manager(self) -> "StreamableHTTPSessionManager":
        with needs_extra("mcp", "mcp_server"):
            from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

            from turnout.server.mcp.protocol import mcp_server
        return StreamableHTTPSessionManager(mcp_server(self._runtime, self._sender))

    def _sender(self) -> Sender:
        settings = self._runtime.parts.catalog.config.mcp_server
        if settings is None:
            raise RequestError("mcp_server has been taken out of the configuration", Code.FORBIDDEN)
        return Sender(settings.sender, settings.roles)

    async def _run(self, manager: "StreamableHTTPSessionManager") -> None:
        async with manager.run():
            self._started.set()
            await asyncio.Future()

    async def _stop(self, running: asyncio.Task[None]) -> None:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
