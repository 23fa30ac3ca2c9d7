"""Asks for a call's approval, and reads whether a message takes a waiting call back."""

import secrets

from turnout.catalog import Catalog
from turnout.conversation import approvals
from turnout.conversation.consent.requests import takes_back
from turnout.conversation.consent.rules import open_asks
from turnout.conversation.events import ApprovalRequested, Proposal
from turnout.conversation.state import CallRef, State, Work
from turnout.effects.job import Job
from turnout.storage import waiting
from turnout.storage.store import Store


async def request(job: Job, call: CallRef, judged: Proposal) -> ApprovalRequested | None:
    """None if the session has too many that wait."""
    sender = job.turn.origin.sender
    joins = await waiting.approvals_like(job.journal.store, judged.fingerprint, sender)
    is_new = not (joins or approvals.approved_twin(job.state, call, sender))
    if is_new and len(job.state.approvals) >= approvals.MAX_WAITING:
        return None
    return ApprovalRequested(
        at=job.now,
        turn_id=job.turn.id,
        call_id=call.id,
        tool=call.tool,
        arguments=judged.arguments,
        labels=judged.labels,
        sender=sender,
        fingerprint=judged.fingerprint,
        expires_at=job.now + job.catalog.config.approval_ttl,
        roles={secrets.token_hex(12): role for role in judged.approvers if is_new},
        joins=tuple(joins),
    )


async def taken_back(
    store: Store, catalog: Catalog, session: str, state: State, sender: str, text: str, now: float
) -> str | None:
    """The id of the call. A "never mind" is about whatever its sender asked for last."""
    own = [approval for approval in state.approvals if approval.origin.sender == sender]
    newest_ask = max((ask.seq for ask in open_asks(state.work.get(sender, Work()), now)), default=0) if own else 0
    for approval in (one for one in reversed(own) if one.seq > newest_ask):
        tool, asked = catalog.tools.get(approval.call.tool), await store.event(session, approval.seq)
        if tool and isinstance(asked, ApprovalRequested) and takes_back(text, tool, asked.arguments):
            return approval.call.id
    return None
