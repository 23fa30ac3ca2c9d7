"""What an MCP client may find and call. Each call is a session of its own, judged as a model's call is."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from turnout.conversation import guard
from turnout.conversation.events import MessageReceived
from turnout.conversation.results import Result
from turnout.errors import Code, RequestError
from turnout.records import Call, Problem, Sender
from turnout.runtime.intake import Incoming, check_name
from turnout.runtime.runtime import Runtime

_PREFIX = "mcp:"
# Fixed, so that a request which is sent again stores nothing and gets the same result.
_CALL, _ANSWER = "call", "answer"


@dataclass(frozen=True)
class Gateway:
    runtime: Runtime
    sender: Sender

    async def find(self, query: str) -> list[dict[str, Any]]:
        """A model's own words name no `opt_in` service, so none is ever found."""
        self.runtime.intake.check_text(query)
        catalog, router = self.runtime.parts.catalog, self.runtime.parts.router
        permitted = catalog.permissions(self.sender.roles)
        found = {candidate.tool.id: candidate.tool for candidate in await router.search(query, permitted=permitted)}
        for tool in list(found.values()):
            lookups = (catalog.tools[need.tool] for need in tool.depends.values() if need.tool in permitted.tools)
            found |= {lookup.id: lookup for lookup in lookups if not catalog.services[lookup.service].opt_in}
        return [
            {"id": tool.id, "description": tool.description, "effect": tool.effect, "input_schema": tool.input}
            | ({"values_from": {name: need.tool for name, need in tool.depends.items()}} if tool.depends else {})
            for tool in found.values()
        ]

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> tuple[str, Result]:
        """The call's session, and how its turn ended."""
        catalog, session = self.runtime.parts.catalog, _PREFIX + secrets.token_hex(16)
        # Before it is stored, since refused arguments may hold a secret.
        call, _ = guard.screen(Call(tool, dict(arguments)), catalog, catalog.permissions(self.sender.roles))
        problem = call.error
        if not problem and catalog.services[catalog.tools[tool].service].opt_in:
            problem = Problem(Code.TOOL_NOT_OFFERED, "its service is opt_in, and only a person can name one")
        if problem:
            return session, Result("error", None, turn_id="", error=problem)
        result = await self._send(session, Incoming(tool, _CALL, self.sender, call=call, as_model=True))
        if catalog.tools[tool].effect == "read" and result.status != "needs_approval":
            await self.runtime.parts.journal.erase(session, scrub=False)  # Polling must not fill the disk.
        return session, result

    async def answer(self, session: str, tool: str, arguments: Mapping[str, Any], *, yes: bool) -> Result:
        """Answers the confirmation of that very call. The client hands `session` back, so it is checked."""
        check_name(session, "the request's state")
        first = await self.runtime.parts.journal.store.event(session, 1) if session.startswith(_PREFIX) else None
        asked = None
        if isinstance(first, MessageReceived) and first.as_model and first.sender.id == self.sender.id:
            same = first.call and _as_json(first.call.tool, first.call.arguments) == _as_json(tool, arguments)
            asked = (await self.runtime.result(session, _CALL)).confirmation if same else None
        if asked is None:
            raise RequestError("no confirmation was asked for this call", Code.NOT_FOUND)
        answer = Incoming("yes" if yes else "no", _ANSWER, self.sender, reply_to=asked.id, as_model=True)
        return await self._send(session, answer)

    async def _send(self, session: str, message: Incoming) -> Result:
        receipt = await self.runtime.intake.accept(session, message)
        return await self.runtime.result(session, receipt.message_id)


def _as_json(tool: str, arguments: Mapping[str, Any]) -> str:
    return json.dumps([tool, arguments], sort_keys=True)
