"""The embedded host: one asyncio task for each busy session, in this process."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from turnout.conversation.effects import Recover, Wait, Write
from turnout.conversation.machine import next_effect
from turnout.effects.performer import Performer
from turnout.effects.worker import turn_span
from turnout.errors import StorageError
from turnout.hosts.chores import doing_chores
from turnout.storage.journal import Journal

log = logging.getLogger(__name__)
_RETRY_SECONDS = 1  # A session that is held up then logs once a second, and does not spin.


class EmbeddedHost:
    def __init__(self, journal: Journal, worker: Performer) -> None:
        self._journal, self._worker = journal, worker
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._writing: set[str] = set()
        self._closing = False

    async def wake(self, session: str) -> None:
        if session not in self._tasks and not self._closing:
            # A task outlives the request that woke it, and must not carry that request's context to later turns.
            self._tasks[session] = asyncio.create_task(self._run(session), context=contextvars.Context())

    async def troubles(self) -> dict[str, str | None]:
        return {}

    async def close(self) -> None:
        """Lets writes in flight finish. Everything else is safe to do again, and resumes at the next start."""
        self._closing = True
        for session, task in self._tasks.items():
            if session not in self._writing:
                task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _run(self, session: str) -> None:
        # Race: a message can be committed just as this task finds nothing to do. No `await` lies between that
        # finding and leaving `_tasks`, so the message's `wake` starts a new task.
        try:
            while not self._closing:
                try:
                    state = await self._journal.state(session)
                    if not state.busy:
                        return
                    if state.turn is None:
                        await self._wait_for_turn(session)
                    else:
                        with turn_span(session, state.turn):
                            await self._run_turn(session, state.turn.id)
                except Exception as error:
                    log.error("session %r is held up: %s", session, error, exc_info=not isinstance(error, StorageError))
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._tasks[session]

    async def _run_turn(self, session: str, turn_id: str) -> None:
        while not self._closing:
            state, transcript = await self._journal.view(session)
            effect = next_effect(state)
            if state.turn is None or state.turn.id != turn_id or effect is None or isinstance(effect, Wait):
                return
            if isinstance(effect, Write | Recover):
                self._writing.add(session)
            try:
                await self._worker.perform(session, state, transcript, effect)
            finally:
                self._writing.discard(session)

    async def _wait_for_turn(self, session: str) -> None:
        journal = self._journal
        with journal.watch(session) as changed:
            state = await journal.state(session)
            if not isinstance(wait := next_effect(state), Wait):
                return
            try:
                async with journal.clock.timeout(journal.quiet_time_left(session, state, wait)):
                    await changed.wait()
            except TimeoutError:
                await journal.end_quiet_time(session, state, wait)


@asynccontextmanager
async def open_embedded(journal: Journal, worker: Performer) -> AsyncIterator[EmbeddedHost]:
    host = EmbeddedHost(journal, worker)
    try:
        for session in await journal.store.busy_sessions():
            await host.wake(session)
        async with doing_chores(journal, host, {}):
            yield host
    finally:
        await host.close()
