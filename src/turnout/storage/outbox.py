"""The replies that wait for a channel. The commit that records a reply also adds its row."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from turnout.conversation.consent import rules as consent
from turnout.conversation.events import ReplyRefused, Said, TurnEnded
from turnout.conversation.state import State
from turnout.errors import Code, RequestError
from turnout.storage.contacts import Contacts
from turnout.storage.database import Statement
from turnout.storage.journal import Journal
from turnout.storage.marks import Marks, marks_for
from turnout.storage.scheduled import Schedule
from turnout.storage.store import EVENT

# Every change moves `due_at`, so this finds a row only as it was read: not one that another replica has claimed since,
# nor one of a later session with the same name.
_AS_READ = "session = ? AND seq = ? AND due_at = ? AND parts_sent = ? AND refusal IS NULL"
_WITH_EVENT = "turnout_outbox o JOIN turnout_events e ON e.session = o.session AND e.seq = o.seq"
_OF_REPLY = "FROM turnout_events WHERE session = ? AND seq = ? AND type IN ('turn_ended', 'said')"
_HELD = ""  # In place of a refusal: the reply waits until its chat next writes.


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
        self.contacts, self.marks = Contacts(self._database), Marks(self._database)
        self.schedule = Schedule(self._database)
        journal.store.indexers.append(marks_for)
        self.listeners: list[Callable[[str], None]] = []
        """Told of a session whose line of replies has changed with no event."""

    async def refused(self, limit: int) -> list[Undelivered]:
        """The most recently refused first."""
        sql = f"""SELECT o.session, o.seq, o.channel, e.data, o.refusal, o.due_at FROM {_WITH_EVENT}
            WHERE o.refusal IS NOT NULL AND o.refusal <> '{_HELD}' ORDER BY o.due_at DESC LIMIT ?"""
        return [
            Undelivered(session, seq, channel, text_of(_reply(data)), reason, datetime.fromtimestamp(at, UTC))
            for session, seq, channel, data, reason, at in await self._database.fetch(sql, limit)
        ]

    async def retry(self, session_id: str, reply_id: int) -> None:
        reply = await self._journal.store.event(session_id, reply_id)
        if isinstance(reply, TurnEnded) and await self.is_dead_question(session_id, reply_id, reply):
            raise RequestError("that reply asks a question that is no longer open, so it is not sent", Code.CONFLICT)
        if not await self._requeue(session_id, "seq = ? AND refusal IS NOT NULL", reply_id):
            raise RequestError(f"session {session_id!r} has no refused reply {reply_id}", Code.NOT_FOUND)

    async def is_dead_question(self, session: str, reply_id: int, reply: TurnEnded) -> bool:
        """Whether it asks something that the conversation has moved past. Its answer would go to another question."""
        if asked := reply.result.confirmation:
            return not consent.is_open(await self._journal.state(session), asked.id, self._journal.clock.now())
        sql = "SELECT 1 FROM turnout_events WHERE session = ? AND seq > ? AND type = 'turn_ended' LIMIT 1"
        asks = reply.result.status in ("needs_input", "needs_selection")
        return asks and bool(await self._database.fetch(sql, session, reply_id))

    async def was_overtaken(self, reply: Waiting) -> bool:
        sql = "SELECT data FROM turnout_events WHERE session = ? AND seq > ? AND type = 'reply_delivered'"
        rows = await self._database.fetch(sql, reply.session, reply.reply_id)
        return any(json.loads(data)["reply_id"] > reply.reply_id for (data,) in rows)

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

    async def withdraw(self, session: str, reply_id: int) -> bool:
        """False if it has been delivered already."""
        sql = "DELETE FROM turnout_outbox WHERE session = ? AND seq = ?"
        if withdrawn := await self._database.commit([(sql, (session, reply_id))]):
            self._wake(session)
        return withdrawn

    async def refuse(self, session: str, reply_id: int, channel: str, reason: str) -> None:
        """Also for a reply that has left the outbox, since a platform may accept one and fail to deliver it."""
        reason = reason or "no reason was given"

        async def if_in_line(_: State) -> ReplyRefused | None:
            sql = f"""SELECT 1 {_OF_REPLY} AND NOT EXISTS (
                SELECT 1 FROM turnout_outbox WHERE session = ? AND seq = ? AND refusal <> '{_HELD}')"""
            found = await self._database.fetch(sql, session, reply_id, session, reply_id)
            return ReplyRefused(at=self._journal.clock.now(), reply_id=reply_id, reason=reason) if found else None

        await self._journal.update(session, if_in_line, also=[self._setting_aside(session, reply_id, channel, reason)])

    async def hold(self, session: str, reply_id: int, channel: str) -> None:
        await self._database.commit([self._setting_aside(session, reply_id, channel, _HELD)])

    async def is_held(self, session: str, reply_id: int) -> bool:
        sql = "SELECT 1 FROM turnout_outbox WHERE session = ? AND seq = ? AND refusal = ?"
        return bool(await self._database.fetch(sql, session, reply_id, _HELD))

    async def release(self, session: str) -> None:
        await self._requeue(session, "refusal = ?", _HELD)

    async def send_again(self, reply: Waiting) -> None:
        """Puts a reply back that the platform took and lost."""
        sql = f"""INSERT INTO turnout_outbox (session, seq, channel, due_at, attempts, parts_sent)
            SELECT session, seq, CAST(? AS TEXT), CAST(? AS DOUBLE PRECISION), 1, CAST(? AS INTEGER) {_OF_REPLY}
            ON CONFLICT (session, seq) DO UPDATE SET due_at = excluded.due_at, attempts = 1, parts_sent = CASE
                WHEN turnout_outbox.parts_sent < excluded.parts_sent THEN turnout_outbox.parts_sent
                ELSE excluded.parts_sent END
            WHERE turnout_outbox.refusal IS NULL"""
        values = (reply.channel, reply.due_at, reply.parts_sent, reply.session, reply.reply_id)
        if await self._database.commit([(sql, values)]):
            self._wake(reply.session)

    async def note_report(self, session: str, reply_id: int, report: str) -> None:
        """Remembers a platform's word that it lost this reply, which it may send again."""
        await self.marks.set(session, f"lost:{report}", reply_id)

    async def was_reported(self, session: str, report: str) -> bool:
        return await self.marks.reply(session, f"lost:{report}") is not None

    async def times_lost(self, session: str, reply_id: int) -> int:
        sql = "SELECT count(*) FROM turnout_notices WHERE session = ? AND seq = ? AND substr(id, 1, 5) = 'lost:'"
        return int((await self._database.fetch(sql, session, reply_id))[0][0])

    def _setting_aside(self, session: str, reply_id: int, channel: str, refusal: str) -> Statement:
        sql = f"""INSERT INTO turnout_outbox (session, seq, channel, due_at, refusal)
            SELECT session, seq, CAST(? AS TEXT), CAST(? AS DOUBLE PRECISION), CAST(? AS TEXT) {_OF_REPLY}
            ON CONFLICT (session, seq) DO UPDATE SET due_at = excluded.due_at, refusal = excluded.refusal
            WHERE coalesce(turnout_outbox.refusal, '{_HELD}') = '{_HELD}'"""
        return sql, (channel, self._journal.clock.now(), refusal, session, reply_id)

    async def _requeue(self, session: str, condition: str, value: Any) -> bool:
        """With one attempt counted, which tells the dispatcher that later replies may have gone ahead."""
        sql = f"UPDATE turnout_outbox SET refusal = NULL, attempts = 1, due_at = ? WHERE session = ? AND {condition}"
        if found := await self._database.commit([(sql, (self._journal.clock.now(), session, value))]):
            self._wake(session)
        return found

    def _wake(self, session: str) -> None:
        for listener in self.listeners:
            listener(session)


def text_of(reply: TurnEnded | Said) -> str:
    return reply.text if isinstance(reply, Said) else reply.result.reply or ""


def _reply(data: str) -> TurnEnded | Said:
    event = EVENT.validate_json(data)
    assert isinstance(event, TurnEnded | Said)
    return event
