"""A session is woken at its deadline with no message, and what waits for an operator is listed meanwhile."""

import turnout
from tests.support.cluster import first_event
from tests.support.world import DANA, OMAR
from turnout import Runtime, Sender
from turnout.storage.erasing import erase_idle
from turnout.testing import ManualClock


@turnout.tool(confirm=False)
def refund(amount: int):
    """Refunds an amount."""


def opening(storage, clock):
    rules = [{"when": "args.amount > 500", "approval": role} for role in ("manager", "finance")]
    config = {
        "version": 1,
        "routing": {"encoder": "none"},
        "approval_ttl": 100,
        "handoff": {"timeout": 30},
        "services": {"shop": {"tools": {"refund": {"rules": rules}}}},
    }
    return Runtime.open(config, tools=[refund], clock=clock, **storage)


async def test_deadlines_pass_in_their_order_and_outlast_a_restart(storage):
    clock = ManualClock()
    async with opening(storage, clock) as runtime:
        await runtime.invoke("refund", {"amount": 900}, sender=DANA)
        clock.advance(1)
        await runtime.chat("s", "I want to talk to a human", sender=OMAR)
        assert [(one.session_id, one.sender) for one in await runtime.handoffs()] == [("s", "omar")]
        approvals = {one.role: one for one in await runtime.approvals()}
        assert await erase_idle(runtime.parts.journal, clock.now()) == 0

        clock.advance(30)
        await first_event(runtime, "s", "handoff_timed_out")
        await runtime.approve(approvals["manager"].id, by=Sender("mia", ["manager"]))
        assert (await runtime.handoffs(), await runtime.approvals()) == ([], [approvals["finance"]])

    clock.advance(69)
    async with opening(storage, clock) as runtime:
        await first_event(runtime, approvals["finance"].session_id, "approval_closed")
        assert await runtime.approvals() == []


async def test_erasing_takes_a_session_off_the_lists(storage):
    async with opening(storage, ManualClock()) as runtime:
        await runtime.invoke("refund", {"amount": 900}, sender=DANA)
        await runtime.chat("s", "I want to talk to a human", sender=DANA)
        await runtime.say("s", "Hello", by="operator", operator="mia")
        assert [one.claimed_by for one in await runtime.handoffs()] == ["mia"]
        await runtime.erase_sender(DANA.id)
        assert (await runtime.handoffs(), await runtime.approvals()) == ([], [])
