"""`apply`: the state after one event."""

import dataclasses
from typing import Any, Literal

from msgspec.structs import replace

from turnout.conversation import inbox
from turnout.conversation.consent import rules as consent
from turnout.conversation.effects import Finish
from turnout.conversation.events import (
    CallFinished,
    CallStarted,
    ConfirmationWithdrawn,
    Decided,
    Event,
    Forked,
    MessageReceived,
    MessagesReviewed,
    Proposal,
    ReplyDelivered,
    SettingsChanged,
    TurnEnded,
    TurnFailed,
    TurnStarted,
    TurnSteered,
)
from turnout.conversation.next_step import pending
from turnout.conversation.state import Ask, Boundary, Calling, CallRef, Deciding, Failed, Note, RunningTurn, State, Work
from turnout.errors import Code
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
            return _open_question(state, event)
        case SettingsChanged():
            return _change_settings(state, event.changes)
        case Forked():
            services = event.services
            state = replace(state, settings=event.settings, language=event.language)
            return replace(state, parent_services=services, active_services=services)
    return _apply_to_turn(state, state.turn, event) if state.turn else state


def _apply_to_turn(state: State, turn: RunningTurn, event: Event) -> State:
    match event:
        case TurnSteered():
            return _steer(state, turn)
        case Decided():
            return _take_decision(state, turn, event)
        case CallStarted():
            return _start_call(state, turn, event.call_id)
        case CallFinished():
            return _finish_call(state, turn, event)
        case MessagesReviewed():
            return _take_review(state, turn, event)
        case ConfirmationWithdrawn():
            return _withdraw(state, turn, event)
        case TurnFailed():
            return replace(state, turn=replace(_fail(turn, event.error.code), step=turn.step + 1))
        case TurnEnded():
            return _end_turn(state, turn, event)
    return state


def _start_turn(state: State, event: TurnStarted) -> State:
    first = state.waiting[0]
    turn = RunningTurn(
        event.turn_id,
        first.origin,
        first.budget,
        first.notes,
        first.notes,
        first.direct,
        interrupted=state.settings.paused,
    )
    language = _language(state, first.notes)
    return replace(state, turn=turn, waiting=state.waiting[1:], turns=state.turns + 1, language=language)


def _steer(state: State, turn: RunningTurn) -> State:
    steered = replace(
        turn,
        notes=turn.notes + turn.unread,
        fresh=turn.fresh + turn.unread,
        unread=(),
        # The draft is dropped, so whatever it answered is answered again.
        phase=Deciding(turn.results_unseen or turn.steps_used > 0),
        step=turn.step + 1,
        steps_used=max(turn.steps_used - 1, 0),  # A steer brings the step that it costs.
        asks=(),
        notice=None,
        trouble="write" if turn.trouble == "write" else None,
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
    )
    problems = [call.problem for call in event.calls if call.problem]
    if problems and not turn.unread:
        decided = _reject(decided, [problem.code for problem in problems])
    state = replace(state, turn=decided)
    if event.routing:
        state = replace(state, active_services=event.routing.services)
    if event.drop_pending and not turn.unread:
        state = _set_work(state, decided, Work(queue=state.work_of(turn.origin).queue))
    return state


def _reject(turn: RunningTurn, codes: list[Code]) -> RunningTurn:
    """A decider gets one chance to repair a call. No repair helps a write whose twin is still unknown."""
    if Code.TOOL_OUTCOME_UNKNOWN in codes:
        return _fail(turn, Code.TOOL_OUTCOME_UNKNOWN)
    if turn.repairs:
        return _fail(turn, codes[0])
    return replace(turn, repairs=1, trouble="call", phase=turn.phase if turn.calls.planned else Deciding(True))


def _fail(turn: RunningTurn, code: Code) -> RunningTurn:
    return replace(turn, phase=Failed(turn.calls.planned, turn.calls.running, code=code))


def _resume(turn: RunningTurn) -> RunningTurn:
    """On to the next decision, after any steer that waits."""
    return replace(turn, phase=(Boundary if turn.unread else Deciding)(turn.results_unseen))


def _kind(call: Proposal) -> Literal["confirmation", "input"]:
    return "confirmation" if call.judgement == "confirm" else "input"


def _ref(call: Proposal) -> CallRef:
    writes = call.effect == "write"
    return CallRef(call.id, call.tool, call.service, writes, call.idempotent or not writes, call.fingerprint)


def _start_call(state: State, turn: RunningTurn, call_id: str) -> State:
    work, planned = state.work_of(turn.origin), turn.calls.planned
    if work.question and work.question.call.id == call_id:
        # The yes is spent in the same commit that records the write as started, so it can never serve twice.
        call = work.question.call
        state = _set_work(state, turn, replace(work, question=None))
        turn = replace(turn, fresh=consent.use_up_answers(turn, call_id))
    else:
        call, planned = planned[0], planned[1:]
    turn = replace(_taking_up(turn, call), phase=Calling(planned, (*turn.calls.running, call)), step=turn.step + 1)
    called = state.called_services if call.service in state.called_services else (*state.called_services, call.service)
    return replace(state, turn=turn, called_services=called)


def _taking_up(turn: RunningTurn, call: CallRef) -> RunningTurn:
    return replace(turn, chosen=(*turn.chosen, call.tool), wrote=turn.wrote or call.writes)


def _finish_call(state: State, turn: RunningTurn, event: CallFinished) -> State:
    if event.outcome == "rejected":
        started = _start_call(state, turn, event.call_id)
        state, turn = replace(started, called_services=state.called_services), started.turn or turn
    planned = tuple(call for call in turn.calls.planned if call.id != event.call_id)
    running = tuple(call for call in turn.calls.running if call.id != event.call_id)
    if event.outcome == "failed":
        turn = replace(turn, trouble="write" if turn.calls.running[0].writes else turn.trouble or "call")
    fatal = event.error.code if event.error and event.outcome in ("unknown", "rejected") else None
    finished = replace(
        turn,
        phase=replace(turn.calls, planned=planned, running=running),
        asks=tuple(ask for ask in turn.asks if not (ask.call and ask.call.id == event.call_id)),
        spent=max(turn.spent, event.spent),
    )
    if fatal:
        finished = _fail(finished, fatal)
    return replace(state, turn=finished if planned or running or finished.failure else _resume(finished))


def _take_review(state: State, turn: RunningTurn, event: MessagesReviewed) -> State:
    turn = _resume(turn)
    work = state.work_of(turn.origin)
    if event.objection or work.question is None:
        withdrawn = ConfirmationWithdrawn(at=event.at, turn_id=turn.id, call_id=event.call_id, reason="objection")
        return _withdraw(state, turn, withdrawn)
    question = replace(work.question, cleared=work.question.cleared + event.message_ids)
    return _set_work(state, turn, replace(work, question=question))


def _withdraw(state: State, turn: RunningTurn, event: ConfirmationWithdrawn) -> State:
    work = state.work_of(turn.origin)
    if work.question and consent.is_confirmed(turn, work.question):
        turn = replace(turn, held_back=work.question.ask)
    if event.reason != "replaced":
        fresh = consent.use_up_answers(turn, event.call_id)
        turn = _resume(replace(turn, fresh=fresh, notice=None if fresh else event.reason))
    return _set_work(state, turn, consent.withdraw(work, event))


def _set_work(state: State, turn: RunningTurn, work: Work) -> State:
    return replace(state, turn=turn, work=consent.with_work(state, turn.origin.sender, work))


def _end_turn(state: State, turn: RunningTurn, event: TurnEnded) -> State:
    work = state.work
    if not turn.direct and (turn.asks or turn.origin.sender in work):
        ending = pending(state, event.at)
        asked = ending.ask if isinstance(ending, Finish) else None
        for call in (ask.call for ask in turn.asks if ask.call):
            turn = _taking_up(turn, call)
        left = consent.carry_over(turn, state.work_of(turn.origin), asked, state.seq, event.at)
        work = consent.with_work(state, turn.origin.sender, left)
    return replace(state, turn=None, waiting=inbox.release_unread(state, turn), work=work)


def _open_question(state: State, event: ReplyDelivered) -> State:
    for sender, work in state.work.items():
        question = work.question
        if question and question.call.id == event.confirmation_id and question.open_after is None:
            opened = replace(work, question=replace(question, open_after=state.seq))
            return replace(state, work={**state.work, sender: opened})
    return state


def _change_settings(state: State, changes: dict[str, Any]) -> State:
    state = replace(state, settings=dataclasses.replace(state.settings, **changes))
    if not changes.get("paused"):
        return state
    # A yes to the operator must not confirm what the assistant had asked before.
    return replace(state, work={}, turn=state.turn and replace(state.turn, interrupted=True))
