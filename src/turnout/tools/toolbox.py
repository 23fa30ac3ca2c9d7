"""Gathers the tools of a configuration, and calls them."""

import asyncio
import logging
import traceback
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from turnout.catalog.assembly import assemble
from turnout.catalog.catalog import Catalog, Target
from turnout.catalog.loading import Loaded
from turnout.catalog.openapi.importing import import_services
from turnout.catalog.services import Binding, FixedValue
from turnout.clock import Clock
from turnout.errors import Code, ConfigError, ToolError, needs_extra
from turnout.tools.auth import Credentials, ask_for_auth, auth_secrets
from turnout.tools.calls import Caller, Dispatch, StandIn
from turnout.tools.functions import FunctionTool
from turnout.tools.readiness import uncallable
from turnout.tools.redaction import Redactor, configured_secrets
from turnout.tools.results import keep_fields
from turnout.tools.retries import Send, send_with_retries

if TYPE_CHECKING:
    from turnout.tools.mcp.server import McpServer

__all__ = ["Caller", "Toolbox", "open_toolbox"]

logger = logging.getLogger(__name__)

LARGE_RESPONSE_BYTES = 256 * 1024  # Cleaning more than this would hold the event loop for tens of milliseconds.


class Toolbox:
    def __init__(
        self,
        catalog: Catalog,
        senders: Mapping[str, Send],
        functions: Mapping[str, FunctionTool],
        credentials: Credentials | None,
        clock: Clock,
    ) -> None:
        self.catalog = catalog
        self._senders = senders
        self._functions = functions
        self._credentials = credentials
        self._clock = clock
        self._secrets: dict[str, list[str]] = {}

    async def call(self, tool_id: str, arguments: Mapping[str, Any], caller: Caller) -> Any:
        """The tool's result as JSON values. The arguments must have passed the guard."""
        if tool_id not in self._senders:
            raise ToolError(f"There is no tool {tool_id!r} to call.", Code.TOOL_NOT_FOUND)
        tool, target = self.catalog.tools[tool_id], self.catalog.targets[tool_id]
        if tool.effect == "write" and not caller.idempotency_key:
            caller = replace(caller, idempotency_key=uuid4().hex)
        bound = {name: _bound_value(binding, caller) for name, binding in target.bind.items()}
        call = Dispatch(tool, target, {**arguments, **bound}, caller)
        try:
            _require_context(target, bound)
            value = await send_with_retries(self._send, call, self._clock)
            if call.response_bytes > LARGE_RESPONSE_BYTES:
                return await asyncio.to_thread(self._present, call, bound, value)
            return self._present(call, bound, value)
        except ToolError as error:
            redactor = self._redactor(call, bound)
            message = redactor.error(error.message)
            if target.function and error.__cause__:
                trace = "".join(traceback.format_exception(error.__cause__))
                logger.error("The function %s raised:\n%s", tool_id, redactor.private(trace))
            if call.accepted and tool.effect == "write":
                logger.warning("%s succeeded, but its result is left out. %s", tool_id, message)
                return None
            reason = error.reason and redactor.error(error.reason)
            failure = ToolError(message, error.code, lost=call.lost, reason=reason)
        raise failure  # Outside the handler, so that it has no unredacted context.

    def identity(self, tool_id: str, caller: Caller) -> dict[str, Any]:
        """The trusted values that make one sender's call differ from another's. None is a secret."""
        bind = self.catalog.targets[tool_id].bind
        values = {str(source): _bound_value(source, caller) for source in bind.values() if isinstance(source, str)}
        function = self._functions.get(tool_id)
        if (function and function.caller_parameters) or (self._credentials and self._over_network(tool_id)):
            values["sender.id"] = caller.sender_id
        return values

    def _over_network(self, tool_id: str) -> bool:
        """A function and a child process have nowhere to take a sender's credential."""
        target = self.catalog.targets[tool_id]
        mcp = self.catalog.services[self.catalog.tools[tool_id].service].mcp
        return bool(mcp.url) if mcp and target.mcp_name else not target.function

    async def _send(self, call: Dispatch) -> Any:
        if self._credentials and call.own_auth is None and self._over_network(call.tool.id):
            service = call.tool.service
            usual = self.catalog.services[service].auth
            call.own_auth = await ask_for_auth(self._credentials, call.caller, service, usual)
        return await self._senders[call.tool.id](call)

    def _present(self, call: Dispatch, bound: Mapping[str, Any], value: Any) -> Any:
        value = self._redactor(call, bound).result(value)
        fields = call.target.config.fields
        return value if fields is None else keep_fields(value, fields)

    def _redactor(self, call: Dispatch, bound: Mapping[str, Any]) -> Redactor:
        tool, http = call.tool, call.target.config.http
        if tool.id not in self._secrets:
            self._secrets[tool.id] = list(configured_secrets(self.catalog.services[tool.service], call.target))
        if http:
            renamed = {place.name: bound[key] for key, place in http.parameters.items() if place.name and key in bound}
            bound = {**bound, **renamed}
        return Redactor(self._secrets[tool.id] + auth_secrets(call.own_auth), bound)


def _bound_value(binding: Binding, caller: Caller) -> Any:
    if isinstance(binding, FixedValue):
        return deepcopy(binding.value)
    if binding == "sender.roles":
        return sorted(caller.roles)
    return caller.sender_id if binding == "sender.id" else caller.session_id


def _require_context(target: Target, bound: Mapping[str, Any]) -> None:
    """Sent without its `customer`, a request for one person's records could return everyone's."""
    for name, binding in target.bind.items():
        if isinstance(binding, str) and bound[name] in (None, ""):
            raise ToolError(f"This tool needs {binding}, and the call has none.", Code.TOOL_NOT_PERMITTED)


@asynccontextmanager
async def open_toolbox(
    loaded: Loaded,
    *,
    functions: Iterable[Callable[..., Any]] = (),
    credentials: Credentials | None = None,
    for_calls: bool = True,
    clock: Clock | None = None,
) -> AsyncIterator[Toolbox]:
    """Without `for_calls` the toolbox only has a catalog, and its tools need no address."""
    config, clock = loaded.config, clock or Clock()
    given = list(functions)
    stand_in = next((function for function in given if isinstance(function, StandIn)), None)
    limit = config.limits.tool_response_bytes
    wrapped = [FunctionTool(function, limit) for function in given if function is not stand_in]
    found = [function.found for function in wrapped]
    warnings: list[str] = []
    if any(service.openapi for service in config.services.values()):
        imported, warnings = await asyncio.to_thread(import_services, loaded)
        found += imported
    async with AsyncExitStack() as stack:
        servers = _mcp_servers(loaded, clock, stack)
        # Every listing is waited for, so that none is still starting a server when a failure closes them all.
        for listed in await asyncio.gather(*(server.discover() for server in servers.values()), return_exceptions=True):
            if isinstance(listed, BaseException):
                raise listed
            found += listed
        warnings += [warning for server in servers.values() for warning in server.warnings]
        catalog = assemble(loaded, found, warnings)
        by_name = {function.name: function for function in wrapped}
        if stand_in or not for_calls:
            await stack.aclose()
            senders: dict[str, Send] = dict.fromkeys(catalog.tools, stand_in) if stand_in else {}
        elif problems := list(dict.fromkeys(uncallable(catalog))):
            raise ConfigError("\n".join(f"{loaded.name}: {problem}" for problem in problems[:10]))
        else:
            senders = _senders(catalog, by_name, servers, clock, stack)
        yield Toolbox(catalog, senders, by_name, credentials, clock)


def _mcp_servers(loaded: Loaded, clock: Clock, stack: AsyncExitStack) -> dict[str, "McpServer"]:
    servers = {}
    for name, service in loaded.config.services.items():
        if service.mcp:
            with needs_extra("mcp", "An MCP server"):
                from turnout.tools.mcp.server import McpServer
            servers[name] = McpServer(loaded, name, service.mcp, clock)
            stack.push_async_callback(servers[name].aclose)
    return servers


def _senders(
    catalog: Catalog,
    functions: Mapping[str, FunctionTool],
    servers: Mapping[str, "McpServer"],
    clock: Clock,
    stack: AsyncExitStack,
) -> dict[str, Send]:
    senders: dict[str, Send] = {name: function.send for name, function in functions.items()}
    for tool in catalog.tools.values():
        if catalog.targets[tool.id].mcp_name:
            senders[tool.id] = servers[tool.service].send
    if over_http := catalog.tools.keys() - senders.keys():
        from turnout.tools.http import HttpTools  # Only now: the client takes a while to import and to build.

        http = HttpTools(catalog, clock)
        stack.push_async_callback(http.client.aclose)
        senders |= dict.fromkeys(over_http, http.send)
    return senders
