"""A call that waits for someone else's yes. Its outcome comes back as a turn with no message."""

from typing import Literal

from msgspec.structs import replace

from turnout.conversation.events import ApprovalAnswered, ApprovalClosed, ApprovalRequested
from turnout.conversation.state import CallRef, Errand, OpenApproval, RunningTurn, State, WaitingTurn

MAX_WAITING = 32  # In one session, so that its state stays small.


def waiting_for(state: State, approval_id: str, now: float) -> OpenApproval | None:
    return next((one for one in state.approvals if approval_id in one.roles and now < one.expires_at), None)


def objection_to(approval: OpenApproval, answer: ApprovalAnswered) -> str | None:
    """Why this person may not answer it."""
    role = approval.roles[answer.approval_id]
    if role not in answer.by.roles:
        return f"this approval needs the role {role!r}, which {answer.by.id!r} does not hold"
    return "nobody may answer their own request" if answer.by.id == approval.origin.sender else None


def request(state: State, turn: RunningTurn, call: CallRef, event: ApprovalRequested) -> State:
    if not event.roles:
        return state
    approval = OpenApproval(call, state.seq, turn.origin, turn.budget, event.at, event.expires_at, event.roles)
    return replace(state, approvals=(*state.approvals, approval))


def after_write(state: State, turn: RunningTurn) -> State:
    if turn.errand or not state.approvals:
        return state
    marked = (replace(one, followed=one.followed or one.origin.sender == turn.origin.sender) for one in state.approvals)
    return replace(state, approvals=tuple(marked))


def answer(state: State, event: ApprovalAnswered) -> State:
    approval = next(one for one in state.approvals if event.approval_id in one.roles)
    left = {name: role for name, role in approval.roles.items() if name != event.approval_id}
    if event.decision == "reject" or not left:
        return _conclude(state, approval, "approved" if event.decision == "approve" else "rejected")
    return replace(
        state, approvals=tuple(replace(one, roles=left) if one is approval else one for one in state.approvals)
    )


def expired(state: State, now: float) -> ApprovalClosed | None:
    late = (one for one in state.approvals if one.expires_at <= now)
    return next((ApprovalClosed(at=now, call_id=one.call.id, reason="expired") for one in late), None)


def taken_back(state: State, turn: RunningTurn, now: float) -> ApprovalClosed | None:
    # Race: the last approval can arrive while the customer's "never mind" waits for its turn. The customer wins,
    # because the approved call waits behind that message. See test_a_withdrawal_ahead_of_the_approval_wins.
    for call_id in filter(None, (note.takes_back for note in turn.fresh)):
        if any(one.call.id == call_id for one in state.approvals) or any(_runs(w, call_id) for w in state.waiting):
            return ApprovalClosed(at=now, call_id=call_id, reason="withdrawn")
    return None


def close(state: State, event: ApprovalClosed) -> State:
    if event.reason == "expired":
        return _conclude(state, next(one for one in state.approvals if one.call.id == event.call_id), "expired")
    assert state.turn
    fresh = tuple(note for note in state.turn.fresh if note.takes_back != event.call_id)
    return replace(
        state,
        turn=replace(state.turn, fresh=fresh, notice="taken_back"),
        approvals=tuple(one for one in state.approvals if one.call.id != event.call_id),
        waiting=tuple(waiting for waiting in state.waiting if not _runs(waiting, event.call_id)),
    )


def approved_twin(state: State, call: CallRef, sender: str) -> bool:
    """An equal call is approved, and only waits for its turn to run."""
    errands = (waiting.errand for waiting in state.waiting if waiting.origin.sender == sender)
    return any(e and e.kind == "approved" and e.call and e.call.fingerprint == call.fingerprint for e in errands)


def _runs(waiting: WaitingTurn, call_id: str) -> bool:
    errand = waiting.errand
    return bool(errand and errand.kind == "approved" and errand.call and errand.call.id == call_id)


def _conclude(state: State, approval: OpenApproval, kind: Literal["approved", "rejected", "expired"]) -> State:
    errand = Errand(kind, state.seq, approval.call, approval.seq)
    return replace(
        state,
        approvals=tuple(one for one in state.approvals if one is not approval),
        waiting=(*state.waiting, WaitingTurn(approval.origin, approval.budget, (), direct=True, errand=errand)),
    )
