"""What is to be done at a later time, durably: saying a reminder, posting a notice, or dropping a held reply."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from turnout.storage.database import Database, Statement

Kind: TypeAlias = Literal["reminder", "notice", "expiry"]

# Each claim counts an attempt, so this finds a row only if nobody has taken it since it was read.
_AS_READ = "kind = ? AND name = ? AND session = ? AND attempts = ? AND due_at = ?"


@dataclass(frozen=True, slots=True)
class Entry:
    kind: Kind
    name: str
    session: str
    due_at: float
    data: str
    attempts: int = 0

    @property
    def as_read(self) -> tuple[Any, ...]:
        return self.kind, self.name, self.session, self.attempts, self.due_at

    @property
    def insertion(self) -> Statement:
        """It changes nothing if the session already has, or has had, an entry of this name."""
        sql = """INSERT INTO turnout_scheduled (kind, name, session, due_at, data) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO NOTHING"""
        return sql, (self.kind, self.name, self.session, self.due_at, self.data)


class Schedule:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.added: dict[Kind, asyncio.Event] = defaultdict(asyncio.Event)
        """Set when this process has added an entry of that kind."""

    async def add(self, entry: Entry) -> bool:
        return await self._database.commit([entry.insertion])

    async def earliest(self, kind: Kind, limit: int) -> list[Entry]:
        sql = """SELECT name, session, due_at, data, attempts FROM turnout_scheduled
            WHERE kind = ? AND due_at IS NOT NULL ORDER BY due_at, name LIMIT ?"""
        return [Entry(kind, *row) for row in await self._database.fetch(sql, kind, limit)]

    async def claim(self, entry: Entry, until: float) -> Entry | None:
        """None if it was withdrawn, or another replica has it. At `until` it is due again, in case this one dies."""
        sql = f"UPDATE turnout_scheduled SET attempts = attempts + 1, due_at = ? WHERE {_AS_READ}"
        claimed = await self._database.commit([(sql, (until, *entry.as_read))])
        return replace(entry, attempts=entry.attempts + 1, due_at=until) if claimed else None

    async def postpone(self, entry: Entry, until: float) -> None:
        sql = f"UPDATE turnout_scheduled SET due_at = ? WHERE {_AS_READ}"
        await self._database.commit([(sql, (until, *entry.as_read))])

    async def finish(self, entry: Entry, *, keep_name: bool = False) -> None:
        change = (
            "UPDATE turnout_scheduled SET due_at = NULL, data = NULL" if keep_name else "DELETE FROM turnout_scheduled"
        )
        await self._database.commit([(f"{change} WHERE {_AS_READ}", entry.as_read)])

    async def sessions_with(self, kind: Kind, name: str) -> list[str]:
        sql = "SELECT session FROM turnout_scheduled WHERE kind = ? AND name = ?"
        return [row[0] for row in await self._database.fetch(sql, kind, name)]

    async def withdraw(self, kind: Kind, name: str, session: str, *, even_if_taken: bool = False) -> bool:
        sql = "DELETE FROM turnout_scheduled WHERE kind = ? AND name = ? AND session = ?"
        return await self._database.commit(
            [(sql if even_if_taken else f"{sql} AND attempts = 0", (kind, name, session))]
        )
