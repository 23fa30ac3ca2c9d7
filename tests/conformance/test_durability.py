"""Nothing acknowledged is lost, and no write happens twice."""

import asyncio
from datetime import datetime

import pytest

from tests.support.world import AT_FIVE, DANA, Gate, outcomes
from turnout import RequestError, Sender, ToolError
from turnout.testing import Call, Say

BOOK = Call("book", **AT_FIVE)


async def test_a_repeated_message_id_changes_nothing(world):
    await world.start(Say("once"))
    pair = await asyncio.gather(*(world.send("hello", message_id="wa-17") for _ in range(2)))
    assert sorted(receipt.duplicate for receipt in pair) == [False, True]
    await world.result(pair[0])
    await world.start()
    again = await world.send("other words", message_id="wa-17")
    assert (again.duplicate, again.verdict, (await world.result(again)).reply) == (True, "started", "once")


async def test_unfinished_sessions_resume_unasked(world):
    gate, resumed = Gate(), Gate(Say("one"))
    await world.start(Call("hours"), gate)
    first = await world.send("first")
    await gate.reached()
    second = await world.send("second")
    await world.start(resumed, Say("two"))
    await resumed.reached()
    resumed.open()
    assert [(await world.result(receipt)).reply for receipt in (first, second)] == ["one", "two"]
    assert len(world.salon.made("hours")) == 1


async def test_shutdown_lets_a_write_finish(world):
    await world.start(Call("leave_note", text="a"), Say("noted"), Say("noted"))
    gate = world.salon.hold("leave_note")
    receipt = await world.send("leave a note")
    await gate.reached()
    restart = asyncio.create_task(world.start())
    await asyncio.sleep(0)
    gate.open()
    await restart
    assert outcomes(await world.result(receipt)) == [("leave_note", "ok")]
    assert len(world.salon.calls) == 1


async def test_a_turns_timeout_never_cuts_off_a_write(world):
    await world.start(Call("leave_note", text="running late"))
    gate = world.salon.hold("leave_note")
    receipt = await world.send("leave a note")
    await gate.reached()
    world.clock.advance(500)
    gate.open()
    result = await world.result(receipt)
    assert (outcomes(result), result.error.code) == ([("leave_note", "ok")], "TURN_TIMEOUT")
    assert "running late" in result.reply


async def test_an_unknown_write_is_not_repeated_until_it_is_settled(world):
    await world.start(BOOK, BOOK, BOOK, BOOK, Say("booked"))
    world.salon.failures["book"] = ToolError("no answer", lost=True)
    await world.chat("book 5 pm")
    lost = await world.chat("yes")
    assert (lost.status, lost.error.code, outcomes(lost)) == ("error", "TOOL_OUTCOME_UNKNOWN", [("book", "unknown")])
    assert "17:00" in lost.reply
    for session in ("s", "another"):
        assert (await world.chat("book 5 pm", session=session)).error.code == "TOOL_OUTCOME_UNKNOWN"
    assert (await world.runtime.invoke("book", AT_FIVE, sender=DANA)).error.code == "TOOL_OUTCOME_UNKNOWN"
    assert len(world.salon.calls) == 1

    [write] = await world.runtime.unknown_writes()
    assert (write.id, write.session_id, write.arguments) == (world.salon.keys[0], "s", AT_FIVE)
    await world.runtime.settle(write.id, "failed")
    with pytest.raises(RequestError, match="waiting to be settled"):
        await world.runtime.settle(write.id, "ok")
    await world.chat("book 5 pm")
    assert outcomes(await world.chat("yes")) == [("book", "ok")]


async def test_a_failing_tool_ends_one_turn(world):
    await world.start(Call("hours"), Say("that failed"), Call("hours"), Say("9 to 9"))
    world.salon.failures["hours"] = ToolError("closed for repairs")
    failed = await world.chat("hours?")
    assert (failed.status, failed.error.code, outcomes(failed)) == ("error", "TOOL_FAILED", [("hours", "failed")])
    assert (await world.chat("try again")).status == "completed"


async def test_invoke_needs_no_confirmation_and_its_key_makes_it_safe_to_repeat(world):
    await world.start()
    first = await world.runtime.invoke("book", AT_FIVE, idempotency_key="k")
    await world.start()
    assert first == await world.runtime.invoke("book", AT_FIVE, idempotency_key="k")
    assert (first.status, first.output, world.salon.calls) == ("completed", {"id": "B-1042"}, [("book", AT_FIVE)])
    with pytest.raises(RequestError, match="different call"):
        await world.runtime.invoke("cancel", {"booking_id": "B-1"}, idempotency_key="k")


async def test_a_message_that_waits_past_midnight_keeps_its_own_day(world):
    world.clock.advance(datetime.fromisoformat("2031-01-31T23:50+03:00").timestamp() - world.clock.now())
    await world.start(local=True, timezone="Asia/Riyadh", agents={"default": {"turn_timeout": 3600}})
    gate = world.salon.hold("hours")
    await world.send("What are your hours?")
    await gate.reached()
    waiting = await world.send("Book a haircut tomorrow at 5pm")
    world.clock.advance(1800)
    gate.open()
    assert (await world.result(waiting)).confirmation.arguments["date"] == "2031-02-01"


async def test_a_fork_has_the_history_that_its_sender_may_see_and_no_pending_work(world):
    script = [Call("availability", date="2030-05-02"), Say("17:00 is free"), Call("hours"), Say("9 to 9"), BOOK]
    await world.start(*script, Say("to what?"), Say("hi"), roles={"customer": ["salon"], "guest": ["hours"]})
    for text in ("any slots?", "hours?", "book it"):
        await world.chat(text)
    fork = await world.runtime.fork("s")
    await world.runtime.erase("s")
    del world.accepted["s"]
    assert (await world.chat("yes", session=fork)).calls == []
    assert "17:00 is free" in str(world.model.requests[-1])
    await world.chat("hello", session=fork, sender=Sender("guest", ["guest"]))
    seen = str(world.model.requests[-1])
    assert ("close at 21:00" in seen, "17:00" in seen, "availability" in seen) == (True, False, False)


async def test_erasing_a_running_session_records_nothing_more(world):
    gate = Gate(Call("leave_note", text="secret"))
    await world.start(gate, Say("a fresh start"))
    receipt = await world.runtime.send("s", "secret", message_id="m1")
    await gate.reached()
    waiter = asyncio.create_task(world.result(receipt))
    await world.runtime.erase("s")
    with pytest.raises(RequestError, match="has no message"):
        await waiter
    fresh = await world.send("hello", message_id="m1")
    gate.open()
    assert (fresh.duplicate, (await world.result(fresh)).reply) == (False, "a fresh start")
    assert "secret" not in str([await world.runtime.events("s"), world.model.requests[-1], world.salon.calls])


async def test_events_can_be_followed_from_any_id(world):
    await world.start(Say("hi"))
    seen = []

    async def follow():
        async for event in world.runtime.follow("s", after=1):
            seen.append(event)
            if event["type"] == "turn_ended":
                return

    follower = asyncio.create_task(follow())
    await world.chat("hello")
    await asyncio.wait_for(follower, 30)
    events = await world.runtime.events("s")
    assert [event["id"] for event in events] == list(range(1, len(events) + 1))
    assert (events[0]["text"], events[-1]["result"]["reply"], seen) == ("hello", "hi", events[1:])


async def test_history_is_bounded_and_the_same_after_a_restart(world):
    settings = {"agents": {"default": {"history_turns": 5}}}
    await world.start(*[Say("ok")] * 10, **settings)
    for number in range(9):
        await world.chat(f"message {number}")
    await world.start(**settings)
    await world.chat("message 9")
    for last, request in ((8, world.model.requests[-2]), (9, world.model.requests[-1])):
        assert [text[-1] for text in request.texts] == [str(number) for number in range(last - 5, last + 1)]
