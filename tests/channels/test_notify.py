import asyncio
import sys

import pytest
from starlette.responses import Response

from tests.support.hosts import cluster_storage, storage  # noqa: F401
from tests.support.platforms import Pager, until
from turnout import ConfigError, DeliveryError, Runtime, Sender, ToolError


def refund(amount: int):
    """Refund an amount."""
    raise ToolError("no answer", lost=True)


def refusing():
    pager = Pager()
    pager.failures["hello"] = DeliveryError("لا يوجد", permanent=True)
    return {"pager": pager}


async def test_all_that_needs_an_operator_is_posted(desk, storage):  # noqa: F811
    rules = [{"when": "args.amount > 500", "approval": role} for role in ("manager", "finance")]
    config = desk.config() | {"handoff": {}, "services": {"shop": {"tools": {"refund": {"rules": rules}}}}}
    async with Runtime.open(config, tools=[refund], channels=refusing(), **storage) as runtime:
        await runtime.chat("s", "I want to talk to a human", sender=Sender("dana"))
        handoff = await desk.notice(1)
        await runtime.invoke("refund", {"amount": 900})
        approvals = [await desk.notice(2), await desk.notice(3)]
        await runtime.invoke("refund", {"amount": 9})
        unknown = await desk.notice(4)
        await runtime.say("pager:7", "hello")
        refused = await desk.notice(5)
        assert {(n["type"], n["approval_id"], n["role"]) for n in approvals} == {
            ("approval", approval.id, approval.role) for approval in await runtime.approvals()
        }
        [write] = await runtime.unknown_writes()
    assert (handoff["type"], handoff["session_id"], handoff["sender"]) == ("handoff", "s", "dana")
    assert (unknown["type"], unknown["write_id"], unknown["arguments"]) == ("unknown_write", write.id, {"amount": 9})
    assert (refused["type"], refused["session_id"], refused["reason"]) == ("reply_refused", "pager:7", "لا يوجد")
    assert len(desk.sent) == 5


async def test_a_notice_is_retried_as_asked_and_dropped_when_the_desk_is_gone(desk, clock, caplog):
    desk.failures = [Response(status_code=302), Response(status_code=429, headers={"Retry-After": "90"})]
    async with Runtime.open(desk.config(), tools=[refund], clock=clock) as runtime:
        began = clock.now()
        await runtime.invoke("refund", {"amount": 1})
        await until(lambda: desk.sent or clock.advance(5))
        assert (desk.attempts, clock.now() - began > 90) == (3, True)
        desk.failures = [Response(status_code=410)]
        await runtime.invoke("refund", {"amount": 2})
        await until(lambda: "gave up" in caplog.text)
    assert len(desk.sent) == 1


async def test_a_handoff_and_its_notice_survive_a_kill(desk, tmp_path, clock):
    config, database = desk.config() | {"handoff": {}}, tmp_path / "turnout.db"
    program = f"""if True:
        import asyncio, sys
        from turnout import Runtime
        async def main():
            async with Runtime.open({config}, database=sys.argv[1]) as runtime:
                await runtime.chat("s", "I want to talk to a human")
                await asyncio.Event().wait()
        asyncio.run(main())"""
    desk.failures = [Response(status_code=503)] * 9
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", program, database)
    try:
        await until(lambda: desk.attempts)
    finally:
        process.kill()
        await process.wait()
    desk.failures.clear()
    async with Runtime.open(config, database=database, clock=clock) as runtime:
        assert (await desk.notice(1))["type"] == "handoff"
        assert [handoff.session_id for handoff in await runtime.handoffs()] == ["s"]


async def test_a_secret_is_base64_or_else_taken_as_its_bytes(desk):
    async with Runtime.open(desk.config("not-base-64"), channels=refusing()) as runtime:
        await runtime.say("pager:7", "hello")
        await desk.notice(1, b"not-base-64")
    with pytest.raises(ConfigError, match="must be base64"):
        async with Runtime.open(desk.config("whsec_not-base-64")):
            pass
