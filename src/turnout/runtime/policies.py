"""The queue policy's layers: the session's, the agent's, the platform's and the default."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from turnout.catalog import Catalog
from turnout.catalog.mistakes import describe
from turnout.catalog.queue import Mode, QueueConfig
from turnout.conversation.policy import Policy, resolve
from turnout.errors import RequestError
from turnout.storage.store import Store


class Policies:
    def __init__(self, catalog: Catalog, store: Store) -> None:
        self._store = store
        self._file = catalog.config.queue.stated()
        self._agents = {name: agent.queue.stated() for name, agent in catalog.agents.items()}
        self._stored: dict[str, Any] | None = None

    async def platform(self) -> dict[str, Any]:
        """What an operator has set, over the file's `queue`."""
        return self._file | await self.overrides()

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
        session = {"mode": pinned} if pinned else {}
        return resolve(
            {"session": session, "agent": self._agents[agent], "platform": await self.overrides(), "file": self._file}
        )
