"""The queue policy's layers: the session's, the agent's, the platform's and the default."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from turnout.catalog.mistakes import describe
from turnout.catalog.queue import Mode, QueueConfig
from turnout.conversation.events import SettingsChanged
from turnout.conversation.policy import Policy, resolve
from turnout.conversation.state import State
from turnout.errors import Code, RequestError
from turnout.runtime.wiring import Parts


class Policies:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._store = parts, parts.journal.store
        self._stored: dict[str, Any] | None = None
        self._resolved_for: object = None
        self._resolved: dict[tuple[str, Mode | None], tuple[Policy, dict[str, str]]] = {}

    async def platform(self) -> dict[str, Any]:
        """What an operator has set, over the file's `queue`."""
        return self._parts.catalog.config.queue.stated() | await self.overrides()

    async def overrides(self) -> dict[str, Any]:
        if self._stored is None or self._store.database.shared:
            self._stored = await self._store.setting("queue") or {}
        return self._stored

    async def set_platform(self, queue: Mapping[str, Any], *, expected: object = None) -> None:
        """Replaces what was set before, so an empty mapping returns to the file's policy.

        With `expected`, it raises CONFLICT unless that is what was set before.
        """
        try:
            stated = QueueConfig.model_validate(queue).stated()
        except ValidationError as error:
            raise RequestError("; ".join(describe(error, QueueConfig))) from None
        if expected is None:
            await self._store.set_setting("queue", stated)
        elif not await self._replace(expected, stated):
            raise RequestError("someone else has changed the queue policy since it was read", Code.CONFLICT)
        self._stored = stated
        for session in await self._store.busy_sessions():
            if await self._parts.journal.update(session, self._shorter_hold):
                await self._parts.host.wake(session)

    async def _replace(self, expected: object, stated: Mapping[str, Any]) -> bool:
        rows = await self._store.database.fetch("SELECT value FROM turnout_meta WHERE name = 'queue'")
        before = rows[0][0] if rows else "{}"
        sql = """INSERT INTO turnout_meta VALUES ('queue', ?)
            ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE turnout_meta.value = ?"""
        return json.loads(before) == expected and await self._store.database.commit(
            [(sql, (json.dumps(stated), before))]
        )

    async def _shorter_hold(self, state: State) -> SettingsChanged | None:
        """A message keeps the policy that it came under, but a quiet time set by mistake must not go on holding it."""
        now = until = self._parts.journal.clock.now()
        for waiting in (waiting for waiting in state.waiting if waiting.starts_at > now):
            policy, _ = await self.in_force(waiting.origin.agent, state.settings.queue_mode)
            if policy.mode != "followup":
                quiet_at = waiting.notes[-1].at + policy.debounce_ms / 1000
                until = max(until, min(quiet_at, waiting.notes[0].at + policy.debounce_max_ms / 1000))
        is_shorter = any(waiting.starts_at > until for waiting in state.waiting)
        return SettingsChanged(at=now, changes={}, held_until=until) if is_shorter else None

    async def in_force(self, agent: str, pinned: Mode | None = None) -> tuple[Policy, dict[str, str]]:
        """The policy, and for each key the layer that it comes from."""
        catalog, overrides = self._parts.catalog, await self.overrides()
        if self._resolved_for != (catalog, overrides):
            self._resolved_for, self._resolved = (catalog, overrides), {}
        if (agent, pinned) not in self._resolved:
            agents_own = catalog.agents[agent].queue.stated() if agent in catalog.agents else {}
            sessions_own: dict[str, Any] = {"mode": pinned} if pinned else {}
            layers = {"session": sessions_own, "agent": agents_own, "platform": overrides}
            self._resolved[agent, pinned] = resolve(layers | {"file": catalog.config.queue.stated()})
        return self._resolved[agent, pinned]
