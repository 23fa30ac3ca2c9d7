"""Sessions and their events, in SQL that SQLite and PostgreSQL both speak."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple, get_args

from pydantic import ConfigDict, Field, TypeAdapter

from turnout.conversation.events import CallFinished, CallSettled, Event, MessageReceived, Said, TurnEnded
from turnout.conversation.results import UnknownWrite
from turnout.conversation.state import State
from turnout.conversation.stored_state import decode_state, encode_state
from turnout.records import Verdict
from turnout.storage.database import SET_META, Database, Statement

_JSON = ConfigDict(ser_json_inf_nan="constants")
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")], config=_JSON)
# Twice as fast as going through the union.
_WRITERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind | None, config=_JSON) for kind in get_args(Event)}
NO_LIMIT = 2**62


class StoredMessage(NamedTuple):
    seq: int
    verdict: Verdict
    ended: int | None
    """The id of the event that ended its turn."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def state(self, session: str) -> State | None:
        rows = await self.database.fetch("SELECT state FROM turnout_sessions WHERE id = ?", session)
        return decode_state(rows[0][0]) if rows else None

    async def append(self, session: str, before: State, after: State, events: Sequence[Event]) -> bool:
        """False, with nothing stored, if the session is no longer as `before` has it."""
        statements = [_advance_session(session, before, after, events[0])]
        indexing: list[Statement] = []
        for seq, event in enumerate(events, before.seq + 1):
            data = _encode(event)
            statements.append(("INSERT INTO turnout_events VALUES (?, ?, ?, ?)", (session, seq, event.type, data)))
            indexing.extend(_indexing(session, seq, event))
        return await self.database.commit(statements + indexing)  # Like statements in a row share a round trip.

    async def events(self, session: str, after: int, limit: int = NO_LIMIT) -> list[tuple[int, Event]]:
        sql = "SELECT seq, data FROM turnout_events WHERE session = ? AND seq > ? ORDER BY seq LIMIT ?"
        return [(seq, EVENT.validate_json(data)) for seq, data in await self.database.fetch(sql, session, after, limit)]

    async def event(self, session: str, seq: int) -> Event | None:
        return next((event for _, event in await self.events(session, seq - 1, 1)), None)

    async def start_of_recent(self, session: str, turns: int) -> int:
        """The id of the first message of the last `turns` turns, or 1 if there are fewer."""
        sql = """SELECT data FROM turnout_events WHERE session = ? AND type = 'turn_ended'
            ORDER BY seq DESC LIMIT 1 OFFSET ?"""
        rows = await self.database.fetch(sql, session, turns - 1)
        first = await self.message(session, json.loads(rows[0][0])["message_ids"][0]) if rows else None
        return first.seq if first else 1

    async def message(self, session: str, message_id: str) -> StoredMessage | None:
        sql = "SELECT seq, verdict, ended FROM turnout_messages WHERE session = ? AND id = ?"
        return next((StoredMessage(*row) for row in await self.database.fetch(sql, session, message_id)), None)

    async def busy_sessions(self) -> list[str]:
        return [row[0] for row in await self.database.fetch("SELECT id FROM turnout_sessions WHERE busy = 1")]

    async def busy_session(self, epoch: str) -> str | None:
        rows = await self.database.fetch("SELECT id FROM turnout_sessions WHERE busy = 1 AND epoch = ?", epoch)
        return rows[0][0] if rows else None

    async def progress_of_busy(self) -> set[tuple[str, int]]:
        """The epoch and the last event's id of each busy session."""
        rows = await self.database.fetch("SELECT epoch, seq FROM turnout_sessions WHERE busy = 1")
        return {(epoch, seq) for epoch, seq in rows}

    async def unknown_fingerprints(self, fingerprint: str) -> list[str]:
        sql = "SELECT fingerprint FROM turnout_unknown_writes WHERE fingerprint = ?"
        return [row[0] for row in await self.database.fetch(sql, fingerprint)]

    async def session_of_unknown(self, call_id: str) -> str | None:
        rows = await self.database.fetch("SELECT session FROM turnout_unknown_writes WHERE id = ?", call_id)
        return rows[0][0] if rows else None

    async def unknown_writes(self, limit: int) -> list[UnknownWrite]:
        sql = """SELECT w.id, w.session, w.at, e.data FROM turnout_unknown_writes w
            JOIN turnout_events e ON e.session = w.session AND e.seq = w.seq ORDER BY w.at, w.id LIMIT ?"""
        return [
            UnknownWrite(call_id, session, call["tool"], call["arguments"], datetime.fromtimestamp(at, UTC))
            for call_id, session, at, data in await self.database.fetch(sql, limit)
            if (call := json.loads(data))
        ]

    async def setting(self, name: str) -> Any:
        rows = await self.database.fetch("SELECT value FROM turnout_meta WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    async def set_setting(self, name: str, value: Any) -> None:
        await self.database.commit([(SET_META, (name, json.dumps(value)))])

    async def erase(self, session: str) -> bool:
        statements: list[Statement] = [("DELETE FROM turnout_sessions WHERE id = ?", (session,))]
        for table in ("events", "messages", "unknown_writes", "outbox", "notices", "chats"):
            statements.append((f"DELETE FROM turnout_{table} WHERE session = ?", (session,)))
        return await self.database.commit(statements)


def _encode(event: Event) -> str:
    """Refuses a value of the wrong type, which could not be read back."""
    return _WRITERS[type(event)].serializer.to_json(event, warnings="error").decode()


def _advance_session(session: str, before: State, after: State, cause: Event) -> Statement:
    values = (after.seq, encode_state(after), int(after.busy))
    sender = cause.sender.id if isinstance(cause, MessageReceived) else ""
    if before.seq == 0:
        sql = """INSERT INTO turnout_sessions (seq, state, busy, sender, active_at, id, epoch)
            VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"""
        return sql, (*values, sender, cause.at, session, before.epoch)
    activity = (", sender = ?, active_at = ?", (sender, cause.at)) if sender else ("", ())
    sql = (
        f"UPDATE turnout_sessions SET seq = ?, state = ?, busy = ?{activity[0]} WHERE id = ? AND epoch = ? AND seq = ?"
    )
    return sql, (*values, *activity[1], session, before.epoch, before.seq)


def _indexing(session: str, seq: int, event: Event) -> Iterator[Statement]:
    """The rows that find an event by something other than its id. They change in the event's own commit."""
    to_outbox = "INSERT INTO turnout_outbox (session, seq, channel, due_at) VALUES (?, ?, ?, ?)"
    match event:
        case MessageReceived():
            sql = "INSERT INTO turnout_messages (session, id, seq, verdict) VALUES (?, ?, ?, ?)"
            yield sql, (session, event.message_id, seq, event.verdict)
        case TurnEnded():
            for message_id in event.message_ids:
                yield "UPDATE turnout_messages SET ended = ? WHERE session = ? AND id = ?", (seq, session, message_id)
            if event.address and event.result.reply:
                yield to_outbox, (session, seq, event.address.channel, event.at)
        case Said() if event.address:
            yield to_outbox, (session, seq, event.address.channel, event.at)
        case CallFinished(outcome="unknown"):
            sql = "INSERT INTO turnout_unknown_writes VALUES (?, ?, ?, ?, ?)"
            yield sql, (event.call_id, session, seq, event.fingerprint, event.at)
        case CallSettled():
            yield "DELETE FROM turnout_unknown_writes WHERE id = ?", (event.call_id,)
