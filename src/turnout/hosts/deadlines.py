"""Wakes each session at its state's `deadline`: one timer for all of them, set from an index in the database."""

import asyncio
import logging
import math
from contextlib import suppress

from turnout.conversation.state import State
from turnout.errors import StorageError
from turnout.hosts.host import Host
from turnout.storage.journal import Journal

log = logging.getLogger(__name__)
_AT_ONCE = 50  # Their commits share a write to the disk.
_ALONE_SECONDS = 60  # A deadline is a date, so a long wait looks again in case the wall clock was set.
_SHARED_SECONDS = 3  # Another replica may set a deadline, and die.


class Deadlines:
    """Every replica has one. When two let the same time pass, the second finds nothing left to record."""

    def __init__(self, journal: Journal, host: Host) -> None:
        self._journal, self._host = journal, host
        self._next = math.inf
        self._sooner = asyncio.Event()
        journal.state_listeners.append(self._hear)

    async def run(self) -> None:
        clock, database = self._journal.clock, self._journal.store.database
        while True:
            # Race: a deadline can be committed during these reads. `_next` is then so late that it sets the flag.
            self._next, now = math.inf, clock.now()
            self._sooner.clear()
            await self._wake_due(now)
            [(upcoming,)] = await database.fetch("SELECT min(deadline) FROM turnout_sessions WHERE deadline > ?", now)
            self._next = math.inf if upcoming is None else upcoming
            with suppress(TimeoutError):
                async with (
                    asyncio.timeout(_SHARED_SECONDS if database.shared else _ALONE_SECONDS),
                    clock.timeout(min(self._next - clock.now(), _ALONE_SECONDS)),
                ):
                    await self._sooner.wait()

    def _hear(self, state: State) -> None:
        if state.deadline is not None and state.deadline < self._next:
            self._sooner.set()

    async def _wake_due(self, now: float) -> None:
        sql = f"""SELECT deadline, id FROM turnout_sessions WHERE deadline <= ? AND (deadline, id) > (?, ?)
            ORDER BY deadline, id LIMIT {_AT_ONCE}"""
        after = (-1.0, "")
        while due := await self._journal.store.database.fetch(sql, now, *after):
            after = due[-1][0], due[-1][1]
            await asyncio.gather(*(self._wake(session) for _, session in due))

    async def _wake(self, session: str) -> None:
        try:
            await self._journal.record(session, None)
            await self._host.wake(session)
        except Exception as error:  # The next look tries again, and other sessions do not wait for that.
            log.error("session %r is held up: %s", session, error, exc_info=not isinstance(error, StorageError))
