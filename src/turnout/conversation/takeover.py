"""A person takes a conversation over: because an operator chose to, or because it was handed off to them."""

import dataclasses

from msgspec.structs import replace

from turnout.conversation.events import HandoffTimedOut, Said, SettingsChanged, TurnEnded
from turnout.conversation.state import Errand, OpenHandoff, RunningTurn, State, WaitingTurn
from turnout.errors import Code


def reason_to_hand_off(state: State, turn: RunningTurn) -> str | None:
    if turn.interrupted or not turn.budget.hands_off:
        return None
    limit = turn.budget.after_misses
    return turn.hand_off or ("misses" if limit and _missed(turn) and state.misses + 1 >= limit else None)


def after_turn(state: State, turn: RunningTurn, event: TurnEnded) -> State:
    handed_off = event.result.status == "handed_off"
    if not (turn.direct or turn.interrupted):
        state = replace(state, misses=state.misses + 1 if _missed(turn) and not handed_off else 0)
    if (opened := event.handoff) is None:
        return state
    since = state.handoff.since if state.handoff else event.at
    times_out_at = event.at + opened.timeout if opened.timeout else None
    state = replace(state, handoff=OpenHandoff(turn.origin, turn.budget, opened.reason, since, state.seq, times_out_at))
    return _pause(state, True) if opened.paused else state


def change_settings(state: State, event: SettingsChanged) -> State:
    state = replace(state, settings=dataclasses.replace(state.settings, **event.changes))
    if "paused" not in event.changes:
        return state
    return _pause(_claim(state, event.by), event.changes["paused"])


def after_words(state: State, event: Said) -> State:
    unclaimed = state.handoff and state.handoff.claimed_by is None
    return _claim(state, event.operator) if event.by == "operator" and unclaimed else state


def timed_out(state: State, now: float) -> HandoffTimedOut | None:
    due = state.handoff.times_out_at if state.handoff else None
    return HandoffTimedOut(at=now) if due is not None and due <= now else None


def time_out(state: State) -> State:
    assert state.handoff
    errand = Errand("nobody_came", state.seq)
    telling = WaitingTurn(state.handoff.origin, state.handoff.budget, (), direct=True, errand=errand)
    return replace(_pause(state, False), waiting=(*state.waiting, telling))


def _claim(state: State, operator: str | None) -> State:
    return replace(
        state, handoff=state.handoff and replace(state.handoff, claimed_by=operator or "", times_out_at=None)
    )


def _pause(state: State, paused: bool) -> State:
    state = replace(state, settings=dataclasses.replace(state.settings, paused=paused))
    if not paused:
        return replace(state, handoff=None)
    turn = state.turn
    # A yes to the operator must not confirm what the assistant had asked before.
    return replace(state, work={}, turn=turn if turn is None or turn.errand else replace(turn, interrupted=True))


def _missed(turn: RunningTurn) -> bool:
    return turn.missed or turn.failure == Code.ROUTING_NO_MATCH
