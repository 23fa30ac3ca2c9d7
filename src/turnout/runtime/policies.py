"""The queue policy's layers: the session's, the agent's, the platform's and the default."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from turnout.catalog.mistakes import describe
from turnout.catalog.queue import Mode, QueueConfig
from turnout.conversation.policy import Policy, resolve
from turnout.errors import RequestError
from turnout.runtime.wiring import Parts


class Policies:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._store = parts, parts.journal.store
        self._stored: dict[str, Any] | None = None

    async def platform(self) -> dict[str, Any]:
        """What an operator has set, over the file's `queue`."""
        return self._parts.catalog.config.queue.stated() | await self.overrides()

    async def overrides(self) -> dict[str, Any]:
        if self._stored is None or self._store.database.shared:
            self._stored = await self._store.setting("queue") or {}
        return self._stored

    async def set_platform(self, queue: Mapping[str, Any]) -> None:
        """Replaces what was set before, so an empty mapping returns to the file's policy."""
        try:
            stated = QueueConfig.model_validate(queue).stated()
        except ValidationError as error:
            raise RequestError("; ".join(describe(error, QueueConfig))) from None
        await self._store.set_setting("queue", stated)
        self._stored = stated

    async def in_force(self, agent: str, pinned: Mode | None = None) -> tuple[Policy, dict[str, str]]:
        """The policy, and for each key the layer that it comes from."""
        catalog = self._parts.catalog
        agents_own = catalog.agents[agent].queue.stated() if agent in catalog.agents else {}
        layers = {"session": {"mode": pinned} if pinned else {}, "agent": agents_own}
        return resolve(layers | {"platform": await self.overrides(), "file": catalog.config.queue.stated()})
