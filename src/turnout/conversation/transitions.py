"""`apply`: the state after one event."""

from typing import Literal

from msgspec.structs import replace

from turnout.conversation import approvals, inbox, takeover
from turnout.conversation.consent import work as consent
from turnout.conversation.effects import Finish
from turnout.conversation.events import (
    ApprovalAnswered,
    ApprovalClosed,
    ApprovalRequested,
    CallFinished,
    CallStarted,
    ConfirmationWithdrawn,
    Decided,
    Event,
    Forked,
    HandoffTimedOut,
    MessageReceived,
    MessagesReviewed,
    Proposal,
    ReplyDelivered,
    Said,
    SettingsChanged,
    Transcribed,
    TurnEnded,
    TurnFailed,
    TurnStarted,
    TurnSteered,
)
from turnout.conversation.next_step import pending
from turnout.conversation.state import Ask, Boundary, Calling, CallRef, Deciding, Failed, Note, RunningTurn, State, Work
from turnout.errors import RULED_OUT, Code
from turnout.language import Language


def apply(state: State, event: Event) -> State:
    state = replace(state, seq=state.seq + 1)
    match event:
        case MessageReceived():
            state = replace(state, address=event.address) if event.address else state
            return inbox.admit(state, event)[0]
        case TurnStarted():
            return _start_turn(state, event)
        case ReplyDelivered():
            return consent.after_delivery(state, event)
        case Said():
            return takeover.after_words(consent.after_words(state, event.text), event)
        case SettingsChanged():
            return takeover.change_settings(inbox.shorten_quiet_time(state, event.held_until), event)
        case HandoffTimedOut():
            return takeover.time_out(state)
        case ApprovalAnswered():
            return approvals.answer(state, event)
        case ApprovalClosed():
            return approvals.close(state, event)
        case Forked():
            services = event.services
            state = replace(state, settings=event.settings, language=event.language)
            return replace(state, parent_services=services, active_services=services)
    return _apply_to_turn(state, state.turn, event) if state.turn else state


def _apply_to_turn(state: State, turn: RunningTurn, event: Event) -> State:
    match event:
        case TurnSteered():
            return _steer(state, turn)
        case Transcribed():
            return inbox.take_transcription(state, turn, event)
        case Decided():
            return _take_decision(state, turn, event)
        case CallStarted():
            return _start_call(state, turn, event.call_id)
        case CallFinished():
            return _finish_call(state, turn, event)
        case ApprovalRequested():
            return _await_approval(state, turn, event)
        case MessagesReviewed():
            return consent.take_review(state, _resume(turn), event)
        case ConfirmationWithdrawn():
            turn = turn if event.reason == "replaced" else _resume(turn)
            return consent.withdraw(state, turn, event.call_id, event.reason)
        case TurnFailed():
            return replace(state, turn=replace(_fail(turn, event.error.code), step=turn.step + 1))
        case TurnEnded():
            return _end_turn(state, turn, event)
    return state


def _start_turn(state: State, event: TurnStarted) -> State:
    first = state.waiting[0]
    turn = RunningTurn(event.turn_id, first.origin, first.budget, first.notes, first.notes, first.direct)
    if any(note.media == "unreadable" for note in first.notes):
        turn = replace(turn, fresh=tuple(note for note in first.notes if note.media != "unreadable"))
    if errand := first.errand:  # It runs in a paused session too: an approval outlives a handoff.
        approved = (errand.call,) if errand.call and errand.kind == "approved" else ()
        turn = replace(turn, errand=errand, phase=Calling(approved) if approved else Boundary())
    elif state.settings.paused:
        turn = replace(turn, interrupted=True)
    language = _language(state, first.notes)
    return replace(state, turn=turn, waiting=state.waiting[1:], turns=state.turns + 1, language=language)


def _steer(state: State, turn: RunningTurn) -> State:
    steered = replace(
        turn,
        notes=turn.notes + turn.unread,
        fresh=turn.fresh + tuple(note for note in turn.unread if note.media != "unreadable"),
        unread=(),
        # The draft is dropped, so whatever it answered is answered again.
        phase=Deciding(turn.phase.results_unseen or turn.steps_used > 0),
        step=turn.step + 1,
        steps_used=max(turn.steps_used - 1, 0),  # A steer brings the step that it costs.
        asks=(),
        notice=turn.notice if turn.notice in ("unavailable", "taken_back") else None,
        trouble="write" if turn.trouble == "write" else None,
        hand_off=None,
    )
    return replace(state, turn=steered, language=_language(state, turn.unread))


def _language(state: State, notes: tuple[Note, ...]) -> Language | None:
    return next((note.language for note in reversed(notes) if note.language), state.language)


def _take_decision(state: State, turn: RunningTurn, event: Decided) -> State:
    allowed = [call for call in event.calls if call.judgement != "rejected"]
    asks = [Ask(_kind(call), _ref(call), state.seq, event.at) for call in allowed if call.judgement != "run"]
    planned = tuple(_ref(call) for call in allowed if call.judgement == "run")
    if event.options:
        asks, planned = [Ask("selection", _ref(allowed[0]) if allowed else None, state.seq, event.at)], ()
    tools = {call.tool for call in allowed}
    earlier = [ask for ask in turn.asks if ask.kind == "confirmation" or (ask.call and ask.call.tool not in tools)]
    decided = replace(
        turn,
        fresh=(),
        phase=Calling(planned) if planned else Boundary(),
        step=turn.step + 1,
        steps_used=turn.steps_used + 1,
        spent=max(turn.spent, event.spent),
        asks=(*earlier, *asks),
        trouble=None if event.calls else turn.trouble,
        asks_again=event.asks_again,
        hand_off=event.hand_off or turn.hand_off,
        missed=event.missed,
    )
    problems = [call.problem for call in event.calls if call.problem]
    if problems and not turn.unread:
        decided = _reject(decided, [problem.code for problem in problems])
    state = replace(state, turn=decided)
    if event.routing:
        state = replace(state, active_services=event.routing.services)
    if event.drop_pending and not turn.unread:
        state = consent.with_work(state, decided, Work(queue=state.work_of(turn.origin).queue))
    return state


def _reject(turn: RunningTurn, codes: list[Code]) -> RunningTurn:
    """A decider gets one chance to repair a call. No repair helps a write whose twin is still unknown."""
    if Code.TOOL_OUTCOME_UNKNOWN in codes:
        return _fail(turn, Code.TOOL_OUTCOME_UNKNOWN)
    if turn.repairs:
        return _fail(turn, codes[0])
    phase = Calling(turn.calls.planned, results_unseen=True) if turn.calls.planned else Deciding(True)
    return replace(turn, repairs=1, trouble="call", phase=phase)


def _fail(turn: RunningTurn, code: Code) -> RunningTurn:
    return replace(turn, phase=Failed(turn.calls.planned, turn.calls.running, code=code))


def _resume(turn: RunningTurn) -> RunningTurn:
    """On to the next decision, once no call is left, and after any steer that waits."""
    if turn.failure or turn.calls.planned or turn.calls.running:
        return turn
    return replace(turn, phase=(Boundary if turn.unread else Deciding)(turn.phase.results_unseen))


def _kind(call: Proposal) -> Literal["confirmation", "input"]:
    return "confirmation" if call.judgement == "confirm" else "input"


def _ref(call: Proposal) -> CallRef:
    writes = call.effect == "write"
    repeatable = call.idempotent or not writes
    return CallRef(call.id, call.tool, call.service, writes, repeatable, call.fingerprint, call.ruled)


def _take_up(state: State, turn: RunningTurn, call_id: str) -> tuple[State, RunningTurn, CallRef]:
    """The next call leaves the line. A yes is spent in the same commit, so it can never serve twice."""
    question, planned = state.work_of(turn.origin).question, turn.calls.planned
    if question and question.call.id == call_id:
        state, call = consent.spend_yes(state, turn, question), question.call
        turn = state.turn or turn
    else:
        call, planned = planned[0], planned[1:]
    phase = Calling(planned, turn.calls.running, turn.phase.results_unseen)
    return state, replace(_choose(turn, call), phase=phase, step=turn.step + 1), call


def _choose(turn: RunningTurn, call: CallRef) -> RunningTurn:
    return replace(turn, chosen=(*turn.chosen, call.tool), wrote=turn.wrote or call.writes)


def _start_call(state: State, turn: RunningTurn, call_id: str) -> State:
    state, turn, call = _take_up(state, turn, call_id)
    turn = replace(turn, phase=replace(turn.calls, running=(*turn.calls.running, call)))
    called = state.called_services if call.service in state.called_services else (*state.called_services, call.service)
    state = replace(state, turn=turn, called_services=called)
    return approvals.after_write(state, turn) if call.writes else state


def _await_approval(state: State, turn: RunningTurn, event: ApprovalRequested) -> State:
    state, turn, call = _take_up(state, turn, event.call_id)
    # The rest of its batch may build on it, and is skipped as after a write that failed.
    turn = replace(turn, awaits_approval=True, trouble="write" if turn.calls.planned else turn.trouble)
    state = replace(state, turn=_resume(turn))
    return approvals.request(state, turn, call, event)


def _finish_call(state: State, turn: RunningTurn, event: CallFinished) -> State:
    code = event.error.code if event.error else None
    fatal = event.outcome in ("unknown", "rejected")
    if event.outcome == "rejected":
        # A decider hears that a rule stopped its own call, and may offer something else.
        fatal = not (code in RULED_OUT and turn.calls.planned and not turn.direct)
        state, turn, call = _take_up(state, turn, event.call_id)
        turn = replace(turn, trouble="write" if call.writes else turn.trouble or "call")
    elif event.outcome == "failed":
        turn = replace(turn, trouble="write" if turn.calls.running[0].writes else turn.trouble or "call")
    planned = tuple(call for call in turn.calls.planned if call.id != event.call_id)
    running = tuple(call for call in turn.calls.running if call.id != event.call_id)
    finished = replace(
        turn,
        phase=replace(turn.calls, planned=planned, running=running, results_unseen=True),
        asks=tuple(ask for ask in turn.asks if not (ask.call and ask.call.id == event.call_id)),
        spent=max(turn.spent, event.spent),
    )
    return replace(state, turn=_fail(finished, code) if fatal and code else _resume(finished))


def _end_turn(state: State, turn: RunningTurn, event: TurnEnded) -> State:
    if event.result.status == "handed_off":
        state = consent.with_work(state, turn, Work())
    elif turn.asks or turn.origin.sender in state.work:
        ending = pending(state, event.at)
        asked = ending.ask if isinstance(ending, Finish) else None
        for call in (ask.call for ask in turn.asks if ask.call):
            turn = _choose(turn, call)
        state = consent.with_work(state, turn, consent.carry_over(state, turn, asked, event.result.reply, event.at))
    state = replace(state, turn=None, waiting=inbox.release_unread(state, turn))
    return takeover.after_turn(state, turn, event)
