"""Asks for a call's approval, and reads whether a message takes a waiting call back."""

import secrets

from turnout.catalog import Catalog
from turnout.conversation import approvals
from turnout.conversation.consent.requests import takes_back
from turnout.conversation.consent.rules import asked_since
from turnout.conversation.events import ApprovalRequested, Proposal
from turnout.conversation.state import CallRef, State, Work
from turnout.effects.job import Job
from turnout.storage import waiting
from turnout.storage.store import Store


async def granted(job: Job) -> tuple[str, ...]:
    """The roles that have approved the call that this turn is to make."""
    errand = job.turn.errand
    asked = await job.journal.event(job.session, errand.requested) if errand else None
    return (*asked.granted, *asked.roles.values()) if isinstance(asked, ApprovalRequested) else ()


async def request(job: Job, call: CallRef, judged: Proposal, granted: tuple[str, ...]) -> ApprovalRequested | None:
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
        granted=granted,
    )


async def taken_back(
    store: Store, catalog: Catalog, session: str, state: State, sender: str, text: str, now: float
) -> str | None:
    """The id of the call. A bare "never mind" is about whatever its sender asked for last."""
    own = [approval for approval in state.approvals if approval.origin.sender == sender]
    for approval in reversed(own):
        since = asked_since(state.work.get(sender, Work()), approval.seq, now)
        tool, asked = catalog.tools.get(approval.call.tool), await store.event(session, approval.seq)
        if not (tool and isinstance(asked, ApprovalRequested)) or any(a.call and a.call.tool == tool.id for a in since):
            continue
        if takes_back(text, tool, asked.arguments, by_name=bool(since) or approval.followed):
            return approval.call.id
    return None
