"""What a message means for the call that awaits its yes."""

from datetime import datetime

import pytest

from tests.support.workshop import DATE, JOB, NOW, TIME, TOMORROW
from turnout.catalog import Tool
from turnout.conversation.consent.meaning import amends
from turnout.records import Call, Message


def tool(name, description, effect="read", **properties):
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return Tool(name, "shop", description, schema, effect=effect, confirm=effect == "write")


FREE = tool("free", "List free times", date=DATE)
BOOK = tool("book", "Book a repair", effect="write", date=DATE, time=TIME, job=JOB)
PRICES = tool("prices", "Tell prices", job=JOB)


def message(text):
    return Message(text, datetime.fromisoformat(NOW))


@pytest.mark.parametrize(
    ("text", "best", "expected"),
    [
        ("no", BOOK, True),
        ("no, 6", BOOK, True),
        ("make it Friday", FREE, True),
        ("cancel that", BOOK, True),
        ("Friday would suit me more", FREE, True),
        ("لا تحجز", BOOK, True),
        *((text, FREE, True) for text in ["ugh no", "sent by mistake", "hmm, let me think", "is 6 possible instead?"]),
        *((text, FREE, True) for text in ["متحجزش", "ما تحجز", "دقيقة", "بالغلط", "خلاص ما يحتاج", "ينفع ٦؟"]),
        *((text, PRICES, False) for text in ["I'll see you later", "thanks, no more questions", "ما تقصر", "لا هنت"]),
        *((text, BOOK, True) for text in ["hmm I'm busy then", "something came up", "طلع عندي شغل"]),
        ("keep it", FREE, True),
        ("and at 6 pm", BOOK, True),
        ("also a tune-up on Friday at 3 pm", BOOK, False),
        ("thanks", BOOK, False),
        ("thanks, see you Friday", FREE, False),
        ("5 pm, yes", BOOK, False),
        ("how much is a tune-up?", PRICES, False),
        ("كم سعر الصيانة؟", PRICES, False),
    ],
)
def test_which_messages_amend_an_agreed_call(text, best, expected):
    call = Call("book", {"date": TOMORROW, "time": "17:00", "job": "wash"})
    assert amends(BOOK, call, message(text), [(best, 0.9)]) is expected
