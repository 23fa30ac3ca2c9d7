"""Random customers on a real runtime, all at once, with room for only two sessions in its cache.

It uses the public surface alone, and its checks read only what an application could: events, and its own back end.
"""

import asyncio
import random
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime

import pytest

import turnout
from turnout import Call, Caller, Decision, Runtime
from turnout.testing import ManualClock

CUSTOMERS, MOVES = 8, 30
PATIENCE_SECONDS = 30
CONFIG = {"version": 1, "routing": {"encoder": "none"}}


class Assistant:
    """It answers side questions in words of its own, as a model does."""

    async def decide(self, context):
        text = context.messages[-1].text
        if context.steps:
            return Decision(reply="Done.")
        if text.startswith("cancel order"):
            return Decision([Call("cancel_order", {"order": int(text.split()[-1])})])
        return Decision(reply="It arrives today. Would you rather keep it?" if "where" in text else "We open at nine.")


class Phones:
    max_length = 1000

    def __init__(self):
        self.shown = defaultdict(list)

    async def send(self, reply):
        self.shown[reply.chat].append(reply)
        return f"sms-{reply.id}"


class Customer:
    def __init__(self, name, runtime, clock, phones, chance):
        self.name, self.runtime, self.clock, self.phones, self.chance = name, runtime, clock, phones, chance
        self.on_a_channel = chance.random() < 0.5
        self.session = f"sms:{name}" if self.on_a_channel else name
        self.acknowledged, self.buttons, self.written = [], [], 0

    async def live(self):
        following = asyncio.create_task(self.follow())
        moves = {self.request: 6, self.agree: 8, self.ask: 4, self.hear: 2, self.tap: 2, self.pause: 6, self.leave: 1}
        if self.on_a_channel:
            moves[self.agree_to_something_else] = 3
        try:
            for move in self.chance.choices([*moves], [*moves.values()], k=MOVES):
                await move()
            await self.pause()
        finally:
            following.cancel()

    async def follow(self):
        while True:
            async for event in self.runtime.follow(self.session):
                if event["type"] == "turn_ended" and (asked := event["result"]["confirmation"]):
                    self.buttons.append(asked["id"])

    async def write(self, text, seconds_ago=0, **fields):
        self.written += 1
        fields |= {
            "message_id": f"{self.written}",
            "sent_at": datetime.fromtimestamp(self.clock.now() - seconds_ago, UTC),
        }
        if self.on_a_channel:
            receipt = await self.runtime.receive("sms", self.name, text, **fields)
        else:
            receipt = await self.runtime.send(self.session, text, **fields)
        self.acknowledged += [receipt.message_id] if receipt else []

    async def request(self):
        await self.write(f"cancel order {self.chance.randrange(1000)}")
        if self.chance.random() < 0.8:
            await self.pause()

    async def agree(self):
        await self.write(self.chance.choice(["yes", "ok thanks", "that works for me"]))

    async def ask(self):
        await self.write(self.chance.choice(["where is it?", "what are your hours?"]))

    async def agree_to_something_else(self):
        """Its text is one that the checks never take for a yes."""
        ways = [{"seconds_ago": 7200}, {"forwarded": True}, {"quoted": "a message of their own"}]
        await self.write("ok", **self.chance.choice(ways))

    async def tap(self):
        if not self.on_a_channel:
            await self.write("yes", reply_to=self.chance.choice(self.buttons[-3:] or ["lost"]))
        elif asking := [reply for reply in self.phones.shown[self.name] if reply.buttons]:
            await self.write(None, payload=self.chance.choice(asking[-3:]).buttons[0].payload)

    async def hear(self):
        async def say():
            await self.runtime.say(self.session, "Would you like a voucher instead?")
            await self.runtime.say(f"stranger-{self.chance.random()}", "Hello.")

        await asyncio.gather(say(), self.ask())

    async def pause(self):
        for name in self.acknowledged:
            result = None
            with suppress(TimeoutError):
                result = await asyncio.wait_for(self.runtime.result(self.session, name), PATIENCE_SECONDS)
            assert result, "every acknowledged message gets a turn"
        self.acknowledged = []

    async def leave(self):
        self.acknowledged = []
        await self.runtime.erase(self.session)


def agreed_to(call_id, events):
    last_asked = None
    for event in events:
        if event["type"] == "said":
            last_asked = None
        elif event["type"] == "turn_ended" and event["result"]["reply"]:
            last_asked = (event["result"]["confirmation"] or {}).get("id")
        elif event["type"] == "message_received":
            is_yes = event["text"].lower() in ("yes", "ok thanks", "that works for me")
            if is_yes and (event["reply_to"] or last_asked) == call_id:
                return True
    return False


@pytest.mark.parametrize("seed", range(3))
async def test_every_write_follows_its_own_yes_and_every_message_gets_a_turn(seed, tmp_path):
    clock, phones, writes = ManualClock(), Phones(), []

    @turnout.tool(examples=["cancel order 7"])
    async def cancel_order(order: int, caller: Caller):
        """Cancel an order."""
        writes.append((caller.idempotency_key, await runtime.events(caller.session_id)))

    config = CONFIG | {"queue": {"mode": ["followup", "steer", "interrupt"][seed % 3]}}
    given = {"tools": [cancel_order], "decider": Assistant(), "channels": {"sms": phones}, "clock": clock}
    async with Runtime.open(config, database=tmp_path / "turnout.db", **given) as runtime:
        runtime.parts.journal.cached_sessions = 2
        names = [f"{seed}-{number}" for number in range(CUSTOMERS)]
        await asyncio.gather(*(Customer(name, runtime, clock, phones, random.Random(name)).live() for name in names))
    # A session that was erased while its write ran has no events left to check.
    checked = [(call_id, events) for call_id, events in writes if any(e.get("call_id") == call_id for e in events)]
    assert [call_id for call_id, events in checked if not agreed_to(call_id, events)] == []
    assert len(dict(writes)) == len(writes), "no write is doubled"
    assert checked
