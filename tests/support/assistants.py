"""A salon made of Python functions, for tests that talk to a whole runtime."""

from contextlib import asynccontextmanager

import turnout
from turnout import Runtime
from turnout.testing import ManualClock

WEDNESDAY = "2030-05-01T09:00:00+03:00"
DATE = {"type": "string", "format": "date"}
TIME = {"type": "string", "pattern": "^[0-2][0-9]:[0-5][0-9]$"}
BOOKING_ID = {"type": "string", "pattern": "^B-[0-9]+$"}
SERVICE = {
    "type": "string",
    "enum": ["haircut", "massage", "consultation"],
    "x-labels": {
        "haircut": {"en": ["haircut", "trim"], "ar": ["قص شعر", "حلاقة"]},
        "massage": {"en": ["massage"], "ar": ["مساج"]},
        "consultation": {"en": ["consultation"], "ar": ["استشارة"]},
    },
}


def takes(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


class Salon:
    def __init__(self, bookings=(), depends=None):
        self.bookings = list(bookings)
        self.writes = []
        needs = {"depends": {"booking_id": depends}} if depends else {}
        self.tools = {
            "slots": {"input": takes(date=DATE), "examples": ["Any free slots on Monday?", "What times are free?"]},
            "book": {"input": takes(date=DATE, time=TIME, service=SERVICE), "examples": ["Book a haircut at 5pm"]},
            "my_bookings": {"examples": ["Show my bookings", "وش حجوزاتي؟"]},
            "cancel": {"input": takes(booking_id=BOOKING_ID), "examples": ["Cancel my booking", "ألغي حجزي"], **needs},
            "reschedule": {
                "input": takes(booking_id=BOOKING_ID, date=DATE, time=TIME),
                "examples": ["Move my booking to Monday", "أجل موعدي إلى السبت"],
                **needs,
            },
        }

    def functions(self):
        @turnout.tool(effect="read")
        def slots(date: str):
            """List the free times on a date."""
            return {"date": date, "times": ["10:00"]}

        def book(date: str, time: str, service: str):
            """Book a new appointment."""
            self.writes.append(("book", date, time, service))
            return {"id": "B-7"}

        @turnout.tool(effect="read")
        def my_bookings():
            """List the customer's own bookings."""
            return {"bookings": self.bookings}

        def cancel(booking_id: str):
            """Cancel an existing booking."""
            self.writes.append(("cancel", booking_id))

        def reschedule(booking_id: str, date: str, time: str):
            """Move an existing booking to another date or time."""
            self.writes.append(("reschedule", booking_id, date, time))

        return [slots, book, my_bookings, cancel, reschedule]

    def open(self, config=None, **options):
        services = {"salon": {"description": "Appointments at the salon.", "tools": self.tools}}
        return assistant({"services": services, **(config or {})}, tools=self.functions(), **options)


@asynccontextmanager
async def assistant(config, **options):
    """Routing is local unless `config` says otherwise, so that every request to a model is the decider's."""
    routing = {"encoder": "none", "classifier": "local", "recall": {"enabled": False}}
    whole = {"version": 1, "timezone": "Asia/Riyadh", "routing": routing, **config}
    async with Runtime.open(whole, **{"clock": ManualClock(WEDNESDAY), **options}) as runtime:
        yield runtime
