"""All that is built from one reading of the configuration, and replacing it while turns run."""

import asyncio
import hashlib
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, cast

from turnout.catalog import DEFAULT_AGENT, Loaded, Source, load_config
from turnout.catalog.channels import CHAT_COMPLETIONS
from turnout.catalog.config import AgentConfig, Config
from turnout.conversation.effects import Effect
from turnout.conversation.state import State
from turnout.conversation.transcript import Transcript
from turnout.effects.decider_input import ROUTING_TURNS
from turnout.effects.worker import Worker
from turnout.errors import ConfigError, StorageError
from turnout.routing.router import Router, check_routing
from turnout.tools.toolbox import Toolbox

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Assistant:
    toolbox: Toolbox
    router: Router
    worker: Worker
    effects_running: int = 0
    unused: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once it has been replaced and its last effect has ended."""

    @cached_property
    def hash(self) -> str:
        """Of the settings and the tools, imported ones included. Keys and tokens do not count."""
        catalog = self.toolbox.catalog
        tools = [(tool.id, tool.description, tool.input, tool.examples) for tool in catalog.tools.values()]
        described = json.dumps([catalog.config.model_dump(warnings=False), tools], default=str, skipkeys=True)
        return hashlib.sha256(described.encode()).hexdigest()[:16]


Opener = Callable[[Loaded, Assistant | None], AbstractAsyncContextManager[Assistant]]


def read_config(source: Source) -> Loaded:
    loaded = load_config(source)
    check_routing(loaded)
    return loaded


def turns_kept(config: Config) -> int:
    """How many of a session's turns the journal must have at hand."""
    return max(
        ROUTING_TURNS, *(agent.history_turns for agent in ({DEFAULT_AGENT: AgentConfig()} | config.agents).values())
    )


class Assistants:
    """The assistant in force. One that was replaced stays open until the effects that began under it have ended."""

    current: Assistant

    def __init__(self, source: Source, first: Loaded, opener: Opener) -> None:
        self._source, self._first, self._opener = source, first, opener
        self._holders: dict[asyncio.Task[Any], Assistant | None] = {}
        """Each task that keeps an assistant open, with None while it is still opening it."""
        self._one_at_a_time = asyncio.Lock()
        self._closing = False

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        try:
            self.current = await self._open(self._first, None)
            yield self
        finally:
            self._closing = True
            for holder, assistant in self._holders.items():
                if assistant:
                    assistant.unused.set()
                else:
                    holder.cancel()
            await asyncio.gather(*self._holders, return_exceptions=True)

    async def perform(self, session: str, state: State, transcript: Transcript, effect: Effect) -> None:
        assistant = self.current
        assistant.effects_running += 1
        try:
            await assistant.worker.perform(session, state, transcript, effect)
        finally:
            assistant.effects_running -= 1
            self._retire_if_unused(assistant)

    async def hash(self) -> str:
        assistant = self.current
        return await asyncio.to_thread(lambda: assistant.hash)

    async def reload(self, source: Source | None = None) -> str:
        # A caller that goes away must not leave a new assistant open and never used.
        return await asyncio.shield(self._reload(source))

    async def _reload(self, source: Source | None) -> str:
        async with self._one_at_a_time:
            source = self._source if source is None else source
            loaded = await asyncio.to_thread(read_config, source)
            if fixed := _needing_a_restart(self._first.config, loaded.config):
                raise ConfigError(f"{loaded.name}: {', '.join(fixed)} cannot change without a restart")
            new = await self._open(loaded, self.current)
            old, self.current, self._source = self.current, new, source
            self._retire_if_unused(old)
            digest = await self.hash()
            log.info("Reloaded %s: %s", loaded.name, digest)
            return digest

    def _retire_if_unused(self, assistant: Assistant) -> None:
        if assistant is not self.current and not assistant.effects_running:
            assistant.unused.set()

    async def _open(self, loaded: Loaded, previous: Assistant | None) -> Assistant:
        if self._closing:
            raise StorageError("the runtime is stopping")
        ready: asyncio.Future[Assistant] = asyncio.get_running_loop().create_future()
        holder = asyncio.create_task(self._hold(self._opener(loaded, previous), ready))
        self._holders[holder] = None
        holder.add_done_callback(self._holders.pop)

        def give_up(_: object) -> None:
            if not ready.done():
                ready.set_exception(StorageError("the runtime is stopping"))

        holder.add_done_callback(give_up)
        return await ready

    async def _hold(self, opening: AbstractAsyncContextManager[Assistant], ready: asyncio.Future[Assistant]) -> None:
        """In a task of its own, since a client's task group must be left by the task that entered it."""
        try:
            async with opening as assistant:
                self._holders[cast(asyncio.Task[Any], asyncio.current_task())] = assistant
                ready.set_result(assistant)
                await assistant.unused.wait()
        except Exception as error:
            if ready.done():
                log.exception("could not close the connections of a configuration that is no longer used")
            else:
                ready.set_exception(error)


def _needing_a_restart(old: Config, new: Config) -> list[str]:
    def fixed(config: Config) -> dict[str, Any]:
        channels: dict[str, Any] = {f"channels.{name}": config.channels[name] for name in config.channels}
        channels.pop(f"channels.{CHAT_COMPLETIONS}", None)
        channels["limits.attachment_bytes"] = config.limits.attachment_bytes
        return channels | {key: getattr(config, key) for key in ("privacy", "notify", "transcription")}

    before, after = fixed(old), fixed(new)
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    return changed + ([f"history_turns (above {turns_kept(old)})"] if turns_kept(new) > turns_kept(old) else [])
