"""Drives the state machine with random arrivals, modes, timers, failures and crashes, and checks the promises.

The checks read only the event log and the simulated back end, never the machine's own bookkeeping.
"""

import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from turnout.catalog.queue import MODES
from turnout.conversation import effects, events
from turnout.conversation.machine import advance, next_effect
from turnout.conversation.next_step import ids_of
from turnout.conversation.policy import Policy
from turnout.conversation.results import Confirmation, Result
from turnout.conversation.state import State
from turnout.conversation.stored_state import decode_state, encode_state
from turnout.conversation.transitions import apply
from turnout.errors import Code
from turnout.records import Option, Problem, Sender
from turnout.storage.store import EVENT

BUDGET = events.Budget(max_steps=4, turn_timeout=100, confirmation_ttl=50)
CALLS = {
    "read": {"judgement": "run"},
    "write": {"judgement": "run", "effect": "write"},
    "idempotent": {"judgement": "run", "effect": "write", "idempotent": True},
    "confirm": {"judgement": "confirm", "effect": "write"},
    "incomplete": {"judgement": "incomplete", "effect": "write"},
    "rejected": {"judgement": "rejected", "problem": Problem(Code.ARGUMENT_INVALID, "no")},
}


class Simulation:
    """A host whose every effect takes two moves, `begin` and `deliver`, so that anything can come between."""

    def __init__(self, chance):
        self.chance, self.now = chance, 1000.0
        self.state, self.log = State("e"), []
        self.mode = chance.choice(MODES)
        self.in_flight, self.zombies = [], []
        self.sent = Counter()
        self.objecting = set()
        self.saw = {}
        """For each call, the messages that its decision had read."""

    def offer(self, event):
        self.state, stored = advance(self.state, event, self.now)
        self.log += stored
        return bool(stored)

    def arrive(self):
        chance, name = self.chance, f"m{len(self.log)}"
        mode = self.mode if chance.random() < 0.8 else chance.choice(MODES)
        policy = Policy(mode, chance.choice([0, 0, 2000]), 5000, chance.choice([0, 1, 5, 5]))
        answer = chance.choice(["yes", "yes", "yes", "no", None, None, None])
        if answer is None and chance.random() < 0.4:
            self.objecting.add(name)
        sender = Sender(chance.choice("aaaab"), chance.choice([(), (), (), (), ("admin",)]))
        reply_to = chance.choice([*self.saw][-3:]) if answer and self.saw and chance.random() < 0.2 else None
        fields = {"policy": policy, "budget": BUDGET, "answer": answer, "reply_to": reply_to}
        self.offer(events.MessageReceived(at=self.now, message_id=name, text="", sender=sender, **fields))

    def wait(self):
        self.now += self.chance.choice([0.5, 1, 3, 3, 60])

    def crash(self):
        """Work in flight is lost, or lives on in a paused worker. The state is read back from its stored form."""
        self.zombies += self.in_flight
        self.in_flight = []
        self.state = decode_state(encode_state(self.state))

    def wake_zombie(self):
        if self.zombies:
            self.deliver(self.zombies.pop())

    def work(self):
        if self.in_flight:
            self.deliver(self.in_flight.pop(self.chance.randrange(len(self.in_flight))))
        elif isinstance(effect := next_effect(self.state), effects.Wait):
            self.offer(None)
        elif effect:
            self.in_flight = self.begin(effect, self.state.turn)

    def deliver(self, event):
        accepted = self.offer(replace(event, at=self.now))
        if accepted and isinstance(event, events.CallStarted):
            self.sent[event.call_id] += 1
            self.in_flight.append(self.result(self.state.turn, self.state.turn.calls.running[0]))

    def begin(self, effect, turn):
        common = {"at": self.now, "turn_id": turn.id}
        match effect:
            case effects.Decide():
                return [self.decision(turn, common)]
            case effects.Review(_, call, names):
                objection = bool(self.objecting.intersection(names))
                return [events.MessagesReviewed(**common, call_id=call.id, message_ids=names, objection=objection)]
            case effects.Read(calls):
                self.sent.update(call.id for call in calls)
                return [self.result(turn, call) for call in calls]
            case effects.Write(call):
                return [events.CallStarted(**common, call_id=call.id, tool=call.tool)]
            case effects.Recover(call):
                self.sent[call.id] += call.repeatable
                return [self.result(turn, call, None if call.repeatable else "unknown")]
            case effects.Finish(status, ask):
                asked = ask.call.id if ask and ask.kind == "confirmation" else None
                confirmation = asked and Confirmation(asked, "", {}, datetime.fromtimestamp(0, UTC))
                return [
                    events.TurnEnded(
                        **common,
                        message_ids=ids_of(turn.notes),
                        result=Result(status, asked, turn.id, confirmation=confirmation),
                    )
                ]

    def decision(self, turn, common):
        chance = self.chance
        if chance.random() < 0.05:
            return events.TurnFailed(**common, step=turn.step, error=Problem(Code.MODEL_FAILED, "down"))
        kinds = chance.choices([*CALLS, "confirm", "confirm"], k=chance.choice([0, 0, 1, 1, 1, 3]))
        calls = []
        for kind in kinds:
            name = f"c{len(self.saw)}"
            self.saw[name] = set(ids_of(turn.notes))
            calls.append(events.Proposal(name, kind, {}, fingerprint=name, **CALLS[kind]))
        options = (Option("1", "one"),) if chance.random() < 0.05 else ()
        spent = turn.spent + chance.choice([0, 0, 0, 0, 60])
        return events.Decided(**common, step=turn.step, calls=tuple(calls), options=options, spent=spent)

    def result(self, turn, call, outcome=None):
        outcome = outcome or self.chance.choice(["ok", "ok", "ok", "failed", "unknown" if call.writes else "ok"])
        error = None if outcome == "ok" else Problem(Code.TOOL_OUTCOME_UNKNOWN, "")
        fields = {"call_id": call.id, "tool": call.tool, "outcome": outcome, "error": error}
        return events.CallFinished(at=self.now, turn_id=turn.id, **fields)

    def run(self, moves):
        actions = [self.arrive, self.work, self.wait, self.crash, self.wake_zombie]
        for action in self.chance.choices(actions, [self.chance.choice([6, 15, 30]), 70, 4, 3, 2], k=moves):
            action()
        for _ in range(5000):
            if not self.state.busy:
                return self
            self.now += 0.5
            self.work()
        raise AssertionError("the session never came to rest")

    def all(self, kind):
        return [(index, event) for index, event in enumerate(self.log) if isinstance(event, kind)]


def origin(message):
    return message.sender.id, tuple(message.sender.roles)


def check_messages(run):
    messages = {event.message_id: (index, event) for index, event in run.all(events.MessageReceived)}
    turns = [[messages[name] for name in event.message_ids] for _, event in run.all(events.TurnEnded)]
    assert sorted(index for turn in turns for index, _ in turn) == [index for index, _ in messages.values()]
    openers = [turn[0][0] for turn in turns]
    assert openers == sorted(openers), "turns run in the order of their first messages"
    for turn in turns:
        assert [index for index, _ in turn] == sorted(index for index, _ in turn)
        assert len({origin(message) for _, message in turn}) == 1, "one sender, with one set of roles"
        assert all(message.policy.mode != "followup" for _, message in turn[1:])
    for _, steer in run.all(events.TurnSteered):
        absorbed = [n for _, e in run.all(events.TurnSteered) if e.turn_id == steer.turn_id for n in e.message_ids]
        assert len(absorbed) <= messages[absorbed[-1]][1].policy.steer_max_messages
    for _, started in run.all(events.TurnStarted):
        first, last = (messages[started.message_ids[end]][1] for end in (0, -1))
        if last.verdict == "collected" and last.policy.debounce_ms:
            assert started.at >= min(last.at + 2, first.at + 5), "quiet time was kept"


def check_calls(run):
    starts = Counter(event.call_id for _, event in run.all(events.CallStarted))
    results = Counter(event.call_id for _, event in run.all(events.CallFinished))
    assert all(times == 1 and results[name] == 1 for name, times in starts.items()), "one start, one result"
    proposals = {call.id: call for _, event in run.all(events.Decided) for call in event.calls}
    assert all(times == 1 or proposals[name].tool in ("read", "idempotent") for name, times in run.sent.items()), (
        "no write is doubled"
    )
    assert all(proposals[name].judgement in ("run", "confirm") for name in starts)
    turn_starts = {event.turn_id: index for index, event in run.all(events.TurnStarted)}
    for index, start in run.all(events.CallStarted):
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


def check_confirmed(run, index, start):
    messages = {event.message_id: (at, event) for at, event in run.all(events.MessageReceived) if at < index}
    asked_at, question = next((at, e) for at, e in run.all(events.TurnEnded) if e.result.reply == start.call_id)
    sender = messages[question.message_ids[0]][1].sender.id
    own = [(at, m) for at, m in messages.values() if m.sender.id == sender and at > asked_at]
    answers = [m for _, m in own if m.reply_to in (None, start.call_id)]
    assert any(m.answer == "yes" and m.at < question.at + BUDGET.confirmation_ttl for m in answers), "a timely yes"
    assert not any(m.answer == "no" for m in answers), "a no stops it"
    assert not any(m.message_id in run.objecting for _, m in own), "a correction stops it"


def check_replay(run):
    state = State("e")
    for event in run.log:
        state = apply(state, EVENT.validate_json(EVENT.dump_json(event)))
    assert state == run.state


@settings(max_examples=400)
@given(seed=st.integers(0, 2**32), moves=st.sampled_from([20, 60, 200, 200]))
def test_the_promises_hold_whatever_happens(seed, moves):
    run = Simulation(random.Random(seed)).run(moves)
    check_messages(run)
    check_calls(run)
    check_replay(run)


def test_the_simulation_reaches_the_hard_cases():
    log = [event for seed in range(60) for event in Simulation(random.Random(seed)).run(200).log]
    seen = {getattr(event, key, None) for event in log for key in ("verdict", "outcome", "reason")}
    assert seen >= {"started", "queued", "collected", "steered", "interrupted", "skipped", "unknown"}
    assert seen >= {"declined", "objection", "expired", "replaced"}
    assert sum(isinstance(event, events.CallStarted) and event.tool == "confirm" for event in log) > 20
