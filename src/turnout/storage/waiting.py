"""The handoffs and approvals that wait for an operator, across all sessions."""

from datetime import UTC, datetime

from turnout.conversation.events import ApprovalRequested, TurnEnded
from turnout.conversation.results import Approval, Handoff
from turnout.storage.store import Store, decode_event

_ITS_EVENT = "w JOIN turnout_events e ON e.session = w.session AND e.seq = w.seq"


async def handoffs(store: Store, limit: int) -> list[Handoff]:
    """Oldest first."""
    sql = f"""SELECT w.session, w.since, w.claimed_by, e.data FROM turnout_handoffs {_ITS_EVENT}
        ORDER BY w.since, w.session LIMIT ?"""
    listed = []
    for session, since, claimed_by, data in await store.database.fetch(sql, limit):
        ended = decode_event(data)
        assert isinstance(ended, TurnEnded) and ended.handoff
        opened, moment = ended.handoff, datetime.fromtimestamp(since, UTC)
        listed.append(Handoff(session, opened.sender, opened.reason, moment, claimed_by, list(opened.gathered)))
    return listed


async def approvals(store: Store, limit: int) -> list[Approval]:
    """Oldest first."""
    sql = f"SELECT w.id, w.session, w.role, e.data FROM turnout_approvals {_ITS_EVENT} ORDER BY w.at, w.id LIMIT ?"
    listed = []
    for approval_id, session, role, data in await store.database.fetch(sql, limit):
        asked = decode_event(data)
        assert isinstance(asked, ApprovalRequested)
        expires_at = datetime.fromtimestamp(asked.expires_at, UTC)
        listed.append(Approval(approval_id, session, asked.sender, asked.tool, asked.arguments, role, expires_at))
    return listed


async def session_of_approval(store: Store, approval_id: str) -> str | None:
    rows = await store.database.fetch("SELECT session FROM turnout_approvals WHERE id = ?", approval_id)
    return rows[0][0] if rows else None


async def approvals_like(store: Store, fingerprint: str, sender: str) -> list[str]:
    """The ids of the approvals that this sender's equal call waits for, in any session."""
    sql = "SELECT id FROM turnout_approvals WHERE fingerprint = ? AND sender = ? ORDER BY at, id"
    return [row[0] for row in await store.database.fetch(sql, fingerprint, sender)]
