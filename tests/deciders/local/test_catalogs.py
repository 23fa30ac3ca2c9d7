"""The local decider on a large catalog, and under permissions."""

from itertools import product
from typing import Literal

import pytest

from tests.support.workshop import open_workshop
from turnout import Runtime, Sender, tool

THINGS = (
    "invoice order product warehouse supplier coupon refund shipment review category ticket contract employee campaign "
    "report project task vehicle course survey asset budget licence branch playlist"
)
ACTS = "create update delete archive list export import approve copy rename restore count"


def large_catalog():
    tools = {}
    for number, (act, thing) in enumerate(product(ACTS.split(), THINGS.split())):
        aside = " The record includes the owner's email." if number % 25 == 0 else ""
        tools[f"{act}_{thing}"] = {
            "description": f"{act.title()} the {thing}.{aside}",
            "http": {"method": "POST", "path": f"/{thing}/{act}"},
        }
    del tools["count_playlist"]
    tools["cancel"] = {
        "description": "Cancel an existing booking.",
        "input": {
            "properties": {"booking_id": {"type": "string", "pattern": "^B-[0-9]+$"}},
            "required": ["booking_id"],
        },
        "http": {"method": "DELETE", "path": "/bookings/{booking_id}"},
    }
    # Every tool is a write and none is confirmed, so no request is ever sent.
    return {"description": "The back office.", "base_url": "http://127.0.0.1:9", "tools": tools}


@pytest.mark.parametrize("routing", [{"encoder": "none"}, {}], ids=["lexical", "encoder"])
async def test_a_large_catalog_can_answer_no_tool(routing):
    office = large_catalog()
    assert len(office["tools"]) == 300
    async with Runtime.open({"version": 1, "routing": routing, "services": {"office": office}}) as runtime:
        refused = await runtime.chat("a", "Send an email to my landlord")
        chosen = await runtime.chat("b", "Cancel B-1042")
    assert (refused.status, refused.tool) == ("completed", None)
    assert refused.reply.startswith("Sorry, I can't help with that.")
    assert (chosen.confirmation.tool, chosen.confirmation.arguments) == ("cancel", {"booking_id": "B-1042"})


async def test_a_forbidden_tool_is_never_named():
    guest = Sender("g", roles=["guest"])
    async with open_workshop(roles={"guest": ["hours", "prices"]}) as shop:
        replies = [(await shop.say(text, sender=guest)).reply for text in ("hello", "@workshop", "Cancel R-1", "help")]
    for reply in replies:
        assert reply.splitlines()[-2:] in (
            ["- Tell the opening hours", "- Tell what a job costs"],
            ["- Tell what a job costs", "- Tell the opening hours"],
        )
        assert "repair" not in reply


async def hire(kind: Literal["city", "mountain"], hours: int) -> str:
    """Hire a bike. استئجار دراجة"""
    return "hired"


async def converse(*texts):
    async with Runtime.open({"version": 1, "routing": {"encoder": "none"}}, tools=[hire]) as runtime:
        return [await runtime.chat("s", text) for text in texts]


async def test_a_count_is_asked_for_as_one():
    [asked] = await converse("hire a city bike")
    assert asked.reply == "How many hours?"


@pytest.mark.parametrize(("answer", "hours"), [("ساعتين", 2), ("ثلاث ساعات", 3), ("٤", 4)])
async def test_an_arabic_conversation_stays_arabic_through_an_unlabelled_value(answer, hours):
    _, asked, confirming = await converse("أريد استئجار دراجة", "Mountain", answer)
    assert asked.reply == "كم عدد الساعات؟"
    assert confirming.confirmation.arguments == {"kind": "mountain", "hours": hours}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Can I return the order and get it refunded?", ["refund"]),
        ("Track my parcel, and what are your opening hours?", ["track", "hours"]),
    ],
)
async def test_a_request_is_split_only_if_a_part_keeps_its_sense(text, expected):
    @tool(effect="read")
    def refund():
        """Return an order and get it refunded."""

    @tool(effect="read", examples=["Can I return the order?", "Can I return it?"])
    def policy():
        """The return policy."""

    @tool(effect="read", examples=["get it refunded", "was it refunded?"])
    def status():
        """A refund's status."""

    @tool(effect="read")
    def track():
        """Track a parcel."""

    @tool(effect="read")
    def hours():
        """Tell the opening hours."""

    async with Runtime.open({"version": 1}, tools=[refund, policy, status, track, hours]) as runtime:
        assert [call.tool for call in (await runtime.chat("s", text)).calls] == expected
