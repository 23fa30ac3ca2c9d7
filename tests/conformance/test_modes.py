"""The four queue modes, and their hard cases."""

import pytest
from pydantic_ai.messages import ToolCallPart, ToolReturnPart

from tests.support.world import AT_FIVE, AT_SIX, DANA, OMAR, Gate, outcomes
from turnout import Call as OwnCall
from turnout import Decision, RequestError, Sender
from turnout.testing import Call, Say

STEER, INTERRUPT, COLLECT = ({"mode": mode} for mode in ("steer", "interrupt", "collect"))


async def busy(world, gate, text="first"):
    receipt = await world.send(text)
    await gate.reached()
    return receipt


async def test_followups_wait_and_run_in_order(world):
    gate = Gate(Say("one"))
    await world.start(gate, Say("two"), Say("three"))
    receipts = [await busy(world, gate), await world.send("second"), await world.send("third")]
    gate.open()
    assert [receipt.verdict for receipt in receipts] == ["started", "queued", "queued"]
    assert [(await world.result(receipt)).reply for receipt in receipts] == ["one", "two", "three"]


@pytest.mark.parametrize("failure", ["hangs", "raises"])
async def test_a_waiting_message_outlives_a_failed_turn(world, failure):
    gate = Gate(RuntimeError("boom"))
    await world.start(gate, Call("hours"), Say("9 to 9"))
    first, second = await busy(world, gate, "any slots on Thursday?"), await world.send("What are your hours?")
    world.clock.advance(121) if failure == "hangs" else gate.open()
    failed = await world.result(first)
    assert (failed.status, failed.error.code) == ("error", "TURN_TIMEOUT" if failure == "hangs" else "MODEL_FAILED")
    assert failed.reply
    assert (await world.result(second)).reply == "9 to 9"


async def test_a_burst_is_collected_into_one_turn_and_one_confirmation(world):
    await world.start(local=True, queue=COLLECT)
    gate = world.salon.hold("hours")
    first = await busy(world, gate, "What are your hours?")
    burst = [await world.send(text) for text in ("book a haircut", "tomorrow", "at 5pm")]
    gate.open()
    assert [receipt.verdict for receipt in burst] == ["queued", "collected", "collected"]
    results = [await world.result(receipt) for receipt in burst]
    assert [result.joined for result in results] == [False, True, True]
    assert len({result.turn_id for result in results} - {(await world.result(first)).turn_id}) == 1
    assert results[0].confirmation.arguments == AT_FIVE


async def test_a_full_inbox_refuses_the_new_message_and_still_knows_a_duplicate(world):
    gate = Gate(Say("one"))
    await world.start(gate, Say("all of them"), queue=COLLECT, limits={"waiting_messages": 20})
    await busy(world, gate)
    kept = [await world.send(f"message {n}", message_id=f"m{n}") for n in range(20)]
    with pytest.raises(RequestError, match=r"limits\.waiting_messages") as refusal:
        await world.send("one too many")
    assert refusal.value.code == "INBOX_FULL"
    again = await world.send("anything", message_id="m0")
    assert (again.duplicate, again.verdict) == (True, "queued")
    gate.open()
    assert (await world.result(kept[-1])).reply == "all of them"
    assert all(f"message {n}" in " ".join(world.model.requests[-1].texts) for n in range(20))


async def test_quiet_time_restarts_with_each_message_up_to_its_ceiling(world):
    await world.start(Say("all"), queue={"mode": "steer", "debounce_ms": 200, "debounce_max_ms": 400})
    receipts = []
    for text in ("a", "b", "c"):
        receipts.append(await world.send(text))
        assert not world.model.requests
        world.clock.advance(0.15)
    assert [receipt.verdict for receipt in receipts] == ["queued", "collected", "collected"]
    assert (await world.result(receipts[2])).joined


async def test_a_steer_while_deciding_skips_the_stale_call(world):
    gate = Gate(Call("leave_note", text="at 5"))
    await world.start(
        gate, Call("leave_note", text="at 6"), Say("noted"), queue={**STEER, "steer_join": "[%{message}]"}
    )
    first = await busy(world, gate, "note that I come at 5")
    second = await world.send(r"no, 6 \1 {x} 100%")
    gate.open()
    result = await world.result(first)
    assert second.verdict == "steered"
    assert outcomes(result) == [("leave_note", "skipped"), ("leave_note", "ok")]
    assert world.salon.made("leave_note") == [{"text": "at 6"}]
    assert r"[no, 6 \1 {x} 100%]" in world.model.requests[1].texts[-1]
    joined = await world.result(second)
    assert (result.joined, joined.joined, joined.turn_id) == (False, True, result.turn_id)


async def test_a_stale_write_is_not_even_asked_about(world):
    gate = Gate(Call("book", **AT_FIVE))
    await world.start(gate, Call("book", **AT_SIX), queue=STEER)
    first = await busy(world, gate, "book 5 pm")
    await world.send("no, 6")
    gate.open()
    result = await world.result(first)
    assert (result.confirmation.arguments, outcomes(result)) == (AT_SIX, [("book", "skipped")])


async def test_a_steer_is_routed_again(world):
    gate = Gate(Call("hours"))
    await world.start(gate, Call("cancel", booking_id="B-1"), queue=STEER, routing={"candidates": 2})
    first = await busy(world, gate, "What are your hours, any free slots?")
    await world.send("actually, cancel booking B-1")
    gate.open()
    assert (await world.result(first)).confirmation.tool == "cancel"
    assert ["cancel" in request.tools for request in world.model.requests] == [False, True]


async def test_a_write_in_flight_finishes_and_the_next_decision_is_told(world):
    await world.start([Call("leave_note", text="a"), Call("leave_note", text="b")], Say("too late for a"), queue=STEER)
    gate = world.salon.hold("leave_note")
    first = await busy(world, gate)
    await world.send("stop")
    gate.open()
    assert outcomes(await world.result(first)) == [("leave_note", "ok"), ("leave_note", "skipped")]
    parts = [part for message in world.model.requests[-1].messages for part in message.parts]
    assert sum(isinstance(part, ToolReturnPart) for part in parts) == 2


async def test_a_steer_during_the_reply_takes_one_more_step(world):
    gate = Gate(Say("draft"))
    await world.start(gate, Say("both"), queue=STEER, agents={"default": {"max_steps": 1}})
    first = await busy(world, gate)
    await world.send("and another thing")
    gate.open()
    assert (await world.result(first)).reply == "both"
    assert sum(event["type"] == "turn_ended" for event in await world.runtime.events("s")) == 1


async def test_a_steer_that_its_turn_never_read_gets_its_own(world):
    gate = Gate(RuntimeError("boom"))
    await world.start(gate, Say("mine"), queue=STEER)
    first, second = await busy(world, gate), await world.send("second")
    gate.open()
    assert (await world.result(first)).status == "error"
    own = await world.result(second)
    assert (own.reply, own.joined) == ("mine", False)


async def test_steers_past_the_limit_are_followups(world):
    gate = Gate(Say("draft"))
    await world.start(gate, Say("one"), Say("two"), Say("three"), queue={**STEER, "steer_max_messages": 1})
    await busy(world, gate)
    later = [await world.send(text) for text in "abc"]
    gate.open()
    assert [receipt.verdict for receipt in later] == ["steered", "queued", "queued"]
    assert [(await world.result(receipt)).reply for receipt in later] == ["one", "two", "three"]


@pytest.mark.parametrize("mode", ["collect", "steer", "interrupt"])
@pytest.mark.parametrize("other", [{"sender": OMAR}, {"sender": Sender(DANA.id, ["admin"])}, {"agent": "night"}])
async def test_another_sender_role_or_agent_is_a_followup(world, mode, other):
    gate = Gate(Say("one"))
    await world.start(gate, Say("two"), queue={"mode": mode}, agents={"night": {}})
    first, second = await busy(world, gate), await world.send("second", **other)
    gate.open()
    assert second.verdict == "queued"
    assert [(await world.result(receipt)).reply for receipt in (first, second)] == ["one", "two"]


async def test_a_waiting_message_does_not_stop_a_later_one_from_steering(world):
    gate = Gate(Say("draft"))
    await world.start(gate, Say("dana"), Say("omar"), queue=STEER)
    await busy(world, gate)
    waiting, steer = await world.send("me too", sender=OMAR), await world.send("and this")
    gate.open()
    assert [(await world.result(receipt)).reply for receipt in (steer, waiting)] == ["dana", "omar"]


async def test_an_interrupt_leaves_a_usable_history(world):
    await world.start(Call("availability", date="2030-05-02"), Call("hours"), Say("9 to 9"), queue=INTERRUPT)
    gate = world.salon.hold("availability")
    first = await busy(world, gate, "any slots on Thursday?")
    later = [await world.send("never mind"), await world.send("what are your hours?")]
    gate.open()
    ended = await world.result(first)
    assert (ended.status, ended.reply, outcomes(ended)) == ("interrupted", None, [("availability", "ok")])
    assert [receipt.verdict for receipt in later] == ["interrupted", "collected"]
    assert (await world.result(later[1])).reply == "9 to 9"
    parts = [part for message in world.model.requests[1].messages for part in message.parts]
    calls = [part.tool_call_id for part in parts if isinstance(part, ToolCallPart)]
    assert calls == [part.tool_call_id for part in parts if isinstance(part, ToolReturnPart)] != []
    assert len(world.salon.made("availability")) == 1


async def test_an_interrupted_turn_still_reports_its_write(world):
    await world.start(Call("leave_note", text="running late"), Say("next"), queue=INTERRUPT)
    gate = world.salon.hold("leave_note")
    first = await busy(world, gate)
    await world.send("something else")
    gate.open()
    ended = await world.result(first)
    assert ended.status == "interrupted"
    assert "running late" in ended.reply


async def test_the_applications_own_decider_is_steered_too(world):
    gate = Gate()

    class Notes:
        async def decide(self, context):
            await gate()
            if any(call.outcome == "ok" for step in context.steps for call in step.calls):
                return Decision(reply="noted")
            return Decision([OwnCall("leave_note", {"text": context.messages[-1].text})])

    await world.start(decider=Notes(), queue=STEER)
    first = await busy(world, gate, "five")
    await world.send("six")
    gate.open()
    assert (await world.result(first)).reply == "noted"
    assert world.salon.made("leave_note") == [{"text": "six"}]


async def test_the_policy_is_resolved_for_each_message(world):
    gate = Gate(Say("draft"))
    await world.start(gate, Say("one"), Say("two"), queue=COLLECT)
    await busy(world, gate)
    await world.runtime.policies.set_platform({"mode": None})
    verdicts = [(await world.send("by the platform")).verdict]
    await world.runtime.update_session("s", queue_mode=" Steer ")
    verdicts.append((await world.send("pinned")).verdict)
    await world.runtime.update_session("s", queue_mode=None)
    await world.runtime.policies.set_platform({})
    verdicts.append((await world.send("by the file")).verdict)
    gate.open()
    assert verdicts == ["queued", "steered", "collected"]


async def test_one_stuck_session_stalls_no_other(world):
    gate = Gate(Say("slow"))
    await world.start(gate, Say("quick"))
    await busy(world, gate)
    assert (await world.chat("hello", session="other")).reply == "quick"
    gate.open()


async def test_a_paused_session_keeps_messages_and_stays_silent(world):
    await world.start(Call("book", **AT_FIVE), Say("back"))
    await world.chat("book 5 pm")
    await world.runtime.update_session("s", paused=True)
    silent = await world.chat("is a person there?")
    await world.runtime.say("s", "Here I am. Shall I call you?", by="operator")
    await world.runtime.update_session("s", paused=False)
    assert (silent.status, silent.reply) == ("interrupted", None)
    assert (await world.chat("yes")).reply == "back"
    assert world.salon.made("book") == []
    assert "Shall I call you?" in str(world.model.requests[-1].messages)
