"""A small salon on a real runtime, with gates to hold a step still, and the promises checked when it closes."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack

import turnout
from turnout import Caller, Runtime, Sender
from turnout.conversation.state import State
from turnout.conversation.transitions import apply
from turnout.testing import ManualClock, ScriptedModel

DANA, OMAR = Sender("dana", ["customer"]), Sender("omar", ["customer"])
AT_FIVE = {"date": "2030-05-02", "time": "17:00"}
AT_SIX = {"date": "2030-05-02", "time": "18:00"}


class Gate:
    """Holds whoever passes until it is opened. As a scripted step, it then gives `step`."""

    def __init__(self, step=None):
        self._step = step
        self._reached, self._opened = asyncio.Event(), asyncio.Event()

    async def __call__(self):
        self._reached.set()
        await self._opened.wait()
        return self._step

    async def reached(self):
        await asyncio.wait_for(self._reached.wait(), 30)

    def open(self):
        self._opened.set()


class Salon:
    def __init__(self):
        self.calls = []
        self.keys = []
        self.gates = {}
        self.failures = {}

    def hold(self, tool):
        return self.gates.setdefault(tool, Gate())

    def made(self, tool):
        return [arguments for name, arguments in self.calls if name == tool]

    async def _run(self, tool, arguments, result):
        self.calls.append((tool, arguments))
        if tool in self.gates:
            await self.gates[tool]()
        if tool in self.failures:
            raise self.failures.pop(tool)
        return result

    def tools(self):
        day = {"type": "string", "format": "date"}
        hour = {"type": "string", "pattern": "^[0-2][0-9]:[0-5][0-9]$"}
        self.schemas = {"book": {"properties": {"date": day, "time": hour}, "required": ["date", "time"]}}

        @turnout.tool(effect="read", examples=["Any free slots on Monday?"])
        async def availability(date: str):
            """List the free appointment times on a date."""
            return await self._run("availability", {"date": date}, ["17:00", "18:00"])

        @turnout.tool(effect="read", examples=["What are your hours?"])
        async def hours():
            """Tell when the salon opens and closes."""
            return await self._run("hours", {}, "We open at 09:00 and close at 21:00.")

        @turnout.tool(examples=["Book a haircut tomorrow at 5 pm", "احجز لي موعدًا"])
        async def book(date: str, time: str, caller: Caller):
            """Book a new appointment."""
            self.keys.append(caller.idempotency_key)
            return await self._run("book", {"date": date, "time": time}, {"id": "B-1042"})

        @turnout.tool(examples=["Cancel booking B-1001"])
        async def cancel(booking_id: str):
            """Cancel an existing booking."""
            return await self._run("cancel", {"booking_id": booking_id}, {"cancelled": True})

        @turnout.tool(confirm=False, examples=["Leave a note for the staff"])
        async def leave_note(text: str):
            """Leave a note for the staff."""
            return await self._run("leave_note", {"text": text}, None)

        return [availability, hours, book, cancel, leave_note]


class Phone:
    """An application's own channel."""

    max_length = 1000

    def __init__(self):
        self._received = asyncio.Queue()

    async def send(self, reply):
        self._received.put_nowait(reply)

    async def next(self):
        return await asyncio.wait_for(self._received.get(), 60)


class World:
    """`storage` is what `Runtime.open` needs to run on one of the hosts."""

    def __init__(self, storage):
        self.storage = storage
        self.clock = ManualClock("2030-05-01T09:00Z")
        self.salon = Salon()
        self.model = ScriptedModel()
        self.accepted = {}
        self.more_tools = []
        self.runtime = None
        self._told = {}
        self._stack = AsyncExitStack()

    async def start(self, *script, local=False, decider=None, own_channels=None, tool_keys=None, without=(), **config):
        """Opens the runtime; called again, it restarts it on the same database."""
        await self._stack.aclose()
        self.model.steps.extend(script)
        tools = [tool for tool in self.salon.tools() if tool.__name__ not in without]
        tools += self.more_tools
        declared = {tool.__name__: {} for tool in tools} | {"book": {"input": self.salon.schemas["book"]}}
        declared = {
            name: keys | (tool_keys or {}).get(name, {}) for name, keys in declared.items() if name not in without
        }
        services = {"salon": {"description": "Appointments", "always_on": True, "tools": declared}}
        routing = {"encoder": "none", **config.pop("routing", {})}
        opening = Runtime.open(
            {"version": 1, "routing": routing, "services": services, **config},
            model=None if local or decider else self.model,
            decider=decider,
            tools=tools,
            channels=own_channels,
            clock=self.clock,
            debug=True,
            **self.storage,
        )
        self.runtime = await self._stack.enter_async_context(opening)
        return self

    async def send(self, text, *, session="s", sender=DANA, **fields):
        receipt = await self.runtime.send(session, text, sender=sender, **fields)
        self.accepted.setdefault(session, set()).add(receipt.message_id)
        return receipt

    async def result(self, receipt, session="s"):
        return await asyncio.wait_for(self.runtime.result(session, receipt.message_id), 60)

    async def chat(self, text, *, session="s", **fields):
        return await self.result(await self.send(text, session=session, **fields), session)

    async def told(self, session="s"):
        """The result of the next turn that no message started."""
        async with asyncio.timeout(60):
            async for event in self.runtime.follow(session, after=self._told.get(session, 0)):
                if event["type"] == "turn_ended" and not event["message_ids"]:
                    self._told[session] = event["id"]
                    return (await self.runtime.parts.journal.store.event(session, event["id"])).result

    async def stop(self):
        for gate in self.salon.gates.values():
            gate.open()
        await self._stack.aclose()

    async def check_promises(self):
        for session, accepted in self.accepted.items():
            for message_id in accepted:
                await asyncio.wait_for(self.runtime.result(session, message_id), 60)
            store = self.runtime.parts.journal.store
            events, stored = [event for _, event in await store.events(session, 0)], await store.state(session)
            of = {
                kind: [e for e in events if e.type == kind] for kind in ("turn_ended", "call_started", "call_finished")
            }
            assert Counter(name for e in of["turn_ended"] for name in e.message_ids) == Counter(accepted)
            started = Counter(e.call_id for e in of["call_started"])
            assert started == Counter({e.call_id for e in of["call_finished"] if e.call_id in started})
            replayed = State(stored.epoch)
            for event in events:
                replayed = apply(replayed, event)
            assert replayed == stored


def outcomes(result):
    return [(call.tool, call.outcome) for call in result.calls]
