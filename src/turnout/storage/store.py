"""Sessions and their events, in SQL that SQLite and PostgreSQL both speak."""

import json
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple, get_args

from pydantic import ConfigDict, Field, TypeAdapter

from turnout.conversation.effects import Recover
from turnout.conversation.events import CallFinished, CallSettled, Event, Forked, MessageReceived, Said, TurnEnded
from turnout.conversation.machine import next_effect
from turnout.conversation.results import UnknownWrite
from turnout.conversation.state import State
from turnout.conversation.stored_state import decode_state, encode_state
from turnout.errors import StorageError
from turnout.records import Message, Verdict
from turnout.storage.database import READ_VERSION, SET_META, Database, Rows, Statement
from turnout.storage.migrations import require_known

_JSON = ConfigDict(ser_json_inf_nan="constants", defer_build=True)  # Most commands read and write no event.
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")], config=_JSON)
# Twice as fast as going through the union.
_WRITERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind | None, config=_JSON) for kind in get_args(Event)}
NO_LIMIT = 2**62
_PROBE_SECONDS = 5  # A health check needs no key, so it must not be a way to keep the disk busy.
_ROOM_BYTES = 128 * 1024  # After a failed commit, a probe asks for as much room as a long message's turn takes.
_NEW_SESSION = """INSERT INTO turnout_sessions (seq, state, busy, sender, active_at, id, epoch)
    VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"""


class StoredMessage(NamedTuple):
    seq: int
    verdict: Verdict
    ended: int | None
    """The id of the event that ended its turn."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.indexers: list[Callable[[str, int, Event], Iterable[Statement]]] = [_indexing]
        """Each is given a session, an event's id and the event, and gives statements for that event's commit."""
        self._write_failed, self._probed_at = False, time.monotonic()

    async def check(self) -> None:
        """Raises StorageError unless a message could be stored now."""
        require_known(int((await self.database.fetch(READ_VERSION))[0][0]), "the database")
        if self._write_failed or time.monotonic() - self._probed_at > _PROBE_SECONDS:
            filler = secrets.token_hex(_ROOM_BYTES // 2) if self._write_failed else ""
            self._write_failed, self._probed_at = True, time.monotonic()
            clear = "DELETE FROM turnout_meta WHERE name = 'probe'"
            await self.database.commit([(SET_META, ("probe", filler)), (clear, ())])
            self._write_failed = False

    async def state(self, session: str) -> State | None:
        rows = await self.database.fetch("SELECT state FROM turnout_sessions WHERE id = ?", session)
        return decode_state(rows[0][0]) if rows else None

    async def state_once_committed(self, session: str) -> State | None:
        """Waits for the commits that SQLite has queued, which it makes in order."""
        await self.database.commit([("DELETE FROM turnout_meta WHERE 1 = 0", ())])
        return await self.state(session)

    async def append(
        self, session: str, before: State, after: State, events: Sequence[Event], also: Sequence[Statement] = ()
    ) -> int:
        """How many characters the events took: 0, with nothing stored, if the session is no longer as `before`."""
        chars = 0
        statements = [_advance_session(session, before, after, events[0])]
        indexing: list[Statement] = []
        for seq, event in enumerate(events, before.seq + 1):
            data = _encode(event)
            statements.append(("INSERT INTO turnout_events VALUES (?, ?, ?, ?)", (session, seq, event.type, data)))
            chars += len(data)
            for indexer in self.indexers:
                indexing.extend(indexer(session, seq, event))
        statements += [*indexing, *_waiting(session, before, after), *also]  # Like ones in a row share a round trip.
        try:
            return chars if await self.database.commit(statements) else 0
        except StorageError:
            self._write_failed = True
            raise

    async def events(self, session: str, after: int, limit: int = NO_LIMIT) -> list[tuple[int, Event]]:
        return [(seq, decode_event(data)) for seq, data in await self.encoded_events(session, after, limit)]

    async def encoded_events(self, session: str, after: int, limit: int) -> Rows:
        sql = "SELECT seq, data FROM turnout_events WHERE session = ? AND seq > ? ORDER BY seq LIMIT ?"
        return await self.database.fetch(sql, session, after, limit)

    async def event(self, session: str, seq: int) -> Event | None:
        return next((event for _, event in await self.events(session, seq - 1, 1)), None)

    async def start_of_recent(self, session: str, turns: int) -> int:
        """The id of the first event of the last `turns` turns, or 1 if there are fewer."""
        sql = """SELECT seq, data FROM turnout_events WHERE session = ? AND type = 'turn_started' AND seq < (
                SELECT seq FROM turnout_events WHERE session = ? AND type = 'turn_ended'
                ORDER BY seq DESC LIMIT 1 OFFSET ?)
            ORDER BY seq DESC LIMIT 1"""
        for seq, data in await self.database.fetch(sql, session, session, turns - 1):
            messages = [await self.message(session, name) for name in json.loads(data)["message_ids"][:1]]
            return int(min([seq, *(message.seq for message in messages if message)]))
        return 1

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
        """One whose session was erased has no arguments, and an empty `session_id`."""
        sql = """SELECT w.id, w.session, w.at, w.tool, e.data FROM turnout_unknown_writes w
            LEFT JOIN turnout_events e ON e.session = w.session AND e.seq = w.seq ORDER BY w.at, w.id LIMIT ?"""
        writes = []
        for call_id, session, at, tool, data in await self.database.fetch(sql, limit):
            call = json.loads(data) if data else {"tool": tool, "arguments": {}}
            writes.append(
                UnknownWrite(call_id, session, call["tool"], call["arguments"], datetime.fromtimestamp(at, UTC))
            )
        return writes

    async def settle_erased(self, call_id: str) -> bool:
        sql = "DELETE FROM turnout_unknown_writes WHERE id = ? AND session = ''"
        return await self.database.commit([(sql, (call_id,))])

    async def forks_of(self, session: str) -> list[str]:
        """Their own forks too, after them."""
        found = [session]
        for parent in found:
            rows = await self.database.fetch("SELECT session FROM turnout_forks WHERE parent = ?", parent)
            found += [fork for (fork,) in rows if fork not in found]
        return found[1:]

    async def setting(self, name: str) -> Any:
        rows = await self.database.fetch("SELECT value FROM turnout_meta WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    async def set_setting(self, name: str, value: Any) -> None:
        await self.database.commit([(SET_META, (name, json.dumps(value)))])

    async def erase(self, session: str, state: State, now: float, by: str | None) -> bool:
        """False, with nothing erased, if the session is no longer as `state` has it."""
        sql = "DELETE FROM turnout_sessions WHERE id = ? AND epoch = ? AND seq = ?"
        statements: list[Statement] = [(sql, (session, state.epoch, state.seq))]
        if not state.seq:  # Other tables may have rows before its first event. This row keeps that event waiting.
            statements.insert(0, (_NEW_SESSION, (0, "", 0, "", now, session, state.epoch)))
        sql = """UPDATE turnout_forks SET parent = COALESCE((SELECT parent FROM turnout_forks WHERE session = ?), '')
            WHERE parent = ?"""
        statements.append((sql, (session, session)))
        for table, columns in self.database.tables.items():
            if "session" in columns:
                statements.append((f"DELETE FROM {table} WHERE session = ?", (session,)))
        sql = "INSERT INTO turnout_unknown_writes (id, fingerprint, at, tool, session, seq) VALUES (?, ?, ?, ?, '', 0)"
        statements += [(sql, write) for write in await self._unsettled(session, state, now)]
        if by is not None and state.seq:
            statements.append(("INSERT INTO turnout_erasures VALUES (?, ?, ?)", (now, by, state.epoch)))
        return await self.database.commit(statements)

    async def _unsettled(self, session: str, state: State, now: float) -> list[tuple[str, str, float, str]]:
        """What it takes to go on blocking equal writes. A write in flight counts: nothing could record its result."""
        sql = """SELECT w.id, w.fingerprint, w.at, e.data FROM turnout_unknown_writes w
            JOIN turnout_events e ON e.session = w.session AND e.seq = w.seq WHERE w.session = ?"""
        rows = await self.database.fetch(sql, session)
        writes = [(call_id, fingerprint, at, json.loads(data)["tool"]) for call_id, fingerprint, at, data in rows]
        if isinstance(effect := next_effect(state), Recover):
            writes.append((effect.call.id, effect.call.fingerprint, now, effect.call.tool))
        return writes


def decode_event(data: str) -> Event:
    return EVENT.validate_json(data)


def _encode(event: Event) -> str:
    """Refuses a value of the wrong type, which could not be read back."""
    return _WRITERS[type(event)].serializer.to_json(event, warnings="error").decode()


def _advance_session(session: str, before: State, after: State, cause: Event) -> Statement:
    values = (after.seq, encode_state(after), int(after.busy))
    sender = cause.sender.id if isinstance(cause, MessageReceived) else ""
    if before.seq == 0:
        return _NEW_SESSION, (*values, sender, cause.at, session, before.epoch)
    activity = (", sender = ?, active_at = ?", (sender, cause.at)) if sender else ("", ())
    sql = (
        f"UPDATE turnout_sessions SET seq = ?, state = ?, busy = ?{activity[0]} WHERE id = ? AND epoch = ? AND seq = ?"
    )
    return sql, (*values, *activity[1], session, before.epoch, before.seq)


def _waiting(session: str, before: State, after: State) -> Iterator[Statement]:
    """The rows that find what a session waits for: its deadline, its handoff and its approvals."""
    if (after.deadline, after.handoff, after.approvals) == (before.deadline, before.handoff, before.approvals):
        return
    yield "UPDATE turnout_sessions SET deadline = ? WHERE id = ?", (after.deadline, session)
    for table in ("turnout_handoffs", "turnout_approvals"):
        yield f"DELETE FROM {table} WHERE session = ?", (session,)
    if handoff := after.handoff:
        sql = "INSERT INTO turnout_handoffs VALUES (?, ?, ?, ?)"
        yield sql, (session, handoff.seq, handoff.since, handoff.claimed_by)
    sql = "INSERT INTO turnout_approvals VALUES (?, ?, ?, ?, ?, ?, ?)"
    for asked in after.approvals:
        for approval_id, role in asked.roles.items():
            yield sql, (approval_id, session, asked.seq, asked.origin.sender, role, asked.call.fingerprint, asked.at)


def _indexing(session: str, seq: int, event: Event) -> Iterator[Statement]:
    """The rows that find an event by something other than its id. They change in the event's own commit."""
    to_outbox = "INSERT INTO turnout_outbox (session, seq, channel, due_at) VALUES (?, ?, ?, ?)"
    from_sender = "INSERT INTO turnout_senders VALUES (?, ?) ON CONFLICT DO NOTHING"
    match event:
        case MessageReceived():
            sql = "INSERT INTO turnout_messages (session, id, seq, verdict) VALUES (?, ?, ?, ?)"
            yield sql, (session, event.message_id, seq, event.verdict)
            yield from_sender, (session, event.sender.id)
        case Forked():
            entries = (entry for turn in event.history for entry in turn.entries)
            for sender in {entry.sender for entry in entries if isinstance(entry, Message)}:
                yield from_sender, (session, sender)
            if event.parent:
                yield "INSERT INTO turnout_forks VALUES (?, ?)", (session, event.parent)
        case TurnEnded():
            for message_id in event.message_ids:
                yield "UPDATE turnout_messages SET ended = ? WHERE session = ? AND id = ?", (seq, session, message_id)
            if event.address and event.result.reply:
                yield to_outbox, (session, seq, event.address.channel, event.at)
        case Said() if event.address:
            yield to_outbox, (session, seq, event.address.channel, event.at)
        case CallFinished(outcome="unknown"):
            sql = "INSERT INTO turnout_unknown_writes (id, session, seq, fingerprint, at) VALUES (?, ?, ?, ?, ?)"
            yield sql, (event.call_id, session, seq, event.fingerprint, event.at)
        case CallSettled():
            yield "DELETE FROM turnout_unknown_writes WHERE id = ?", (event.call_id,)
