"""How much waits in the database, and since when."""

import asyncio
import json
from typing import NamedTuple

from turnout.conversation.stored_state import decode_state
from turnout.storage.database import Database, Rows

# The column that dates an item, and where the items are.
_QUEUES = {
    "busy_sessions": ("active_at", "turnout_sessions WHERE busy = 1"),
    "refused_replies": ("due_at", "turnout_outbox WHERE refusal IS NOT NULL AND refusal <> ''"),
    "held_replies": ("due_at", "turnout_outbox WHERE refusal IS NOT NULL AND refusal = ''"),
    "unknown_writes": ("at", "turnout_unknown_writes"),
    "handoffs": ("since", "turnout_handoffs"),
    "unclaimed_handoffs": ("since", "turnout_handoffs WHERE claimed_by IS NULL"),
    "approvals": ("at", "turnout_approvals"),
    "reminders": ("due_at", "turnout_scheduled WHERE kind = 'reminder' AND due_at IS NOT NULL"),
    "notices": ("due_at", "turnout_scheduled WHERE kind = 'notice' AND due_at IS NOT NULL"),
}


class Backlog(NamedTuple):
    size: int
    since: float | None


async def backlogs(database: Database) -> dict[str, Backlog]:
    busy = await database.fetch("SELECT state FROM turnout_sessions WHERE busy = 1")
    # A reply's `due_at` moves on with every attempt, so its age is its event's.
    sql = """SELECT e.data FROM turnout_outbox o JOIN turnout_events e ON e.session = o.session AND e.seq = o.seq
        WHERE o.refusal IS NULL"""
    found = await asyncio.to_thread(_inbox_and_outbox, busy, await database.fetch(sql))
    for name, (column, source) in _QUEUES.items():
        [row] = await database.fetch(f"SELECT count(*), min({column}) FROM {source}")
        found[name] = Backlog(*row)
    return found


def _inbox_and_outbox(states: Rows, replies: Rows) -> dict[str, Backlog]:
    times = {
        "inbox": [note.at for (state,) in states for note in decode_state(state).open_notes()],
        "outbox": [json.loads(reply)["at"] for (reply,) in replies],
    }
    return {name: Backlog(len(each), min(each, default=None)) for name, each in times.items()}
