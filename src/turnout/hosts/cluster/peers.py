"""What replicas tell each other through PostgreSQL's NOTIFY. It is all hints: losing one loses no message."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from turnout.errors import StorageError
from turnout.storage.journal import Journal
from turnout.storage.postgres import Postgres

log = logging.getLogger(__name__)
_CHANGED, _MAKING = "turnout_changed", "turnout_making"
_RECONNECT_SECONDS = 1  # Sooner than the poll, so a short cut costs nobody a wait.
_POLL_SECONDS = 3  # The longest that a lost hint delays a result.
_MAKING_SECONDS, _SILENCE_SECONDS = 0.5, 2  # A write's maker is given up after four missed signs of life.


class Peers:
    def __init__(self, journal: Journal, database: Postgres) -> None:
        self._journal, self._database = journal, database
        self.listening = asyncio.Event()
        self._name = secrets.token_hex(4)
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._making: Counter[str] = Counter()
        self._awaited: dict[asyncio.Event, str] = {}
        journal.listeners.append(lambda session, _: self._note_change(session))

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for chore in (self._listen, self._tell_changes, self._tell_writes, self._poll):
                tasks.create_task(chore())

    @contextmanager
    def making(self, call_id: str) -> Iterator[None]:
        """Meanwhile, every replica keeps hearing that this write is in good hands."""
        self._making += Counter([call_id])
        try:
            yield
        finally:
            self._making -= Counter([call_id])

    async def until_nobody_makes(self, call_id: str) -> None:
        heard = asyncio.Event()
        self._awaited[heard] = call_id
        try:
            while True:
                await asyncio.wait_for(heard.wait(), _SILENCE_SECONDS)
                heard.clear()
        except TimeoutError:
            return
        finally:
            del self._awaited[heard]

    async def flush(self) -> None:
        changed, self._changed = self._changed, set()
        await self._notify(_CHANGED, (f"{self._name} {session}" for session in changed))

    def _note_change(self, session: str) -> None:
        self._changed.add(session)
        self._has_changes.set()

    async def _tell_changes(self) -> None:
        # After the commit and not inside it: a transaction that notifies holds one lock for the whole server while it
        # waits for the disk, so commits could no longer overlap.
        while True:
            await self._has_changes.wait()
            self._has_changes.clear()
            await self.flush()

    async def _tell_writes(self) -> None:
        while True:
            await asyncio.sleep(_MAKING_SECONDS)
            await self._notify(_MAKING, self._making)

    async def _notify(self, channel: str, payloads: Iterable[str]) -> None:
        if listed := list(payloads):
            with suppress(StorageError):
                await self._database.fetch("SELECT pg_notify(?, each) FROM unnest(?::text[]) each", channel, listed)

    async def _listen(self) -> None:
        channels = {_CHANGED: self._hear_change, _MAKING: self._hear_write}
        while True:
            try:
                await self._database.listen(channels, on_ready=self._catch_up)
            except StorageError as error:
                log.warning("cannot hear the other replicas, and will try again: %s", error)
                await asyncio.sleep(_RECONNECT_SECONDS)

    def _catch_up(self) -> None:
        self.listening.set()
        self._journal.announce()

    def _hear_change(self, payload: str) -> None:
        sender, _, session = payload.partition(" ")
        if sender != self._name:
            self._journal.announce(session)

    def _hear_write(self, call_id: str) -> None:
        for heard, awaited in self._awaited.items():
            if awaited == call_id:
                heard.set()

    async def _poll(self) -> None:
        """Finds, in one query, the changes to watched sessions whose replica died before it could tell of them."""
        sql = "SELECT id, epoch || seq FROM turnout_sessions WHERE id = ANY(?)"
        seen: dict[str, str | None] = {}
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            versions: dict[str, str | None] = dict.fromkeys(self._journal.watched())
            with suppress(StorageError):
                if versions:
                    versions |= {row[0]: row[1] for row in await self._database.fetch(sql, list(versions))}
                for session, _ in versions.items() - seen.items():
                    self._journal.announce(session)
                seen = versions
