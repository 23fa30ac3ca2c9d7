"""Everything that waits for a person, as one queue."""

from typing import Any, Literal, TypeAlias

from turnout.conversation.events import ApprovalRequested, CallFinished, Event, Said, TurnEnded
from turnout.errors import Code, RequestError
from turnout.server.studio.sessions import summaries
from turnout.storage.database import Database
from turnout.storage.outbox import text_of
from turnout.storage.store import decode_event

Kind: TypeAlias = Literal["handoff", "approval", "write", "reply"]

PAGE = 25
_REFUSED = "refusal IS NOT NULL AND refusal <> ''"  # An empty one marks a reply that waits for its chat to write.
# The column that dates an item, those of its id and of one more detail, and where the items are.
_KINDS: dict[Kind, tuple[str, str, str, str]] = {
    "handoff": ("since", "session", "claimed_by", "turnout_handoffs"),
    "approval": ("at", "id", "role", "turnout_approvals"),
    "write": ("at", "id", "tool", "turnout_unknown_writes"),
    "reply": ("due_at", "channel", "refusal", f"turnout_outbox WHERE {_REFUSED}"),
}


async def counts(database: Database, now: float) -> dict[str, Any]:
    sizes = ", ".join(f"(SELECT count(*) FROM {source})" for *_, source in _KINDS.values())
    [row] = await database.fetch(f"SELECT {sizes}")
    # A reply that an operator has just retried has one attempt too, but is due at once.
    sql = """SELECT channel, count(*) FROM turnout_outbox
        WHERE refusal IS NULL AND (attempts > 1 OR (attempts = 1 AND due_at > ?)) GROUP BY channel ORDER BY channel"""
    failing = [{"channel": name, "replies": size} for name, size in await database.fetch(sql, now)]
    return {"counts": dict(zip(_KINDS, row, strict=True)), "failing": failing}


async def page(database: Database, only: Kind | None, offset: int) -> list[dict[str, Any]]:
    """The longest wait first."""
    every = " UNION ALL ".join(
        f"SELECT '{kind}' AS kind, {since} AS since, {name} AS id, {detail} AS detail, session, seq FROM {source}"
        for kind, (since, name, detail, source) in _KINDS.items()
        if only in (None, kind)
    )
    order = "ORDER BY w.since, w.session, w.seq, w.id"
    sql = f"""SELECT w.kind, w.since, w.id, w.detail, w.session, w.seq, e.data
        FROM (SELECT * FROM ({every}) w {order} LIMIT {PAGE} OFFSET ?) w
        LEFT JOIN turnout_events e ON e.session = w.session AND e.seq = w.seq {order}"""
    rows = await database.fetch(sql, offset)
    sessions = {one.id: one for one in await summaries(database, list({row[4] for row in rows}))}
    items = []
    for kind, since, name, detail, session, seq, data in rows:
        about = sessions.get(session)
        item = {"kind": kind, "since": since, "session": session, "seq": seq, "sender": about and about.sender}
        item |= {"epoch": about and about.epoch, "channel": about and about.channel, "preview": about and about.preview}
        item |= _details(kind, name, detail, decode_event(data) if data else None)
        if kind == "write" and about:
            item["sender"] = await _writer(database, session, seq) or about.sender
        items.append(item)
    return items


def _details(kind: Kind, name: str, detail: str | None, event: Event | None) -> dict[str, Any]:
    match kind, event:
        case "handoff", TurnEnded(handoff=opened) if opened:
            return {"sender": opened.sender, "reason": opened.reason, "holder": detail, "gathered": opened.gathered}
        case "approval", ApprovalRequested() as asked:
            call = {"tool": asked.tool, "arguments": asked.arguments, "labels": asked.labels}
            return {"id": name, "role": detail, "sender": asked.sender, "expires_at": asked.expires_at, **call}
        case "write", CallFinished() as call:
            cause = call.error and call.error.message
            return {"id": name, "tool": call.tool, "arguments": call.arguments, "cause": cause}
        case "reply", (TurnEnded() | Said()) as reply:
            return {"channel": name, "text": text_of(reply), "cause": detail}
    return {"id": name, "tool": detail}  # An unknown write outlives its session.


async def _writer(database: Database, session: str, seq: int) -> str | None:
    """Who began the turn in which this event happened. In a group, someone else may have written since."""
    sql = """SELECT e.data FROM turnout_messages m JOIN turnout_events e ON e.session = m.session AND e.seq = m.seq
        WHERE m.session = ? AND m.seq < ? AND (m.ended IS NULL OR m.ended > ?) ORDER BY m.seq LIMIT 1"""
    messages = [decode_event(data) for (data,) in await database.fetch(sql, session, seq, seq)]
    return next((message.sender.id for message in messages if message.type == "message_received"), None)


async def dismiss_reply(database: Database, session: str, reply_id: int) -> None:
    """It leaves the queue. The session's timeline goes on showing that it was not delivered."""
    sql = f"DELETE FROM turnout_outbox WHERE session = ? AND seq = ? AND {_REFUSED}"
    if not await database.commit([(sql, (session, reply_id))]):
        raise RequestError(f"session {session!r} has no refused reply {reply_id}", Code.NOT_FOUND)


async def dismiss_replies(database: Database, until: float) -> None:
    """Those that were refused after the page was drawn stay."""
    await database.commit([(f"DELETE FROM turnout_outbox WHERE {_REFUSED} AND due_at <= ?", (until,))])
