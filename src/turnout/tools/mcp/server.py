"""Lists and calls one MCP server's tools, and connects again when it has gone away."""

import asyncio
from contextlib import suppress
from typing import Any

import httpx2
from mcp import Client, types
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from turnout.catalog.assembly import Found
from turnout.catalog.base import is_http_url
from turnout.catalog.loading import Loaded
from turnout.catalog.openapi.pointers import NotImportableError
from turnout.catalog.services import Auth, McpConfig
from turnout.clock import Clock
from turnout.errors import Code, ConfigError, ToolError
from turnout.tools.auth import auth_headers
from turnout.tools.calls import Dispatch, TransientError, refusal, too_large
from turnout.tools.mcp.connection import START_SECONDS, Connection, Exchange, watched
from turnout.tools.mcp.translation import error_text, found_tool, questions_in, result_value
from turnout.tools.oauth import Tokens
from turnout.tools.results import measure
from turnout.tools.uploads import as_base64, converted

PROBE_SECONDS = 2
IDEMPOTENCY_META = "turnout/idempotency-key"


class McpServer:
    def __init__(self, loaded: Loaded, service: str, config: McpConfig, tokens: Tokens | None, clock: Clock) -> None:
        self._service, self._config, self._tokens, self._clock = service, config, tokens, clock
        self._where = f"{loaded.name}: services.{service}.mcp"
        self._folder, self._limits = loaded.folder, loaded.config.limits
        self._auth = loaded.config.services[service].auth
        self._shared: Connection | None = None
        self._open: set[Connection] = set()
        if config.url is not None and not is_http_url(config.url):
            raise ConfigError(f"{self._where}.url: expected an address that starts with http:// or https://")

    async def aclose(self) -> None:
        for connection in self._open:
            connection.close()
        if self._open:
            await asyncio.wait([connection.task for connection in self._open])

    async def discover(self) -> tuple[list[Found], list[str]]:
        """Its tools, and a warning for each one that cannot be used."""
        try:
            await self._have_token()
            async with self._current().client() as client, self._clock.timeout(START_SECONDS):
                with watched():
                    listed = await self._list(client)
        except (ToolError, MCPError, TimeoutError, ValueError) as error:
            reason = getattr(error, "message", "It gave no valid list in time.")
            raise ConfigError(f"{self._where}: its tools cannot be listed. {reason}") from None
        found, warnings = [], []
        for tool in listed.values():
            try:
                found.append(found_tool(self._service, tool))
            except (NotImportableError, RecursionError) as error:
                warnings.append(f"services.{self._service}.mcp: {tool.name} is not imported: {error}")
        return found, warnings

    async def _list(self, client: Client) -> dict[str, types.Tool]:
        tools: dict[str, types.Tool] = {}
        cursor: str | None = None
        seen: set[str | None] = set()
        while cursor not in seen:
            seen.add(cursor)
            page = await client.list_tools(cursor=cursor)
            tools |= {tool.name: tool for tool in page.tools}
            if len(tools) > self._limits.tools:
                raise ConfigError(f"{self._where}: more than {self._limits.tools:,} tools (limits.tools)")
            cursor = page.next_cursor
        return tools

    async def send(self, call: Dispatch) -> Any:
        try:
            result = await self._send(call)
        except _SessionEndedError:
            # The server turned the request away unread, and the protocol says to start a new session.
            call.sent = False
            result = await self._send(call)
        call.answered = True
        if result.is_error:
            reason = error_text(result) or None
            raise ToolError(f"The tool failed: {reason or 'it gave no reason.'}", reason=reason)
        call.accepted = True
        value = result_value(result)
        measure(call, value, self._limits.tool_response_bytes)
        return value

    async def _send(self, call: Dispatch) -> types.CallToolResult:
        if call.own_auth is None:
            await self._have_token()
            if self._shared and self._shared.suspect and self._shared.usable:
                await self._probe(self._shared, min(PROBE_SECONDS, call.target.config.timeout / 4))
            return await self._call(self._current(), call)
        # A server ties a session to whoever opened it, so a sender's own credential never joins the shared one.
        private = self._connect(call.own_auth)
        try:
            return await self._call(private, call)
        finally:
            private.retire()

    async def _call(self, connection: Connection, call: Dispatch) -> types.CallToolResult:
        assert call.target.mcp_name
        key = call.caller.idempotency_key
        meta: Any = {IDEMPOTENCY_META: key} if call.tool.effect == "write" else None
        async with connection.client() as client:
            await call.last_check()
            with watched() as exchange:
                call.sent = True
                try:
                    return await _call_tool(client, call.target.mcp_name, converted(call.arguments, as_base64), meta)
                except ToolError:
                    call.answered = True
                    raise
                except asyncio.CancelledError:
                    connection.suspect = True
                    raise
                except MCPError as error:
                    call.answered = not isinstance(error, ConnectionClosedError)
                    if not call.answered or exchange.status in (400, 404):
                        connection.retire()
                    raise self._failure(error, exchange) from None
                except Exception as error:  # The SDK has several kinds for an answer that breaks the protocol.
                    message = f"The MCP server's answer cannot be used ({type(error).__name__})."
                    raise ToolError(message, Code.TOOL_BAD_RESPONSE, lost=True) from None

    def _failure(self, error: MCPError, exchange: Exchange) -> ToolError:
        status = exchange.status or 0
        if exchange.too_large:
            failure = too_large(self._limits.tool_response_bytes)
            failure.lost = True  # Unread, it could be a success or an error.
            return failure
        if isinstance(error, SessionNotFoundError):
            return _SessionEndedError("The MCP server ended the session.", Code.TOOL_UNREACHABLE)
        if isinstance(error, ConnectionClosedError):
            if not status and isinstance(error.__cause__, httpx2.ConnectError):
                return TransientError("The MCP server cannot be reached.", Code.TOOL_UNREACHABLE)
            return TransientError("The connection to the MCP server broke.", Code.TOOL_UNREACHABLE, lost=True)
        if status >= 300:
            return refusal(f"The MCP server answered {status}: {error.message}", status)
        if error.code == types.INVALID_REQUEST and not exchange.unreadable:
            # As when a tool tries to put a question to this client, which offers it no way to.
            return ToolError(f"The MCP server did not carry the call out: {error.message}", reason=None)
        # The SDK reports an answer that it could not read under these codes.
        if error.code in (types.PARSE_ERROR, types.INVALID_REQUEST, types.CONNECTION_CLOSED):
            return ToolError(f"The MCP server's answer is unusable: {error.message}", Code.TOOL_BAD_RESPONSE, lost=True)
        return ToolError(f"The tool failed: {error.message}", reason=error.message)

    async def _have_token(self) -> None:
        """Fetched here first, since within the SDK's request the reason for a failure would be lost."""
        if self._tokens:
            await self._tokens.get()

    async def _probe(self, connection: Connection, seconds: float) -> None:
        """A server that was only slow keeps its process and its state. One that is stuck is replaced."""
        with suppress(ToolError, MCPError, TimeoutError, ValueError), watched():
            async with self._clock.timeout(seconds), connection.client() as client:
                await client.list_tools()
                connection.suspect = False
                return
        connection.retire()

    def _current(self) -> Connection:
        if self._shared and not self._shared.usable:
            self._shared.retire()
            self._shared = None
        self._shared = self._shared or self._connect(self._auth)
        return self._shared

    def _connect(self, auth: Auth | None) -> Connection:
        tokens = self._tokens if auth and auth.oauth2 else None
        connection = Connection(
            self._config, self._folder, tokens or auth_headers(auth), self._limits.tool_response_bytes
        )
        self._open.add(connection)
        connection.task.add_done_callback(lambda _: self._open.discard(connection))
        return connection


async def _call_tool(client: Client, name: str, arguments: dict[str, Any], meta: Any) -> types.CallToolResult:
    """The first round is sent by hand, since the client would drop a question that it has nobody to put to."""
    try:
        first = await client.session.call_tool(name, arguments, meta=meta, allow_input_required=True)
    except MCPError as error:
        if error.code != types.HEADER_MISMATCH:
            raise
        return await client.call_tool(name, arguments, meta=meta)  # It lists the tool afresh, and tries again.
    if isinstance(first, types.CallToolResult):
        return first
    if first.input_requests:
        asked = questions_in(first)
        raise ToolError(f"The tool stopped to ask for more input. {asked}".strip(), reason=asked or None)
    return await client.call_tool(name, arguments, meta=meta, request_state=first.request_state)


class _SessionEndedError(TransientError):
    pass
