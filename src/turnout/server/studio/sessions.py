"""Finds sessions, in SQL that SQLite and PostgreSQL both speak. Each query reads a bounded stretch of one index."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from turnout.conversation.stored_state import decode_state
from turnout.language.text import normalize
from turnout.runtime.runtime import Runtime
from turnout.storage.database import Database

PAGE = 50
EVENTS_PAGE = 200
SEARCHED_SESSIONS = 200  # Text has no index, so only the latest events of the latest sessions are searched.
LATEST_EVENTS = 100
_PREVIEW_CHARS = 160
# PostgreSQL may sort by a language's rules, which put other names among those that share a prefix.
_PREFIX_REACH = 1000
_CONVERSATIONS = "substr(id, 1, 7) <> 'invoke:'"  # As the partial index has it, or the index is not used.


@dataclass(frozen=True)
class Summary:
    id: str
    sender: str
    active_at: float
    turns: int
    busy: bool
    paused: bool
    channel: str | None
    preview: str


@dataclass(frozen=True)
class Listing:
    sessions: list[Summary]
    more: bool


async def recent(database: Database, before_at: float, before_id: str) -> Listing:
    sql = f"""SELECT id FROM turnout_sessions WHERE {_CONVERSATIONS} AND (active_at, id) < (?, ?)
        ORDER BY active_at DESC, id DESC LIMIT {PAGE + 1}"""
    return await _listing(database, [row[0] for row in await database.fetch(sql, before_at, before_id)], {})


async def search(database: Database, wanted: str) -> Listing:
    """The session of that id, that sender's latest ones, ids and senders that start so, then recent messages."""
    by_id = await _starting_with(database, "id", wanted)
    sql = f"SELECT id FROM turnout_sessions WHERE sender = ? ORDER BY active_at DESC LIMIT {PAGE + 1}"
    of_sender = [row[0] for row in await database.fetch(sql, wanted)]
    by_sender = await _starting_with(database, "sender", wanted)
    by_text = await _saying(database, wanted)
    exact = [wanted] if wanted in by_id else []
    return await _listing(database, list(dict.fromkeys([*exact, *of_sender, *by_id, *by_sender, *by_text])), by_text)


async def events_before(runtime: Runtime, session: str, before: int) -> list[dict[str, Any]]:
    """Event ids have no gaps, so the page before an id is a range."""
    after = max(before - 1 - EVENTS_PAGE, 0)
    return await runtime.events(session, after=after, limit=max(before - 1 - after, 0))


async def _starting_with(database: Database, column: str, prefix: str) -> list[str]:
    sql = f"SELECT id, {column} FROM turnout_sessions WHERE {column} >= ? ORDER BY {column} LIMIT {_PREFIX_REACH}"
    return [session for session, name in await database.fetch(sql, prefix) if name.startswith(prefix)]


async def _saying(database: Database, wanted: str) -> dict[str, str]:
    """The latest message of each recent session that holds this text."""
    sql = f"""SELECT s.id, e.data FROM (
            SELECT id, seq, active_at FROM turnout_sessions WHERE {_CONVERSATIONS}
            ORDER BY active_at DESC, id DESC LIMIT {SEARCHED_SESSIONS}
        ) s CROSS JOIN turnout_events e
        WHERE e.session = s.id AND e.seq > s.seq - {LATEST_EVENTS} AND e.type = 'message_received'
        ORDER BY s.active_at DESC, e.seq DESC"""
    return await asyncio.to_thread(_matches, await database.fetch(sql), normalize(wanted))


def _matches(rows: Sequence[Sequence[str]], wanted: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for session, data in rows:
        text = json.loads(data)["text"]
        if wanted and session not in found and wanted in normalize(text):
            found[session] = text
    return found


async def _listing(database: Database, ids: list[str], previews: dict[str, str]) -> Listing:
    shown = ids[:PAGE]
    if not shown:
        return Listing([], more=False)
    sql = f"""SELECT id, sender, active_at, state, (
            SELECT data FROM turnout_events e
            WHERE e.session = s.id AND e.seq > s.seq - {LATEST_EVENTS} AND e.type = 'message_received'
            ORDER BY e.seq DESC LIMIT 1
        ) FROM turnout_sessions s WHERE id IN ({", ".join("?" * len(shown))})"""
    summaries = []
    for session, sender, active_at, stored, message in await database.fetch(sql, *shown):
        state = decode_state(stored)
        text = previews.get(session) or (json.loads(message)["text"] if message else "")
        summaries.append(
            Summary(
                id=session,
                sender=sender,
                active_at=active_at,
                turns=state.turns,
                busy=state.busy,
                paused=state.settings.paused,
                channel=state.address.channel if state.address else None,
                preview=text[:_PREVIEW_CHARS],
            )
        )
    return Listing(sorted(summaries, key=lambda summary: shown.index(summary.id)), more=len(ids) > PAGE)
