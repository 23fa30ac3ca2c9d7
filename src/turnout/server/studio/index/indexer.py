"""Keeps Studio's tables up with the events. Any number of replicas may do so at once."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NoReturn

import msgspec

from turnout.server.studio.index.reading import Bookmark, Reading
from turnout.server.studio.index.terms import hashed, terms_of
from turnout.storage.database import Database, Statement
from turnout.storage.store import decode_event

log = logging.getLogger(__name__)

HOUR = 3600
_BEHIND = "indexed < seq AND busy = 0"  # As the partial index has it, or the index is not used.
_SESSIONS, _EVENTS = 16, 100  # In one round, which on SQLite is one commit, and holds up turns for as long as it takes.
_MOST_TERMS = 50_000  # Of one text. PostgreSQL refuses a tsvector of over a megabyte.
_IDLE_SECONDS = 2
_REST = 3  # Times as long as a round took, so that a backlog takes a quarter of the process's time at most.
_CATCH_UP_SECONDS = 0.3


class Indexer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._one_round = asyncio.Lock()

    async def run(self) -> NoReturn:
        while True:
            began = time.monotonic()
            is_behind = await self.index_some()
            await asyncio.sleep((time.monotonic() - began) * _REST if is_behind else _IDLE_SECONDS)

    async def catch_up(self) -> int:
        """For a page that is about to read. How many sessions are still left, such as after an upgrade."""
        until = time.monotonic() + _CATCH_UP_SECONDS
        while await self.index_some():
            if time.monotonic() > until:
                [(left,)] = await self._database.fetch(f"SELECT count(*) FROM turnout_sessions WHERE {_BEHIND}")
                return int(left)
        return 0

    async def index_some(self) -> bool:
        """Whether there was anything to do. The oldest come first, so that SQLite's row ids follow the time."""
        async with self._one_round:
            commits = await self._next_commits()
            if self._database.shared:  # One connection, so that turns find the others free.
                for statements in commits:
                    await self._database.commit(statements)
            else:
                await asyncio.gather(*map(self._database.commit, commits))
            return bool(commits)

    async def _next_commits(self) -> list[list[Statement]]:
        sql = f"""SELECT id, epoch, indexed, seq, (SELECT data FROM turnout_bookmarks WHERE session = s.id)
            FROM turnout_sessions s WHERE {_BEHIND} ORDER BY active_at LIMIT {_SESSIONS}"""
        commits = []
        for session, epoch, indexed, last, bookmark in await self._database.fetch(sql):
            until = min(last, indexed + _EVENTS)
            reading = Reading(session, msgspec.json.decode(bookmark or "{}", type=Bookmark))
            sql = "SELECT seq, data FROM turnout_events WHERE session = ? AND seq > ? AND seq <= ? ORDER BY seq"
            for seq, data in await self._database.fetch(sql, session, indexed, until):
                try:
                    reading.add(seq, decode_event(data))
                except Exception as error:  # It must not stop all that follows. Its message could quote a customer.
                    log.error("event %d of session %r was not indexed: %s", seq, session, type(error).__name__)
            # Race: the session can be erased, or indexed by another replica, meanwhile. Then nothing is written.
            sql = "UPDATE turnout_sessions SET indexed = ? WHERE id = ? AND epoch = ? AND indexed = ?"
            commits.append([(sql, (until, session, epoch, indexed)), *_rows(session, reading)])
        return commits


def _rows(session: str, reading: Reading) -> Iterator[Statement]:
    sql = "INSERT INTO turnout_bookmarks VALUES (?, ?) ON CONFLICT (session) DO UPDATE SET data = excluded.data"
    yield sql, (session, msgspec.json.encode(reading.bookmark).decode())
    for seq, at, text in reading.texts:
        if terms := " ".join(hashed(terms_of(text))[:_MOST_TERMS]):
            yield "INSERT INTO turnout_texts (session, seq, at, terms) VALUES (?, ?, ?, ?)", (session, seq, at, terms)
    sql = """INSERT INTO turnout_doubts (session, seq, at, reason, text, tool) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (session, seq) DO UPDATE SET reason = excluded.reason WHERE turnout_doubts.reason = 'unsure'"""
    for turn, reason in reading.doubts:
        yield sql, (session, turn.seq, turn.at, reason, turn.text, turn.tool)
    amounts: dict[tuple[int, str, str], list[int]] = defaultdict(list)
    for seq, at, kind, name, amount in reading.facts:
        key: tuple[int, str, str] = int(at // HOUR), kind, name.replace("\0", "")  # PostgreSQL cannot store it.
        amounts[key].append(amount)
        yield "INSERT INTO turnout_facts VALUES (?, ?, ?, ?, ?, ?, ?)", (session, seq, at, *key, amount)
    sql = """INSERT INTO turnout_totals AS total VALUES (?, ?, ?, ?, ?) ON CONFLICT (hour, kind, name)
        DO UPDATE SET times = total.times + excluded.times, amount = total.amount + excluded.amount"""
    for key, each in sorted(amounts.items()):  # In one order everywhere, so that no two commits can deadlock.
        yield sql, (*key, len(each), sum(each))
