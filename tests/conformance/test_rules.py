"""The business's rules and approvals hold, whoever proposes the call."""

import asyncio

import pytest

import turnout
from tests.support.world import DANA, OMAR, outcomes
from turnout import RequestError, Sender, ToolError
from turnout.testing import Call, Say

MANAGER, OTHER_MANAGER, FINANCE = Sender("mona", ["manager"]), Sender("max", ["manager"]), Sender("fay", ["finance"])
RULES = {
    "facts": {"order": {"tool": "get_order", "arguments": {"id": "args.order"}}},
    "rules": [
        {
            "require": "args.amount <= facts.order.total",
            "reason": {"en": "That is more than you paid.", "ar": "أكثر مما دفعت."},
        },
        {"when": "args.amount > 500", "approval": "manager"},
        {"when": "args.amount > 900", "approval": "finance"},
    ],
}


def refund(amount):
    return Call("refund", order=7, amount=amount)


class Shop:
    def __init__(self, world):
        self.world, self.total = world, 1000

        @turnout.tool(effect="read")
        async def get_order(id: int):
            """Show an order."""
            return await world.salon._run("get_order", {"id": id}, {"total": self.total, "margin": "secret"})

        @turnout.tool(examples=["Refund 20 on order 3"])
        async def refund(order: int, amount: float):
            """Refund an order."""
            return await world.salon._run("refund", {"amount": amount}, {"receipt": "R-55"})

        world.more_tools = [get_order, refund]

    async def start(self, *script, confirm=True, tool_keys=None, **config):
        await self.world.start(
            *script, tool_keys={"refund": RULES | {"confirm": confirm}} | (tool_keys or {}), **config
        )

    async def waiting(self, amount=600, *script, **config):
        await self.start(refund(amount), *script, **config)
        await self.world.chat("refund order 7")
        result = await self.world.chat("yes")
        assert (result.status, result.calls, self.refunds) == ("needs_approval", [], [])
        return await self.world.runtime.approvals()

    @property
    def refunds(self):
        return [arguments["amount"] for arguments in self.world.salon.made("refund")]


@pytest.fixture
def shop(world):
    return Shop(world)


async def test_a_refused_call_is_never_asked_about_and_the_model_may_offer_another(world, shop):
    await shop.start(refund(2000), refund(100))
    result = await world.chat("refund order 7")
    assert (result.confirmation.arguments["amount"], result.calls) == (100, [])
    assert result.trace["guard"][0]["rules"][0]["values"] == {"args.amount": 2000, "facts.order.total": 1000}
    told = str(world.model.requests[-1].messages)
    assert "That is more than you paid." in told
    assert "secret" not in told


async def test_a_fact_that_changes_before_the_yes_is_caught(world, shop):
    await shop.start(refund(100))
    await world.chat("أريد استرجاع مبلغ الطلب 7")
    shop.total = 50
    result = await world.chat("نعم")
    assert (result.status, result.error.code, result.reply) == ("error", "RULE_REFUSED", "أكثر مما دفعت.")
    assert (result.tool, result.calls, shop.refunds) == ("refund", [], [])


async def test_a_fact_that_cannot_be_read_stops_the_call(world, shop):
    await shop.start()
    world.salon.failures["get_order"] = ToolError("the order desk is down")
    result = await world.runtime.invoke("refund", {"order": 7, "amount": 5})
    assert (result.error.code, result.calls, shop.refunds) == ("RULE_UNCHECKED", [], [])
    assert "order desk" not in result.reply + result.error.message


async def test_rules_bind_reads_and_writes_that_need_no_yes(world, shop):
    closed = {"hours": {"rules": [{"require": "'staff' in sender.roles", "reason": "Staff only."}]}}
    await shop.start(
        [Call("hours"), refund(2000), Call("leave_note", text="x")], Say("No."), confirm=False, tool_keys=closed
    )
    result = await world.chat("hours, a refund and a note")
    assert (result.error.code, outcomes(result)) == ("RULE_REFUSED", [("leave_note", "skipped")])
    assert [name for name, _ in world.salon.calls] == ["get_order"]
    assert (await world.runtime.invoke("hours", sender=Sender("sam", ["staff"]))).status == "completed"


async def test_an_approval_outlives_a_restart_and_two_approvers_make_one_write(world, shop):
    [approval] = await shop.waiting(600, Say("Hello."))
    assert (approval.session_id, approval.sender, approval.role, approval.arguments["amount"]) == (
        "s",
        "dana",
        "manager",
        600,
    )
    await shop.start()
    assert (await world.chat("hello")).reply == "Hello."
    both = [world.runtime.approve(approval.id, by=one) for one in (MANAGER, OTHER_MANAGER)]
    assert sorted(isinstance(one, RequestError) for one in await asyncio.gather(*both, return_exceptions=True)) == [
        False,
        True,
    ]
    told = await world.told()
    assert (outcomes(told), shop.refunds, await world.runtime.approvals()) == ([("refund", "ok")], [600], [])
    assert "R-55" in told.reply


async def test_every_matching_role_must_approve_and_nobody_their_own_request(world, shop):
    by_role = {approval.role: approval.id for approval in await shop.waiting(950)}
    for wrong in (FINANCE, Sender(DANA.id, ["manager"])):
        with pytest.raises(RequestError) as refused:
            await world.runtime.approve(by_role["manager"], by=wrong)
        assert refused.value.code == "FORBIDDEN"
    await world.runtime.approve(by_role["manager"], by=MANAGER)
    assert [approval.role for approval in await world.runtime.approvals()] == ["finance"]
    await world.runtime.reject(by_role["finance"], by=FINANCE, reason="It was used.")
    told = await world.told()
    assert ("It was used." in told.reply, told.error.code, shop.refunds) == (True, "APPROVAL_REFUSED", [])


async def test_an_approved_call_passes_its_rules_again(world, shop):
    [approval] = await shop.waiting()
    shop.total = 10
    await world.runtime.approve(approval.id, by=MANAGER)
    told = await world.told()
    assert (told.error.code, "more than you paid" in told.reply, shop.refunds) == ("RULE_REFUSED", True, [])


async def test_a_role_that_the_rules_call_for_only_later_must_approve_too(world, shop):
    [first] = await shop.waiting()
    await shop.start(tool_keys={"refund": RULES | {"rules": [*RULES["rules"], {"approval": "finance"}]}})
    await world.runtime.approve(first.id, by=MANAGER)
    told = await world.told()
    [second] = await world.runtime.approvals()
    assert (told.status, told.approvals, second.role, shop.refunds) == ("needs_approval", [second.id], "finance", [])
    assert "one more approval" in told.reply
    await world.runtime.approve(second.id, by=FINANCE)
    assert outcomes(await world.told()) == [("refund", "ok")]
    assert (await world.runtime.approvals(), shop.refunds) == ([], [600])


async def test_an_approval_expires_across_a_restart(world, shop):
    [approval] = await shop.waiting(approval_ttl=60)
    await shop.start(approval_ttl=60)
    world.clock.advance(60)
    assert "in time" in (await world.told()).reply
    with pytest.raises(RequestError):
        await world.runtime.approve(approval.id, by=MANAGER)


async def test_a_withdrawal_ahead_of_the_approval_wins(world, shop):
    [approval] = await shop.waiting(600, Call("hours"), Say("Nine."))
    gate = world.salon.hold("hours")
    await world.send("What are your hours?", sender=OMAR)
    await gate.reached()
    withdrawal = await world.send("never mind, forget the refund")
    await world.runtime.approve(approval.id, by=MANAGER)
    gate.open()
    assert "withdrawn" in (await world.result(withdrawal)).reply
    assert ((await world.runtime.parts.journal.state("s")).busy, shop.refunds) == (False, [])


async def test_with_a_later_request_open_only_naming_the_call_withdraws_it(world, shop):
    cancel = Call("cancel", booking_id="B-1042")
    await shop.waiting(600, cancel, Say("Kept."))
    await world.chat("Cancel B-1042")
    await world.chat("never mind")
    assert len(await world.runtime.approvals()) == 1
    world.model.steps.clear()
    world.model.steps.append(cancel)
    await world.chat("Cancel B-1042 after all")
    assert "withdrawn" in (await world.chat("drop the refund")).reply
    assert await world.runtime.approvals() == []


async def test_after_a_later_write_only_naming_the_call_withdraws_it(world, shop):
    await shop.waiting(600, Call("cancel", booking_id="B-1042"), Say("Cancelled."), Say("It is too late for that."))
    await world.chat("Cancel B-1042")
    await world.chat("yes")
    await world.chat("never mind")
    assert len(await world.runtime.approvals()) == 1
    await world.chat("forget the refund")
    assert await world.runtime.approvals() == []


async def test_an_equal_call_gets_the_same_approval_and_a_repeated_key_its_result(world, shop):
    await shop.start()

    async def invoke(key):
        return await world.runtime.invoke("refund", {"order": 7, "amount": 600}, sender=DANA, idempotency_key=key)

    first, second = await invoke("a"), await invoke("b")
    [approval] = await world.runtime.approvals()
    assert (first.status, first.approvals, second.approvals) == ("needs_approval", [approval.id], [approval.id])
    await world.runtime.approve(approval.id, by=MANAGER)
    await world.told(approval.session_id)
    assert ((await invoke("a")).output, shop.refunds) == ({"receipt": "R-55"}, [600])


async def test_an_approval_outlives_a_takeover(world, shop):
    [approval] = await shop.waiting()
    await world.runtime.update_session("s", paused=True)
    await world.runtime.approve(approval.id, by=MANAGER)
    assert outcomes(await world.told()) == [("refund", "ok")]
