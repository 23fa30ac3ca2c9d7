"""Gathers the tools of a configuration, and calls them."""

import asyncio
import inspect
import logging
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeAlias
from uuid import uuid4

from turnout.catalog.assembly import Found, assemble
from turnout.catalog.catalog import Catalog, Target
from turnout.catalog.loading import Loaded
from turnout.catalog.openapi.importing import import_services
from turnout.catalog.pages import says_more
from turnout.catalog.paths import without_indices
from turnout.catalog.sensitive import is_sensitive
from turnout.catalog.services import Binding, FixedValue
from turnout.clock import Clock
from turnout.errors import Code, ConfigError, ToolError
from turnout.tools.auth import Credentials, ask_for_auth, auth_secrets
from turnout.tools.backend import Backend, settings_of
from turnout.tools.calls import Caller, Dispatch, Returned, StandIn
from turnout.tools.functions import FunctionTool
from turnout.tools.readiness import uncallable
from turnout.tools.redaction import Redactor, configured_secrets, hidden_values, without_credentials
from turnout.tools.results import keep_fields
from turnout.tools.uploads import Fetch, with_uploads

__all__ = ["Caller", "Returned", "Toolbox", "open_toolbox"]

DocumentSearch: TypeAlias = Callable[[str, str], Any]
"""Takes a service's name and a query. It may be async."""

logger = logging.getLogger(__name__)

LARGE_RESPONSE_BYTES = 256 * 1024  # Cleaning more than this would hold the event loop for tens of milliseconds.


class Toolbox:
    def __init__(
        self,
        catalog: Catalog,
        backends: Mapping[str, Backend],
        functions: Mapping[str, FunctionTool],
        credentials: Credentials | None,
        stand_in: StandIn | None,
    ) -> None:
        self.catalog = catalog
        self.backends = backends
        self.has_successor = False
        self._functions = functions
        self._credentials = credentials
        self._stand_in = stand_in
        self._search: DocumentSearch | None = None
        self._fetch: Fetch | None = None
        self._secrets: dict[str, tuple[list[str], list[str]]] = {}
        self._in_flight = 0
        self._idle = asyncio.Event()

    def serve_documents(self, search: DocumentSearch) -> None:
        self._search = search

    def serve_attachments(self, fetch: Fetch) -> None:
        self._fetch = fetch

    async def call(self, tool_id: str, arguments: Mapping[str, Any], caller: Caller, *, whole: bool = False) -> Any:
        return (await self.run(tool_id, arguments, caller, whole=whole)).value

    async def run(
        self,
        tool_id: str,
        arguments: Mapping[str, Any],
        caller: Caller,
        *,
        whole: bool = False,
        before_send: Callable[[], Awaitable[None]] | None = None,
    ) -> Returned:
        """The arguments must have passed the guard. A `whole` result is for rules: nobody may be shown it.

        `before_send` is awaited just before each attempt, and stops it by raising ToolError.
        """
        tool = self.catalog.tools.get(tool_id)
        if tool is None or tool.service not in self.backends:
            raise ToolError(f"There is no tool {tool_id!r} to call.", Code.TOOL_NOT_FOUND)
        if tool.kind == "answer":
            return Returned({"answer": deepcopy(tool.reply)})
        if tool.kind == "documents":
            return Returned(await self._search_documents(tool.service, arguments["query"]))
        target = self.catalog.targets[tool_id]
        if tool.effect == "write" and not caller.idempotency_key:
            caller = replace(caller, idempotency_key=uuid4().hex)
        bound = {name: _bound_value(binding, caller) for name, binding in target.bind.items()}
        self._in_flight += 1
        try:
            return await self._run(Dispatch(tool, target, {**arguments, **bound}, caller, before_send), bound, whole)
        finally:
            self._in_flight -= 1
            self._idle.set()

    async def drained(self) -> None:
        while self._in_flight:
            self._idle.clear()
            await self._idle.wait()

    async def _search_documents(self, service: str, query: str) -> Any:
        if self._search is None:
            raise ToolError("The documents have not been read.", Code.TOOL_NOT_FOUND)
        found = self._search(service, query)
        return await found if inspect.isawaitable(found) else found

    async def _run(self, call: Dispatch, bound: Mapping[str, Any], whole: bool) -> Returned:
        tool, target = call.tool, call.target
        try:
            _require_context(target, bound)
            if self._fetch and not self._stand_in:
                session = call.caller.session_id or ""
                call.arguments = await with_uploads(call.arguments, tool.input, session, self._fetch)
            value = await self.backends[tool.service].call(self._send, call)
            present = partial(self._as_fact, call) if whole else partial(self._present, call, bound)
            if call.response_bytes > LARGE_RESPONSE_BYTES:
                return await asyncio.to_thread(present, value)
            return present(value)
        except ToolError as error:
            redactor, masked = self._redactor(call, bound), self.catalog.config.privacy.masks.text
            message = redactor.error(error.message)
            if target.function and error.__cause__:
                trace = "".join(traceback.format_exception(error.__cause__))
                logger.error("The function %s raised:\n%s", tool.id, masked(redactor.private(trace)))
            if call.accepted and tool.effect == "write":
                logger.warning("%s succeeded, but its result is left out. %s", tool.id, masked(message))
                return Returned(None, accepted=call.deferred)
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

    def is_personal(self, tool_id: str) -> bool:
        """Whether the tool's answer depends on who asks, so that other senders must not be shown it."""
        return any(source.startswith("sender.") for source in self.identity(tool_id, Caller()))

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
        if self._stand_in:
            return await self._stand_in(call)
        if call.target.function:
            return await self._functions[call.tool.id].send(call)
        backend = self.backends[call.tool.service]
        client = backend.mcp if call.target.mcp_name else backend.http
        assert client, "checked when the toolbox opens"
        return await client.send(call)

    def _as_fact(self, call: Dispatch, value: Any) -> Returned:
        """A trace shows what a rule read, so even a fact loses the credentials that its request was sent with."""
        sent = [*auth_secrets(self.catalog.services[call.tool.service].auth), *self._passing_secrets(call)]
        return Returned(without_credentials(value, sent))

    def _passing_secrets(self, call: Dispatch) -> list[str]:
        """The credentials that are not in the configuration: a sender's own, and OAuth's tokens."""
        tokens = self.backends[call.tool.service].tokens
        return [*auth_secrets(call.own_auth), *call.tokens, *(tokens.recent if tokens else ())]

    def _present(self, call: Dispatch, bound: Mapping[str, Any], value: Any) -> Returned:
        tool, fields = call.tool, call.target.config.fields
        next_path = tool.pages and tool.pages.next
        more = tool.effect == "read" and (call.links_to_more or bool(says_more(value)))
        if tool.pages and next_path:
            more = tool.pages.following(call.arguments, value) is not None
        value = self._redactor(call, bound).result(value)
        if fields is not None:
            value = keep_fields(value, [*fields, without_indices(next_path)] if next_path else fields)
        return Returned(value, accepted=call.deferred, more=more)

    def _redactor(self, call: Dispatch, bound: Mapping[str, Any]) -> Redactor:
        tool, http = call.tool, call.target.config.http
        if tool.id not in self._secrets:
            service = self.catalog.services[tool.service]
            self._secrets[tool.id] = list(configured_secrets(service, call.target)), list(hidden_values(call.target))
        if http:
            renamed = {place.name: bound[key] for key, place in http.parameters.items() if place.name and key in bound}
            bound = {**bound, **renamed}
        secrets, short = self._secrets[tool.id]
        secrets = [*secrets, *self._passing_secrets(call)]
        return Redactor(secrets, bound, short_values=short, plain_fields=self._plain_fields.get(tool.id, ()))

    @cached_property
    def _plain_fields(self) -> dict[str, set[str]]:
        """For each tool, the fields of its results that become arguments, so are no credentials by any name."""
        plain: dict[str, set[str]] = {}
        for tool in self.catalog.tools.values():
            if tool.pages and tool.pages.next:
                plain.setdefault(tool.id, set()).add(tool.pages.next.rpartition(".")[2])
            for name, need in tool.depends.items():
                if not is_sensitive(name, tool.input["properties"].get(name)):
                    plain.setdefault(need.tool, set()).update([name, need.value.rpartition(".")[2]])
        return plain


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
    expiry_clock: Clock | None = None,
    previous: Toolbox | None = None,
) -> AsyncIterator[Toolbox]:
    """Without `for_calls` the toolbox only has a catalog, and its tools need no address.

    On a reload, `previous` hands on the backends whose settings are unchanged, and lets its calls end before it closes.

    Calls wait on `clock`. Tokens and open breakers expire by `expiry_clock`, so that a test which moves its own clock
    neither times a call out nor leaves a retry waiting for ever.
    """
    given, clock = list(functions), clock or Clock()
    stand_in = next((function for function in given if isinstance(function, StandIn)), None)
    limit = loaded.config.limits.tool_response_bytes
    wrapped = [FunctionTool(function, limit) for function in given if function is not stand_in]
    found = [function.found for function in wrapped]
    warnings: list[str] = []
    if any(service.openapi for service in loaded.config.services.values()):
        imported, warnings = await asyncio.to_thread(import_services, loaded)
        found += imported
    async with AsyncExitStack() as stack:
        backends: dict[str, Backend] = {}

        async def open_backend(name: str, address: str | None) -> None:
            kept = previous.backends.get(name) if previous else None
            if kept is None or kept.settings != settings_of(loaded, name, address):
                kept = Backend(loaded, name, address, clock, expiry_clock or clock)
            backends[name] = await stack.enter_async_context(kept.held())

        will_call = for_calls and not stand_in
        addresses = _addresses(loaded, found) if will_call else {}
        for name, service in loaded.config.services.items():
            if service.mcp:
                await open_backend(name, addresses.get(name))
        catalog = await asyncio.to_thread(assemble, loaded, *await _with_listed(backends.values(), found, warnings))
        if will_call and (problems := list(dict.fromkeys(uncallable(catalog)))):
            raise ConfigError("\n".join(f"{loaded.name}: {problem}" for problem in problems[:10]))
        if not will_call:
            await stack.aclose()
            backends.clear()
        for name in catalog.services.keys() - backends.keys() if for_calls or stand_in else ():
            await open_backend(name, addresses.get(name))
        toolbox = Toolbox(catalog, backends, {function.name: function for function in wrapped}, credentials, stand_in)
        if previous:
            previous.has_successor = True
        yield toolbox
        if toolbox.has_successor:
            await toolbox.drained()


def _addresses(loaded: Loaded, found: Iterable[Found]) -> dict[str, str]:
    """For each service with HTTP tools, where they are: its `base_url`, or else its specification's first server."""
    addresses: dict[str, str] = {}
    for entry in found:
        if entry.service and entry.base_url is not None:
            addresses.setdefault(entry.service, entry.base_url)
    for name, service in loaded.config.services.items():
        if service.base_url:
            addresses[name] = service.base_url
    return addresses


async def _with_listed(
    backends: Iterable[Backend], found: list[Found], warnings: list[str]
) -> tuple[list[Found], list[str]]:
    """With the tools of the MCP servers, and the warnings about them."""
    servers = [backend.mcp for backend in backends if backend.mcp]
    # Every listing is waited for, so that none is still starting a server when a failure closes them all.
    for listed in await asyncio.gather(*(server.discover() for server in servers), return_exceptions=True):
        if isinstance(listed, BaseException):
            raise listed
        found, warnings = found + listed[0], warnings + listed[1]
    return found, warnings
