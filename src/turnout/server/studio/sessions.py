"""Finds sessions, in SQL that SQLite and PostgreSQL both speak. Each query reads a bounded stretch of one index."""

import json
from dataclasses import dataclass, replace
from typing import Any

from turnout.conversation.events import Forked, MessageReceived
from turnout.conversation.stored_state import decode_state
from turnout.records import Message
from turnout.runtime.runtime import Runtime
from turnout.server.studio.index.search import saying
from turnout.storage.database import Database
from turnout.storage.store import Store, decode_event

PAGE = 50
EVENTS_PAGE = 200
_LATEST_EVENTS = 100
_PREVIEW_CHARS = 160
# PostgreSQL may sort by a language's rules, which put other names among those that share a prefix.
_PREFIX_REACH = 1000
_CONVERSATIONS = "substr(id, 1, 7) <> 'invoke:'"  # As the partial index has it, or the index is not used.


@dataclass(frozen=True)
class Summary:
    id: str
    epoch: str
    sender: str
    active_at: float
    turns: int
    busy: bool
    paused: bool
    channel: str | None
    preview: str
    event: int | None = None
    """The one that a search or a figure led to."""


@dataclass(frozen=True)
class Listing:
    sessions: list[Summary]
    more: bool
    behind: int = 0
    """How many sessions are not in the index yet."""


async def recent(database: Database, before_at: float, before_id: str) -> Listing:
    sql = f"""SELECT id FROM turnout_sessions WHERE {_CONVERSATIONS} AND (active_at, id) < (?, ?)
        ORDER BY active_at DESC, id DESC LIMIT {PAGE + 1}"""
    ids = [row[0] for row in await database.fetch(sql, before_at, before_id)]
    return Listing(await summaries(database, ids[:PAGE]), more=len(ids) > PAGE)


async def search(database: Database, wanted: str) -> Listing:
    """The session of that id, that sender's latest ones, ids and senders that start so, then messages and replies."""
    by_id = await _starting_with(database, "id", wanted)
    sql = f"SELECT id FROM turnout_sessions WHERE sender = ? ORDER BY active_at DESC LIMIT {PAGE + 1}"
    of_sender = [row[0] for row in await database.fetch(sql, wanted)]
    by_sender = await _starting_with(database, "sender", wanted)
    by_text = await saying(database, wanted, PAGE + 1)
    exact = [wanted] if wanted in by_id else []
    ids = list(dict.fromkeys([*exact, *of_sender, *by_id, *by_sender, *by_text]))
    return Listing([pointing_at(one, by_text) for one in await summaries(database, ids[:PAGE])], more=len(ids) > PAGE)


def pointing_at(summary: Summary, events: dict[str, tuple[int, str]]) -> Summary:
    seq, text = events.get(summary.id, (None, ""))
    return replace(summary, event=seq, preview=text[:_PREVIEW_CHARS] or summary.preview)


async def events_before(runtime: Runtime, session: str, before: int) -> list[dict[str, Any]]:
    """Event ids have no gaps, so the page before an id is a range."""
    after = max(before - 1 - EVENTS_PAGE, 0)
    events = await runtime.events(session, after=after, limit=max(before - 1 - after, 0))
    if events and events[0]["type"] == "forked":
        forked = await runtime.parts.journal.store.event(session, 1)
        events[0]["copied"] = [
            {"messages": [entry.text for entry in turn.entries if isinstance(entry, Message)], "reply": turn.reply}
            for turn in (forked.history if isinstance(forked, Forked) else ())
        ]
    return events


async def speaker(store: Store, session: str) -> dict[str, Any] | None:
    """Who last wrote in it or, in a new fork, in its parent."""
    sql = "SELECT data FROM turnout_events WHERE session = ? AND type = 'message_received' ORDER BY seq DESC LIMIT 1"
    parents = await store.database.fetch("SELECT parent FROM turnout_forks WHERE session = ?", session)
    for name in (session, *(parent for (parent,) in parents)):
        for (data,) in await store.database.fetch(sql, name):
            if isinstance(message := decode_event(data), MessageReceived):
                return {"sender": message.sender.id, "roles": message.sender.roles, "agent": message.agent}
    return None


async def _starting_with(database: Database, column: str, prefix: str) -> list[str]:
    sql = f"SELECT id, {column} FROM turnout_sessions WHERE {column} >= ? ORDER BY {column} LIMIT {_PREFIX_REACH}"
    return [session for session, name in await database.fetch(sql, prefix) if name.startswith(prefix)]


async def summaries(database: Database, ids: list[str]) -> list[Summary]:
    """In the order of `ids`."""
    if not ids:
        return []
    sql = f"""SELECT id, sender, active_at, state, (
            SELECT data FROM turnout_events e
            WHERE e.session = s.id AND e.seq > s.seq - {_LATEST_EVENTS} AND e.type = 'message_received'
            ORDER BY e.seq DESC LIMIT 1
        ) FROM turnout_sessions s WHERE id IN ({", ".join("?" * len(ids))})"""
    found = []
    for session, sender, active_at, stored, message in await database.fetch(sql, *ids):
        state = decode_state(stored)
        found.append(
            Summary(
                id=session,
                epoch=state.epoch,
                sender=sender,
                active_at=active_at,
                turns=state.turns,
                busy=state.busy,
                paused=state.settings.paused,
                channel=state.address.channel if state.address else None,
                preview=json.loads(message)["text"][:_PREVIEW_CHARS] if message else "",
            )
        )
    return sorted(found, key=lambda summary: ids.index(summary.id))
