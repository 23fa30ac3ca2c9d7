"""Performs the schedule's entries of one kind as they fall due. It reads only the earliest, however many wait."""

import asyncio
import logging
import math
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from turnout.errors import StorageError
from turnout.storage.journal import Journal
from turnout.storage.scheduled import Entry, Kind, Schedule

log = logging.getLogger(__name__)

LEASE_SECONDS = 45  # Longer than a send or a post, so that only a dead replica's claim runs out.
POLL_SECONDS = 1  # How soon a replica sees what another has added.
DRAIN_SECONDS = 5
_BATCH = 64
_LONGEST_SLEEP = 30  # The wall clock may be set, or the machine suspended, during a sleep.


class Scheduler:
    def __init__(
        self, journal: Journal, schedule: Schedule, kind: Kind, perform: Callable[[Entry], Awaitable[None]]
    ) -> None:
        """`perform` finishes or postpones its entry. After a crash it is called again, so it must be safe to repeat."""
        self._schedule, self._kind, self._perform = schedule, kind, perform
        self._clock, self._shared = journal.clock, journal.store.database.shared
        self._woken = schedule.added[kind]
        self._closing = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """On leaving, what is due gets a moment to be done. The rest waits for the next start."""
        task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            self._closing = True
            self._woken.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(task, DRAIN_SECONDS)

    async def _run(self) -> None:
        while True:
            self._woken.clear()
            closing = self._closing
            try:
                next_due = await self._perform_due()
            except Exception as error:
                log.error("the next %s is held up: %s", self._kind, error, exc_info=not isinstance(error, StorageError))
                if closing:
                    return
                await asyncio.sleep(POLL_SECONDS)
                continue
            if (pause := min(next_due - self._clock.now(), _LONGEST_SLEEP)) <= 0:
                continue
            if closing:
                return
            with suppress(TimeoutError):
                async with self._clock.timeout(pause), asyncio.timeout(POLL_SECONDS if self._shared else None):
                    await self._woken.wait()

    async def _perform_due(self) -> float:
        """Returns when the earliest entry was or will be due."""
        first = next((entry.due_at for entry in await self._schedule.earliest(self._kind, 1)), math.inf)
        now, by_session = self._clock.now(), defaultdict(list)
        for entry in await self._schedule.earliest(self._kind, _BATCH) if first <= now else ():
            if entry.due_at <= now:
                by_session[entry.session].append(entry)
        for outcome in await asyncio.gather(*map(self._in_order, by_session.values()), return_exceptions=True):
            if outcome:
                raise outcome
        return first

    async def _in_order(self, entries: list[Entry]) -> None:
        for entry in entries:
            until = self._clock.now() + LEASE_SECONDS if self._shared else entry.due_at
            if claimed := await self._schedule.claim(entry, until):
                await self._perform(claimed)
