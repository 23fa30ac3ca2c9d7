"""The state machine as a host uses it: offer an event, store what comes back, perform what is next.

Time is an argument and effects are return values, so every race is decided here, by the order of the commits.
"""

from dataclasses import replace

from turnout.conversation import inbox
from turnout.conversation.effects import Effect, Finish, Review, Write
from turnout.conversation.events import (
    CallFinished,
    CallStarted,
    Decided,
    Event,
    Forked,
    MessageReceived,
    MessagesReviewed,
    Said,
    SettingsChanged,
    TurnEnded,
    TurnFailed,
)
from turnout.conversation.next_step import ids_of, pending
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
    upcoming = event or pending(state, now)
    while isinstance(upcoming, Event):
        events.append(upcoming)
        state = apply(state, upcoming)
        upcoming = pending(state, now)
    return state, events


def next_effect(state: State) -> Effect | None:
    """What a stored state waits for. It needs no clock: a timer that is due shows as a `Wait` in the past."""
    upcoming = pending(state, 0)
    assert not isinstance(upcoming, Event), "`advance` leaves no event behind"
    return upcoming


def _expected(state: State, event: Event, now: float) -> bool:
    if isinstance(event, Decided | TurnFailed | CallStarted | CallFinished | MessagesReviewed | TurnEnded):
        turn = state.turn
        return turn is not None and turn.id == event.turn_id and _turn_expects(state, turn, event, now)
    if isinstance(event, Forked):
        return state.seq == 0
    # Nothing else may bring an erased session back.
    return state.seq > 0 or isinstance(event, MessageReceived | Said | SettingsChanged)


def _turn_expects(state: State, turn: RunningTurn, event: Event, now: float) -> bool:
    match event:
        case Decided():
            return isinstance(turn.phase, Deciding) and turn.step == event.step
        case TurnFailed():
            return turn.step == event.step and not turn.failure
        case CallFinished() if event.outcome != "rejected":
            return any(call.id == event.call_id for call in turn.calls.running)
    match event, pending(state, now):
        case (CallStarted(call_id=call_id) | CallFinished(call_id=call_id), Write(call)):
            return call.id == call_id
        case (MessagesReviewed(call_id=call_id), Review(_, call)):
            return call.id == call_id
        case (TurnEnded(result=result, message_ids=message_ids), Finish(status)):
            return status == result.status and message_ids == ids_of(turn.notes)
    return False
