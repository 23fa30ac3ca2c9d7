"""A bicycle workshop's assistant on the local decider, for holding whole conversations."""

import asyncio
from contextlib import asynccontextmanager

from turnout import Runtime
from turnout.errors import ToolError
from turnout.testing import ManualClock

NOW = "2031-04-29T10:00+03:00"  # A Tuesday.
TOMORROW, THURSDAY, FRIDAY, SUNDAY = "2031-04-30", "2031-05-01", "2031-05-02", "2031-05-04"

DATE = {"type": "string", "format": "date"}
TIME = {"type": "string", "pattern": "^[0-2][0-9]:[0-5][0-9]$"}
TICKET = {"type": "string", "pattern": "^R-[0-9]+$"}
JOB = {
    "type": "string",
    "enum": ["tuneup", "brakes", "wash"],
    "x-title": {"en": "job", "ar": "نوع العمل"},
    "x-labels": {
        "tuneup": {"en": ["tune-up", "tuneup"], "ar": ["صيانة"]},
        "brakes": {"en": ["brake repair", "brakes"], "ar": ["فرامل"]},
        "wash": {"en": ["wash"], "ar": ["غسيل"]},
    },
}


def _tool(description, examples, effect, optional=None, **required):
    schema = {"type": "object", "properties": required | (optional or {}), "required": list(required)}
    return {"description": description, "examples": examples, "effect": effect, "input": schema}


TOOLS = {
    "free_times": _tool(
        "List the free times on a day.",
        ["What times are free on Monday?", "Any open slots today?", "ما الأوقات المتاحة يوم السبت؟", "فيه وقت فاضي؟"],
        "read",
        date=DATE,
    ),
    "book": _tool(
        "Book a repair.",
        ["Book a wash on Monday at 3 pm", "I need an appointment", "احجز لي موعدًا يوم السبت", "أريد حجز صيانة"],
        "write",
        date=DATE,
        time=TIME,
        job=JOB,
    ),
    "move": _tool(
        "Move a repair to another day or time.",
        ["Move R-7 to Monday at 9 am", "Reschedule my repair", "انقل موعدي إلى يوم السبت", "غيّر موعد R-7"],
        "write",
        ticket_id=TICKET,
        date=DATE,
        time=TIME,
    ),
    "cancel": _tool(
        "Cancel a repair.",
        ["Cancel R-7", "Cancel my repair", "ألغِ الحجز R-7", "أريد إلغاء موعدي"],
        "write",
        ticket_id=TICKET,
    ),
    "my_repairs": _tool("List the rider's repairs.", ["Show my repairs", "اعرض مواعيدي", "ورني حجوزاتي"], "read"),
    "hours": _tool("Tell the opening hours.", ["What are your hours?", "ما ساعات العمل؟", "متى تفتحون؟"], "read"),
    "prices": _tool("Tell what a job costs.", ["How much is a wash?", "كم سعر الصيانة؟"], "read", {"job": JOB}),
    "join_club": _tool(
        "Join the riders' club.",
        ["I want to join the club", "أريد الانضمام إلى النادي"],
        "write",
        name={"type": "string", "description": "The member's name"},
    ),
}


class Workshop:
    """The backend, and one person's conversation with its assistant."""

    def __init__(self):
        self.repairs = {}
        self.ran = []
        self.runtime = None
        self._gates = {}

    async def say(self, text, **options):
        return await self.runtime.chat("rider", text, **options)

    async def say_all(self, *texts):
        """The result of the last of these, each sent after the reply to the one before."""
        for text in texts:
            result = await self.say(text)
        return result

    async def say_during(self, tool, first, *texts):
        """The results of `first` and of `texts`, which arrive while `first` is calling the tool."""
        entered, release = self._gates[tool] = asyncio.Event(), asyncio.Event()
        receipts = [await self.runtime.send("rider", first)]
        await asyncio.wait_for(entered.wait(), 10)
        receipts += [await self.runtime.send("rider", text) for text in texts]
        release.set()
        return [await self.runtime.result("rider", receipt.message_id) for receipt in receipts]

    async def _enter(self, tool):
        self.ran.append(tool)
        if gate := self._gates.pop(tool, None):
            gate[0].set()
            await gate[1].wait()

    async def free_times(self, date: str):
        await self._enter("free_times")
        return {"date": date, "times": ["10:00", "17:00", "18:00"]}

    async def book(self, date: str, time: str, job: str):
        await self._enter("book")
        if time == "12:00":
            raise ToolError("That time is taken.")
        ticket = f"R-{100 + self.ran.count('book')}"
        self.repairs[ticket] = {"id": ticket, "date": date, "time": time, "job": job}
        return self.repairs[ticket]

    async def move(self, ticket_id: str, date: str, time: str):
        await self._enter("move")
        self.repairs[ticket_id] |= {"date": date, "time": time}
        return self.repairs[ticket_id]

    async def cancel(self, ticket_id: str):
        await self._enter("cancel")
        self.repairs.pop(ticket_id, None)

    async def my_repairs(self):
        await self._enter("my_repairs")
        return list(self.repairs.values())

    async def hours(self):
        await self._enter("hours")
        return {"opens": "09:00", "closes": "19:00"}

    async def prices(self, job: str | None = None):
        await self._enter("prices")
        return [{"job": name, "price": 40} for name in JOB["enum"] if job in (None, name)]

    async def join_club(self, name: str):
        await self._enter("join_club")


@asynccontextmanager
async def open_workshop(**settings):
    workshop = Workshop()
    config = {
        "version": 1,
        "timezone": "Asia/Riyadh",
        "routing": {"encoder": "none"},
        "services": {"workshop": {"description": "Bicycle repairs.", "stateful": True, "tools": TOOLS}},
        **settings,
    }
    functions = [getattr(workshop, name) for name in TOOLS]
    async with Runtime.open(config, tools=functions, clock=ManualClock(NOW)) as workshop.runtime:
        yield workshop
