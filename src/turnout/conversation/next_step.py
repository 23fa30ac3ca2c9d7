"""`pending`: what should happen next in a session. The order of the checks is the order of the rules."""

from turnout.conversation import approvals, takeover
from turnout.conversation.consent import rules as consent
from turnout.conversation.effects import Decide, Effect, Finish, Read, Recover, Transcribe, Wait, Write
from turnout.conversation.events import (
    CallFinished,
    CallStarted,
    ConfirmationWithdrawn,
    Event,
    TurnFailed,
    TurnStarted,
    TurnSteered,
)
from turnout.conversation.state import Deciding, Note, RunningTurn, State, Work
from turnout.errors import Code
from turnout.records import Problem, Status

_STATUS_OF_ASK: dict[str, Status] = {
    "confirmation": "needs_confirmation",
    "input": "needs_input",
    "selection": "needs_selection",
}


def pending(state: State, now: float) -> Effect | Event | None:
    """An effect for the host to perform, an event that follows with no I/O, or None when the session is idle."""
    turn = state.turn
    if turn is None:
        return _next_turn(state, now)
    work = state.work_of(turn.origin)
    if work.question and _moves_to_another_write(turn):
        return ConfirmationWithdrawn(at=now, turn_id=turn.id, call_id=work.question.call.id, reason="replaced")
    if step := _next_call(turn, now):
        return step
    if turn.failure:
        return _handoff(state, turn) or Finish("interrupted" if turn.interrupted else "error")
    if turn.errand and turn.awaits_approval:
        return Finish("needs_approval")
    if turn.errand:
        return Finish("completed" if turn.errand.kind in ("approved", "nobody_came") and not turn.trouble else "error")
    needs_decision = _needs_decision(turn, work)
    # Race: a steer can arrive while the reply is being written. The steer wins, so the person gets one answer to
    # both. See test_a_steer_during_the_reply_takes_one_more_step.
    if turn.unread and not turn.interrupted and not (isinstance(turn.phase, Deciding) and needs_decision):
        return TurnSteered(at=now, turn_id=turn.id, message_ids=ids_of(turn.unread))
    if unheard := next((note for note in turn.fresh if note.media == "pending"), None):
        return Transcribe(unheard.id)
    if answer := approvals.taken_back(state, turn, now) or consent.next_for_question(state, turn, now):
        return answer
    if turn.interrupted:
        return Finish("interrupted")
    if not needs_decision:
        return _handoff(state, turn) or _ending(turn, work)
    if turn.steps_used >= turn.budget.max_steps:
        problem = Problem(Code.TURN_STEP_LIMIT, f"the turn used all of its {turn.budget.max_steps} steps (max_steps)")
        return TurnFailed(at=now, turn_id=turn.id, step=turn.step, error=problem)
    return _out_of_time(turn, now) or Decide()


def due(state: State, now: float) -> Event | None:
    """What follows from `state.deadline` having passed."""
    return None if state.deadline is None else approvals.expired(state, now) or takeover.timed_out(state, now)


def ids_of(notes: tuple[Note, ...]) -> tuple[str, ...]:
    return tuple(note.id for note in notes)


def timeout_of(turn: RunningTurn) -> Problem:
    return Problem(Code.TURN_TIMEOUT, f"the turn took more than {turn.budget.turn_timeout:g} seconds (turn_timeout)")


def _next_turn(state: State, now: float) -> Wait | TurnStarted | None:
    if not state.waiting:
        return None
    first = state.waiting[0]
    if first.starts_at > now:
        return Wait(first.starts_at)
    return TurnStarted(at=now, turn_id=f"{state.epoch}-{state.turns + 1}", message_ids=ids_of(first.notes))


def _moves_to_another_write(turn: RunningTurn) -> bool:
    asked = any(ask.call and (ask.call.writes or ask.kind == "confirmation") for ask in turn.asks)
    return asked or any(call.writes for call in turn.calls.planned)


def _next_call(turn: RunningTurn, now: float) -> Effect | Event | None:
    """Calls keep their order: neighbouring reads run together, and each write runs alone."""
    calls = turn.calls
    planned, running = calls.planned, calls.running
    if not (planned or running or turn.asks):
        return None
    if running and running[0].writes:
        return Recover(running[0])
    # Race: a steer or an interrupt can arrive while the decider thinks. The message wins: nothing that was decided
    # without it starts or is asked about. See test_a_steer_while_deciding_skips_the_stale_call.
    stale = bool(turn.unread or turn.interrupted or turn.failure)
    dropped = [*planned] if stale or turn.trouble == "write" else []
    dropped += [ask.call for ask in turn.asks if ask.call] if stale else []
    if dropped:
        return CallFinished(at=now, turn_id=turn.id, call_id=dropped[0].id, tool=dropped[0].tool, outcome="skipped")
    if not planned or (running and planned[0].gated):
        return Read(running) if running else None
    call = planned[0]
    start = Write(call) if call.gated else CallStarted(at=now, turn_id=turn.id, call_id=call.id, tool=call.tool)
    return _out_of_time(turn, now) or start


def _out_of_time(turn: RunningTurn, now: float) -> TurnFailed | None:
    if turn.spent < turn.budget.turn_timeout:
        return None
    return TurnFailed(at=now, turn_id=turn.id, step=turn.step, error=timeout_of(turn))


def _needs_decision(turn: RunningTurn, work: Work) -> bool:
    if turn.direct:
        return bool(turn.fresh)
    return turn.phase.results_unseen or not consent.only_stray_answers(turn, work)


def _handoff(state: State, turn: RunningTurn) -> Finish | None:
    reason = takeover.reason_to_hand_off(state, turn)
    return Finish("handed_off", handoff=reason) if reason else None


def _ending(turn: RunningTurn, work: Work) -> Finish:
    ask, stray = consent.next_ask(turn, work), bool(turn.fresh)
    if stray:
        ask = consent.standing_question(turn, work) or ask
    notice = "closed" if stray and not ask else turn.notice
    if turn.awaits_approval and not (ask and ask.kind != "confirmation"):
        return Finish("needs_approval", ask, notice)
    if ask:
        return Finish(_STATUS_OF_ASK[ask.kind], ask, notice)
    unread = all(note.media == "unreadable" for note in turn.notes)
    status: Status = "error" if turn.trouble or unread or notice in ("expired", "closed") else "completed"
    return Finish(status, consent.standing_question(turn, work) if turn.asks_again or unread else None, notice)
