"""The state machine as a host uses it: offer an event, store what comes back, perform what is next.

Time is an argument and effects are return values, so every race is decided here, by the order of the commits.
"""

from dataclasses import replace

from turnout.conversation import approvals, inbox
from turnout.conversation.effects import Effect, Finish, Review, Write
from turnout.conversation.events import (
    ApprovalAnswered,
    ApprovalRequested,
    CallFinished,
    CallStarted,
    ConfirmationWithdrawn,
    Decided,
    Event,
    Forked,
    MessageReceived,
    MessagesReviewed,
    Said,
    SettingsChanged,
    Transcribed,
    TurnEnded,
    TurnFailed,
)
from turnout.conversation.next_step import due, ids_of, pending
from turnout.conversation.state import Deciding, RunningTurn, State
from turnout.conversation.transitions import apply


def advance(state: State, event: Event | None, now: float) -> tuple[State, list[Event]]:
    """The next state, and the events to store in one commit: `event`, then all that follows from it with no I/O.

    An event that the session has moved past gives no events. None only lets time pass.
    """
    if event is not None and not _expected(state, event, now):
        return state, []
    if isinstance(event, MessageReceived):
        event = replace(event, verdict=inbox.admit(state, event)[1])
    elif isinstance(event, Said):
        event = replace(event, address=event.address or state.address)
    events: list[Event] = []
    upcoming = event or due(state, now) or pending(state, now)
    while isinstance(upcoming, Event):
        events.append(upcoming)
        state = apply(state, upcoming)
        upcoming = due(state, now) or pending(state, now)
    return state, events


def next_effect(state: State) -> Effect | None:
    """What a stored state waits for. It needs no clock: a timer that is due shows as a `Wait` in the past."""
    upcoming = pending(state, 0)
    assert not isinstance(upcoming, Event), "`advance` leaves no event behind"
    return upcoming


def _expected(state: State, event: Event, now: float) -> bool:
    if turn_id := getattr(event, "turn_id", None):
        turn = state.turn
        return turn is not None and turn.id == turn_id and _turn_expects(state, turn, event, now)
    if isinstance(event, ApprovalAnswered):
        approval = approvals.waiting_for(state, event.approval_id, now)
        return approval is not None and approvals.objection_to(approval, event) is None
    if isinstance(event, Forked):
        return state.seq == 0
    # Nothing else may bring an erased session back.
    creates = isinstance(event, MessageReceived | Said) or (isinstance(event, SettingsChanged) and not event.held_until)
    return state.seq > 0 or creates


def _turn_expects(state: State, turn: RunningTurn, event: Event, now: float) -> bool:
    match event:
        case Decided():
            return isinstance(turn.phase, Deciding) and turn.step == event.step
        case TurnFailed():
            return turn.step == event.step and not turn.failure
        case Transcribed():
            return any(note.id == event.message_id and note.media == "pending" for note in state.open_notes())
        case CallFinished() if event.outcome != "rejected":
            return any(call.id == event.call_id for call in turn.calls.running)
    match event, pending(state, now):
        case (CallStarted(call_id=name) | CallFinished(call_id=name) | ApprovalRequested(call_id=name), Write(call)):
            return call.id == name
        case (MessagesReviewed(call_id=name, message_ids=reviewed), Review(_, call, unreviewed)):
            return call.id == name and set(reviewed) <= set(unreviewed)
        case (ConfirmationWithdrawn(call_id=name), Review(ask) | Finish(_, ask)):
            return bool(ask and ask.call and ask.call.id == name)
        case (TurnEnded(result=result, message_ids=message_ids), Finish(status, ask)):
            asked = ask.call.id if ask and ask.call and ask.kind == "confirmation" else None
            worded = result.status, result.confirmation and result.confirmation.id, message_ids
            return worded == (status, asked, ids_of(turn.notes))
    return False
