"""One session with an MCP server, and for stdio the child process behind it."""

import asyncio
import contextvars
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from turnout.catalog.http import JSON, media_type
from turnout.catalog.services import McpConfig
from turnout.errors import Code
from turnout.tools.calls import TransientError
from turnout.tools.connections import new_client, unlogged

START_SECONDS = 60  # Room for `npx` or `uvx` to fetch a server the first time.
# A result travels twice in one message, as text and as structured content, and JSON inside JSON grows.
WIRE_FACTOR = 4


@dataclass
class Exchange:
    """What happened to one request at the HTTP level, which the SDK's errors do not tell."""

    status: int | None = None
    too_large: bool = False
    unreadable: bool = False
    """What came back was no MCP message."""


_exchange: contextvars.ContextVar[Exchange] = contextvars.ContextVar("exchange")


@contextmanager
def watched() -> Iterator[Exchange]:
    """The SDK sends each request in its caller's context, so the response hook finds this exchange there."""
    token = _exchange.set(Exchange())
    try:
        with unlogged():
            yield _exchange.get()
    finally:
        _exchange.reset(token)


class Connection:
    """The SDK's contexts must be left by the task that entered them, so each connection has a task of its own."""

    def __init__(self, config: McpConfig, folder: Path, auth: httpx2.Auth | dict[str, str], limit: int) -> None:
        self._config, self._folder, self._auth, self._limit = config, folder, auth, limit * WIRE_FACTOR
        self._client: Client | None = None
        self._child_output: Any = None
        self._failure = "it closed the connection"
        self._settled = asyncio.Event()
        self._scope = anyio.CancelScope()
        self._users = 0
        self._retired = False
        self.suspect = False
        """A call went unanswered, so the server may be stuck."""
        self.task = asyncio.create_task(self._run(), context=contextvars.Context())

    @property
    def usable(self) -> bool:
        child_left = self._child_output is not None and self._child_output.statistics().open_send_streams == 0
        return not (self._retired or child_left)

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        self._users += 1
        try:
            await self._settled.wait()
            if self._client is None:
                raise TransientError(f"The MCP server cannot be reached: {self._failure}.", Code.TOOL_UNREACHABLE)
            yield self._client
        finally:
            self._users -= 1
            if self._retired:
                self.retire()

    def retire(self) -> None:
        """Takes no more calls, and closes once those in flight have ended."""
        self._retired = True
        if self._users == 0:
            self.close()

    def close(self) -> None:
        self._scope.cancel()

    async def _run(self) -> None:
        # Cancelled through AnyIO, since the SDK shields its shutdown of the child from that kind only.
        with self._scope, watched() as exchange:
            self._scope.deadline = anyio.current_time() + START_SECONDS
            try:
                async with AsyncExitStack() as stack:
                    client = Client(await self._transport(stack), cache=None, validate_tool_results=False)
                    self._client = await stack.enter_async_context(client)
                    self._scope.deadline = float("inf")
                    self._settled.set()
                    await anyio.sleep_forever()
            except Exception as error:
                self._failure = self._explain(error, exchange)
            finally:
                if anyio.current_time() >= self._scope.deadline:
                    self._failure = f"it did not answer within {START_SECONDS} seconds"
                self._client, self._retired = None, True
                self._settled.set()

    async def _transport(self, stack: AsyncExitStack) -> Any:
        if self._config.url is None:
            return self._child()
        http = await stack.enter_async_context(new_client())
        http.headers["Accept-Encoding"] = "identity"
        if isinstance(self._auth, dict):
            http.headers.update(self._auth)
        else:
            http.auth = self._auth
        http.event_hooks = {"response": [self._observe]}
        return streamable_http_client(
            self._config.url, http_client=http, max_sse_event_size=None, keep_open_on_network_error=True
        )

    @asynccontextmanager
    async def _child(self) -> AsyncIterator[Any]:
        program, *arguments = self._config.command or []
        env = {name: value.get_secret_value() for name, value in self._config.env.items()}
        parameters = StdioServerParameters(command=program, args=arguments, env=env, cwd=self._folder)
        async with stdio_client(parameters, errlog=sys.__stderr__ or sys.stderr) as streams:
            self._child_output = streams[0]
            yield streams

    async def _observe(self, response: httpx2.Response) -> None:
        exchange = _exchange.get(Exchange())
        if response.request.method == "POST":
            exchange.status = response.status_code
            kind = media_type(response.headers.get("Content-Type", ""))
            exchange.unreadable = response.status_code == 202 or kind not in (JSON, "text/event-stream")
        response.stream = _Limited(response.stream, self._limit, exchange)

    def _explain(self, error: BaseException, exchange: Exchange) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, OSError) and self._config.command:
            return f"{Path(self._config.command[0]).name} cannot be started ({error.strerror})"
        if exchange.status and exchange.status >= 300:
            return f"it answered {exchange.status} {httpx2.codes.get_reason_phrase(exchange.status)}"
        if isinstance(error.__cause__, httpx2.ConnectError):
            return "nothing accepts a connection at its address"
        return "it closed the connection or does not speak MCP"


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: Any, limit: int, exchange: Exchange) -> None:
        self._stream, self._remaining, self._exchange = stream, limit, exchange

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._remaining -= len(chunk)
            if self._remaining < 0:
                self._exchange.too_large = True
                raise httpx2.ReadError("the response is too large")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
