"""The replies that wait for a channel. The commit that records a reply also adds its row."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from turnout.conversation.events import ReplyRefused, Said, TurnEnded
from turnout.errors import Code, RequestError
from turnout.storage.journal import Journal
from turnout.storage.store import EVENT

# Every change moves `due_at`, so this finds a row only as it was read: not one that another replica has claimed since,
# nor one of a later session with the same name.
_AS_READ = "session = ? AND seq = ? AND due_at = ? AND parts_sent = ? AND refusal IS NULL"
_WITH_EVENT = "turnout_outbox o JOIN turnout_events e ON e.session = o.session AND e.seq = o.seq"


@dataclass(frozen=True, slots=True)
class Undelivered:
    session_id: str
    reply_id: int
    channel: str
    text: str
    reason: str
    at: datetime
    """When it was refused."""


@dataclass(frozen=True, slots=True)
class Waiting:
    session: str
    reply_id: int
    channel: str
    due_at: float
    attempts: int
    parts_sent: int
    event: TurnEnded | Said

    @property
    def as_read(self) -> tuple[Any, ...]:
        return self.session, self.reply_id, self.due_at, self.parts_sent


class Outbox:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._database = journal, journal.store.database
        self.listeners: list[Callable[[str], None]] = []
        """Told of a session whose refused reply is to be tried again."""

    async def refused(self, limit: int) -> list[Undelivered]:
        """The most recently refused first."""
        sql = f"""SELECT o.session, o.seq, o.channel, e.data, o.refusal, o.due_at FROM {_WITH_EVENT}
            WHERE o.refusal IS NOT NULL ORDER BY o.due_at DESC LIMIT ?"""
        return [
            Undelivered(session, seq, channel, text_of(_reply(data)), reason, datetime.fromtimestamp(at, UTC))
            for session, seq, channel, data, reason, at in await self._database.fetch(sql, limit)
        ]

    async def retry(self, session_id: str, reply_id: int) -> None:
        sql = """UPDATE turnout_outbox SET refusal = NULL, attempts = 0, due_at = ?
            WHERE session = ? AND seq = ? AND refusal IS NOT NULL"""
        if not await self._database.commit([(sql, (self._journal.clock.now(), session_id, reply_id))]):
            raise RequestError(f"session {session_id!r} has no refused reply {reply_id}", Code.NOT_FOUND)
        for listener in self.listeners:
            listener(session_id)

    async def sessions_due(self, channels: Collection[str], by: float) -> list[str]:
        """The sessions whose first waiting reply is due by then."""
        sql = f"""SELECT session FROM turnout_outbox o
            WHERE refusal IS NULL AND due_at <= ? AND channel IN ({", ".join("?" * len(channels))}) AND NOT EXISTS (
                SELECT 1 FROM turnout_outbox earlier
                WHERE earlier.session = o.session AND earlier.seq < o.seq AND earlier.refusal IS NULL)
            ORDER BY due_at"""
        return [row[0] for row in await self._database.fetch(sql, by, *channels)]

    async def first(self, session: str) -> Waiting | None:
        sql = f"""SELECT o.seq, o.channel, o.due_at, o.attempts, o.parts_sent, e.data FROM {_WITH_EVENT}
            WHERE o.session = ? AND o.refusal IS NULL ORDER BY o.seq LIMIT 1"""
        for seq, channel, due_at, attempts, parts_sent, data in await self._database.fetch(sql, session):
            return Waiting(session, seq, channel, due_at, attempts, parts_sent, _reply(data))
        return None

    async def change(self, reply: Waiting, **changes: Any) -> Waiting | None:
        """None if the row is no longer as it was read."""
        changed = replace(reply, **changes)
        sql = f"UPDATE turnout_outbox SET due_at = ?, attempts = ?, parts_sent = ? WHERE {_AS_READ}"
        values = (changed.due_at, changed.attempts, changed.parts_sent, *reply.as_read)
        return changed if await self._database.commit([(sql, values)]) else None

    async def remove(self, reply: Waiting) -> None:
        await self._database.commit([(f"DELETE FROM turnout_outbox WHERE {_AS_READ}", reply.as_read)])

    async def refuse(self, session: str, reply_id: int, channel: str, reason: str) -> None:
        """Also for a reply that has left the outbox, since a platform may accept one and fail to deliver it."""
        now = self._journal.clock.now()
        sql = """INSERT INTO turnout_outbox (session, seq, channel, due_at, refusal)
            SELECT session, seq, CAST(? AS TEXT), CAST(? AS DOUBLE PRECISION), CAST(? AS TEXT) FROM turnout_events
            WHERE session = ? AND seq = ? AND type IN ('turn_ended', 'said')
            ON CONFLICT (session, seq) DO UPDATE SET due_at = excluded.due_at, refusal = excluded.refusal
            WHERE turnout_outbox.refusal IS NULL"""
        if await self._database.commit([(sql, (channel, now, reason, session, reply_id))]):
            await self._journal.record(session, ReplyRefused(at=now, reply_id=reply_id, reason=reason))


def text_of(reply: TurnEnded | Said) -> str:
    return reply.text if isinstance(reply, Said) else reply.result.reply or ""


def _reply(data: str) -> TurnEnded | Said:
    event = EVENT.validate_json(data)
    assert isinstance(event, TurnEnded | Said)
    return event
