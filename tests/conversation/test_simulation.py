"""Drives the state machine with random messages, modes, timers, failures and crashes, and checks the promises.

The checks read only the event log and the simulated back end, never the machine's own bookkeeping.
"""

import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.simulation import BUDGET, Simulation, asked_in
from turnout.conversation import events
from turnout.conversation.state import State
from turnout.conversation.transitions import apply
from turnout.storage.store import EVENT

PLATFORM_CLOCK_SECONDS = 5


def origin(message):
    return message.sender.id, tuple(message.sender.roles)


def check_messages(run):
    messages = {event.message_id: (index, event) for index, event in run.all(events.MessageReceived)}
    turns = [[messages[name] for name in e.message_ids] for _, e in run.all(events.TurnEnded) if e.message_ids]
    assert sorted(index for turn in turns for index, _ in turn) == [index for index, _ in messages.values()], (
        "every acknowledged message gets one turn"
    )
    openers = [turn[0][0] for turn in turns]
    assert openers == sorted(openers), "turns run in the order of their first messages"
    for turn in turns:
        assert [index for index, _ in turn] == sorted(index for index, _ in turn)
        assert len({origin(message) for _, message in turn}) == 1, "one sender, with one set of roles"
        assert all(message.policy.mode != "followup" for _, message in turn[1:])
    for _, steer in run.all(events.TurnSteered):
        absorbed = [n for _, e in run.all(events.TurnSteered) if e.turn_id == steer.turn_id for n in e.message_ids]
        assert len(absorbed) <= messages[absorbed[-1]][1].policy.steer_max_messages
    for started in (event for _, event in run.all(events.TurnStarted) if event.message_ids):
        first, last = (messages[started.message_ids[end]][1] for end in (0, -1))
        if last.verdict == "collected" and last.policy.debounce_ms:
            assert started.at >= min(last.at + 2, first.at + 5), "quiet time was kept"


def check_calls(run):
    starts = Counter(event.call_id for _, event in run.all(events.CallStarted))
    results = Counter(event.call_id for _, event in run.all(events.CallFinished))
    assert all(times == 1 and results[name] == 1 for name, times in starts.items()), "one start, one result"
    proposals = {call.id: call for _, event in run.all(events.Decided) for call in event.calls}
    repeatable = ("read", "ruled read", "idempotent")
    assert all(times == 1 or proposals[name].tool in repeatable for name, times in run.sent.items()), (
        "no write is doubled"
    )
    assert all(proposals[name].judgement in ("run", "confirm") for name in starts)
    turn_starts = {event.turn_id: index for index, event in run.all(events.TurnStarted)}
    for index, start in run.all(events.CallStarted | events.ApprovalRequested):
        if isinstance(start, events.CallStarted) and "approve" in start.tool:
            check_approved(run, index, start)
            continue
        assert not is_paused(run, index), "the assistant does nothing while a person has the conversation"
        if proposals[start.call_id].judgement == "confirm":
            check_confirmed(run, index, start)
            continue
        during = [e for e in run.log[turn_starts[start.turn_id] : index] if isinstance(e, events.MessageReceived)]
        unseen = [
            e for e in during if e.verdict in ("steered", "interrupted") and e.message_id not in run.saw[start.call_id]
        ]
        assert not unseen, "no stale call starts"
    for index, unknown in run.all(events.CallFinished):
        if unknown.outcome == "unknown":
            later = [type(e) for e in run.log[index:] if getattr(e, "turn_id", None) == unknown.turn_id]
            assert not {events.CallStarted, events.Decided} & set(later), "an unknown write ends its turn"


def is_paused(run, index):
    for event in reversed(run.log[:index]):
        if isinstance(event, events.SettingsChanged):
            return event.changes["paused"]
        if isinstance(event, events.HandoffTimedOut) or getattr(event, "handoff", None):
            return isinstance(event, events.TurnEnded)
    return False


def check_confirmed(run, index, start):
    call = start.call_id
    asked_at, question = next((at, e) for at, e in run.all(events.TurnEnded) if asked_in(e) == call)
    sender = addressee(run, question)
    own = [(at, m) for at, m in run.all(events.MessageReceived) if m.sender.id == sender and asked_at < at < index]
    doubted = max((at for at, m in own if run.meant[m.message_id] == "doubt" and is_about(run, at, m, call)), default=0)
    yeses = [
        message
        for at, message in own
        if run.meant[message.message_id] == "yes" and at > doubted and agrees_to(run, at, message, call)
    ]
    assert any(yes.at < question.at + BUDGET.confirmation_ttl for yes in yeses), "a timely yes to that very question"
    objections = [m for at, m in own if run.meant[m.message_id] in ("no", "change") and is_about(run, at, m, call)]
    assert not objections, "a no or a correction stops it"


def agrees_to(run, index, yes, call):
    if yes.secondhand or yes.reply_to:
        return yes.reply_to == call and not yes.secondhand
    if not is_about(run, index, yes, call):
        return False
    if run.address is None:
        return True
    asked = (e for e in run.log[:index] if asked_in(e) == call)
    deliveries = (e for _, e in run.all(events.ReplyDelivered) if e.confirmation_id == call and e.at <= yes.at)
    return yes.sent_at >= next(asked).at - PLATFORM_CLOCK_SECONDS and any(deliveries)


def is_about(run, index, message, call):
    """It names the confirmation, or the last words to its sender asked for it."""
    if message.reply_to:
        return message.reply_to == call
    for event in reversed(run.log[:index]):
        if isinstance(event, events.Said):
            return False
        if isinstance(event, events.TurnEnded) and event.result.reply and addressee(run, event) == message.sender.id:
            return asked_in(event) == call
    return False


def addressee(run, ended):
    """None for a turn that no message started."""
    messages = (m for _, m in run.all(events.MessageReceived) if m.message_id in ended.message_ids)
    return next((message.sender.id for message in messages), None)


def check_approved(run, index, start):
    asked = next(e for _, e in run.all(events.ApprovalRequested) if e.call_id == start.call_id)
    answers = {e.approval_id: e for at, e in run.all(events.ApprovalAnswered) if at < index}
    for name, role in asked.roles.items():
        answer = answers[name]
        assert (answer.decision, role in answer.by.roles) == ("approve", True), "every role approves"
        assert answer.by.id != asked.sender, "nobody approves their own request"
        assert answer.at < asked.expires_at
    assert all(e.call_id != start.call_id for _, e in run.all(events.ApprovalClosed)), "a withdrawn call never runs"


def check_waiting(run):
    answered = Counter(event.approval_id for _, event in run.all(events.ApprovalAnswered))
    assert set(answered.values()) <= {1}, "an approval is answered once"
    withdrawn = sum(event.reason == "withdrawn" for _, event in run.all(events.ApprovalClosed))
    told = sum(not event.message_ids for _, event in run.all(events.TurnEnded))
    assert told == len(run.all(events.ApprovalRequested | events.HandoffTimedOut)) - withdrawn, (
        "whoever waits for somebody hears how it ended"
    )


def check_replay(run):
    state = State("e")
    for event in run.log:
        state = apply(state, EVENT.validate_json(EVENT.dump_json(event)))
    assert state == run.state


def check(run):
    check_messages(run)
    check_calls(run)
    check_waiting(run)
    check_replay(run)


@settings(max_examples=250)
@given(seed=st.integers(0, 2**32), moves=st.sampled_from([20, 60, 200, 400]))
def test_the_promises_hold_whatever_happens(seed, moves):
    check(Simulation(random.Random(seed)).run(moves))


def test_the_simulation_reaches_the_hard_cases():
    log = [event for seed in range(80) for event in Simulation(random.Random(seed)).run(400).log]
    seen = {getattr(event, key, None) for event in log for key in ("verdict", "outcome", "reason", "decision", "type")}
    assert seen >= {"started", "queued", "collected", "steered", "interrupted", "skipped", "unknown", "rejected"}
    assert seen >= {"declined", "objection", "expired", "replaced", "withdrawn", "reject", "handoff_timed_out"}
    started = Counter(event.tool for event in log if isinstance(event, events.CallStarted))
    assert (started["confirm"] > 20, started["approve"] > 5, started["confirm and approve"] > 0) == (True, True, True)
