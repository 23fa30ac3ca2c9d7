"""A host for the state machine alone, in which anything can happen between any two steps."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime

from turnout.catalog.queue import MODES
from turnout.conversation import effects, events
from turnout.conversation.machine import advance, next_effect
from turnout.conversation.next_step import ids_of
from turnout.conversation.policy import Policy
from turnout.conversation.results import Confirmation, Result
from turnout.conversation.state import State
from turnout.conversation.stored_state import decode_state, encode_state
from turnout.errors import Code
from turnout.records import Option, Problem, Sender

BUDGET = events.Budget(max_steps=4, turn_timeout=100, confirmation_ttl=50, hands_off=True, after_misses=2)
APPROVAL_TTL = 100
CALLS = {
    "read": {"judgement": "run"},
    "ruled read": {"judgement": "run", "ruled": True},
    "write": {"judgement": "run", "effect": "write"},
    "idempotent": {"judgement": "run", "effect": "write", "idempotent": True},
    "confirm": {"judgement": "confirm", "effect": "write"},
    "approve": {"judgement": "run", "effect": "write", "ruled": True},
    "confirm and approve": {"judgement": "confirm", "effect": "write", "ruled": True},
    "incomplete": {"judgement": "incomplete", "effect": "write"},
    "rejected": {"judgement": "rejected", "problem": Problem(Code.ARGUMENT_INVALID, "no")},
}
WORDS = ["A remark.", "A question of its own?"]


class Simulation:
    """Every effect takes two moves, `begin` and `deliver`."""

    def __init__(self, chance):
        self.chance, self.now = chance, 1000.0
        self.state, self.log = State("e"), []
        self.mode = chance.choice(MODES)
        self.address = chance.choice([None, None, events.Address("sms", "5")])
        self.in_flight, self.zombies = [], []
        self.undelivered, self.delivered = [], []
        self.sent = Counter()
        self.meant = {}
        """What each message means for a confirmation."""
        self.saw = {}
        """For each call, the messages that its decision had read."""

    def run(self, moves):
        weights = {
            self.arrive: self.chance.choice([6, 15, 30]),
            self.work: 70,
            self.reach_the_phone: 15,
            self.wait: 4,
            self.crash: 3,
            self.wake_zombie: 2,
            self.say: self.chance.choice([0, 3]),
            self.answer_an_approval: 5,
            self.operate: self.chance.choice([0, 2]),
        }
        for action in self.chance.choices([*weights], [*weights.values()], k=moves):
            action()
        for _ in range(5000):
            if not self.state.busy:
                if self.state.deadline is None:
                    return self
                self.now = max(self.now, self.state.deadline)
            self.now += 0.5
            self.work()
        raise AssertionError("the session never came to rest")

    def all(self, kind):
        return [(index, event) for index, event in enumerate(self.log) if isinstance(event, kind)]

    def offer(self, event):
        self.state, stored = advance(self.state, event, self.now)
        for one in stored:
            self.log.append(one)
            if self.address and isinstance(one, events.TurnEnded | events.Said):
                self.undelivered.append(len(self.log))
        return bool(stored)

    def arrive(self):
        chance, name = self.chance, f"m{len(self.log)}"
        mode = self.mode if chance.random() < 0.8 else chance.choice(MODES)
        meant = self.meant[name] = chance.choice([*["yes"] * 6, "no", "change", "doubt", *["aside"] * 3])
        is_bare = meant in ("yes", "no") and chance.random() < 0.7
        approvals = [approval.call.id for approval in self.state.approvals]
        message = events.MessageReceived(
            at=self.now,
            message_id=name,
            text="",
            sender=Sender(chance.choice("aaaaaab"), chance.choice([*[()] * 6, ("manager",)])),
            policy=Policy(mode, chance.choice([0, 0, 2000]), 5000, chance.choice([0, 1, 5, 5])),
            budget=BUDGET,
            answer=meant if is_bare else None,
            reply_to=chance.choice([*self.saw][-3:]) if is_bare and self.saw and chance.random() < 0.2 else None,
            address=self.address,
            sent_at=self.now - chance.choice([0, 0, 0, 0, 3, 30, 7200]),
            secondhand=bool(self.address) and chance.random() < 0.1,
            takes_back=chance.choice(approvals) if approvals and meant == "aside" and chance.random() < 0.5 else None,
        )
        self.offer(message)

    def say(self):
        by = self.chance.choice(["application", "operator"])
        self.offer(events.Said(at=self.now, text=self.chance.choice(WORDS), by=by))

    def reach_the_phone(self):
        """Replies are delivered in order, and now and then an operator sends an old one again."""
        if self.undelivered:
            self.delivered.append(reply_id := self.undelivered.pop(0))
        elif self.delivered and self.chance.random() < 0.05:
            reply_id = self.chance.choice(self.delivered)
        else:
            return
        asked = asked_in(self.log[reply_id - 1])
        self.offer(events.ReplyDelivered(at=self.now, reply_id=reply_id, confirmation_id=asked))

    def answer_an_approval(self):
        """Anyone may try, also after it was answered."""
        if names := [name for _, event in self.all(events.ApprovalRequested) for name in event.roles][-3:]:
            by = Sender(self.chance.choice("amn"), self.chance.choice([("manager", "finance"), ("manager",), ()]))
            decision = self.chance.choice([*["approve"] * 5, "reject"])
            fields = {"approval_id": self.chance.choice(names), "decision": decision, "by": by}
            self.offer(events.ApprovalAnswered(at=self.now, **fields))

    def operate(self):
        paused = not self.state.settings.paused and self.chance.random() < 0.3
        self.offer(events.SettingsChanged(at=self.now, changes={"paused": paused}))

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
        elif (effect := next_effect(self.state)) is None or isinstance(effect, effects.Wait):
            self.offer(None)
        else:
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
                further = self.chance.choice(["", "", "and your hours?"])
                readings = tuple(events.Reading(name, self.meant[name], further) for name in names)
                fields = {"readings": readings, "objection": any(one.kind == "change" for one in readings)}
                return [events.MessagesReviewed(**common, call_id=call.id, message_ids=names, **fields)]
            case effects.Read(calls):
                self.sent.update(call.id for call in calls)
                return [self.result(turn, call) for call in calls]
            case effects.Write(call):
                return [self.last_judgement(turn, call, common | {"call_id": call.id, "tool": call.tool})]
            case effects.Recover(call):
                self.sent[call.id] += call.repeatable
                return [self.result(turn, call, None if call.repeatable else "unknown")]
            case effects.Finish():
                return [self.ending(effect, turn, common)]

    def decision(self, turn, common):
        chance = self.chance
        if chance.random() < 0.05:
            return events.TurnFailed(**common, step=turn.step, error=Problem(Code.MODEL_FAILED, "down"))
        calls = []
        for kind in chance.choices([*CALLS, *["confirm"] * 3], k=chance.choice([0, 0, 0, 1, 1, 1, 3])):
            name = f"c{len(self.saw)}"
            self.saw[name] = set(ids_of(turn.notes))
            calls.append(events.Proposal(name, kind, {}, fingerprint=name, **CALLS[kind]))
        return events.Decided(
            **common,
            step=turn.step,
            calls=tuple(calls),
            options=(Option("1", "one"),) if chance.random() < 0.05 else (),
            spent=turn.spent + chance.choice([0, 0, 0, 0, 60]),
            asks_again=chance.random() < 0.3,
            missed=not calls and chance.random() < 0.1,
            hand_off="asked" if chance.random() < 0.01 else None,
        )

    def last_judgement(self, turn, call, fields):
        if call.ruled and self.chance.random() < 0.2:
            return events.CallFinished(**fields, outcome="rejected", error=Problem(Code.RULE_REFUSED, ""))
        if "approve" not in call.tool or turn.errand:
            return events.CallStarted(**fields)
        roles = {f"{call.id} {role}": role for role in self.chance.choice([["manager"], ["manager", "finance"]])}
        fields |= {"arguments": {}, "sender": turn.origin.sender, "fingerprint": call.fingerprint}
        return events.ApprovalRequested(**fields, expires_at=self.now + APPROVAL_TTL, roles=roles)

    def result(self, turn, call, outcome=None):
        outcome = outcome or self.chance.choice(["ok", "ok", "ok", "failed", "unknown" if call.writes else "ok"])
        error = None if outcome == "ok" else Problem(Code.TOOL_OUTCOME_UNKNOWN, "")
        fields = {"call_id": call.id, "tool": call.tool, "outcome": outcome, "error": error}
        return events.CallFinished(at=self.now, turn_id=turn.id, **fields)

    def ending(self, effect, turn, common):
        asked = effect.ask.call.id if effect.ask and effect.ask.kind == "confirmation" else None
        confirmation = asked and Confirmation(asked, "", {}, datetime.fromtimestamp(0, UTC))
        reply = None if effect.status == "interrupted" else self.chance.choice(WORDS)
        return events.TurnEnded(
            **common,
            message_ids=ids_of(turn.notes),
            result=Result(effect.status, reply, turn.id, confirmation=confirmation),
            handoff=effect.handoff and events.HandoffOpened(turn.origin.sender, effect.handoff, timeout=20),
        )


def asked_in(event):
    """The confirmation that these words ask for."""
    confirmation = event.result.confirmation if isinstance(event, events.TurnEnded) else None
    return confirmation.id if confirmation else None
