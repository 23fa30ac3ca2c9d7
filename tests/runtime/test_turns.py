"""What one turn may do, and how it ends when it cannot."""

import asyncio
from datetime import datetime

import pytest

from tests.support.world import AT_FIVE, DANA, OMAR, outcomes
from turnout import Decision, RequestError, Sender
from turnout.testing import Call, Say

BAD_TIME = Call("book", date="2030-05-02", time="five")


async def test_a_model_gets_one_repair(world):
    await world.start(BAD_TIME, Call("book", **AT_FIVE), BAD_TIME, BAD_TIME)
    repaired = await world.chat("book 5 pm")
    assert repaired.confirmation.arguments == AT_FIVE
    assert [call["judgement"] for call in repaired.trace["guard"]] == ["rejected", "confirm"]
    refused = await world.chat("book 5 pm", session="other")
    assert (refused.status, refused.error.code, refused.meta.model_calls) == ("error", "ARGUMENT_INVALID", 2)


async def test_a_secret_in_a_call_is_never_stored(world):
    await world.start(Call("hours", api_key="hunter2"), Say("I cannot"))
    assert (await world.chat("hours")).error.code == "ARGUMENT_SENSITIVE"
    assert (await world.runtime.invoke("hours", {"password": "hunter2"})).error.code == "ARGUMENT_SENSITIVE"
    assert "hunter2" not in str(await world.runtime.parts.journal.store.database.fetch("SELECT * FROM turnout_events"))


async def test_reads_run_together_and_writes_one_by_one_in_order(world):
    batch = [Call("hours"), Call("availability", date="2030-05-02"), Call("leave_note", text="a")]
    await world.start(batch, Say("done"))
    gates = [world.salon.hold("hours"), world.salon.hold("availability")]
    receipt = await world.send("everything")
    await asyncio.gather(*(gate.reached() for gate in gates))
    assert world.salon.made("leave_note") == []
    for gate in gates:
        gate.open()
    assert [outcome for _, outcome in outcomes(await world.result(receipt))] == ["ok"] * 3


async def test_a_failed_write_stops_the_rest_of_its_batch(world):
    await world.start([Call("leave_note", text="a"), Call("leave_note", text="b")], Say("it failed"))
    world.salon.failures["leave_note"] = ValueError("full")
    assert outcomes(await world.chat("notes")) == [("leave_note", "failed"), ("leave_note", "skipped")]


async def test_a_read_beside_a_write_is_answered_before_the_question(world):
    await world.start([Call("hours"), Call("book", **AT_FIVE)], Say("We close at nine."))
    result = await world.chat("hours? and book 5 pm")
    assert result.status == "needs_confirmation"
    assert result.reply.index("We close at nine.") < result.reply.index("17:00")


async def test_steps_and_batches_are_limited(world):
    await world.start([Call("hours")] * 3, Call("hours"), agents={"default": {"max_steps": 2, "max_batch": 2}})
    result = await world.chat("hours")
    assert (result.error.code, len(world.salon.calls)) == ("TURN_STEP_LIMIT", 3)


async def test_without_conversation_no_tool_is_an_error(world):
    await world.start(local=True, conversation={"enabled": False})
    assert (await world.chat("Who won the match?")).error.code == "ROUTING_NO_MATCH"


@pytest.mark.parametrize(
    "decision", [None, Decision(reply="\ud800"), Decision(reply="x", memo=object()), Decision(reply=7)]
)
async def test_a_broken_decider_ends_one_turn(world, decision):
    decisions = [decision, Decision(reply="better")]

    class Broken:
        async def decide(self, context):
            return decisions.pop(0)

    await world.start(decider=Broken())
    assert (await world.chat("one")).error.code == "TURN_FAILED"
    await world.start(decider=Broken())
    assert (await world.chat("two")).reply == "better"


@pytest.mark.parametrize(
    ("text", "fields", "code"),
    [
        (" \n", {}, "MESSAGE_EMPTY"),
        ("ع" * 16_385, {}, "MESSAGE_TOO_LONG"),
        ("\ud800", {}, "REQUEST_INVALID"),
        ("hi", {"agent": "nobody"}, "REQUEST_INVALID"),
        ("hi", {"message_id": "x" * 257}, "REQUEST_INVALID"),
        ("hi", {"sender": Sender("dana", "admin")}, "REQUEST_INVALID"),
        ("hi", {"sent_at": datetime.fromisoformat("2030-01-01T10:00")}, "REQUEST_INVALID"),
    ],
    ids=range(7),
)
async def test_a_bad_message_is_refused_and_not_stored(world, text, fields, code):
    await world.start()
    with pytest.raises(RequestError) as refusal:
        await world.runtime.send("s", text, **fields)
    assert (refusal.value.code, await world.runtime.events("s")) == (code, [])


async def test_a_message_with_no_language_keeps_the_sessions(world):
    await world.start(local=True)
    replies = [(await world.chat(text)).reply for text in ("B-1042", "مرحبا", "B-1042", "hello there")]
    assert [any("ا" <= letter <= "ي" for letter in reply[:8]) for reply in replies] == [False, True, True, False]


async def test_dates_follow_the_sessions_zone(world):
    await world.start(local=True)
    await world.runtime.update_session("s", timezone="Asia/Riyadh")
    sent_at = datetime.fromisoformat("2027-01-31T22:30Z")
    asked = await world.chat("Book a haircut today at 4pm", sent_at=sent_at)
    assert asked.confirmation.arguments["date"] == "2027-02-01"


async def test_pending_work_belongs_to_its_sender(world):
    await world.start(local=True)
    await world.chat("Book a haircut tomorrow", sender=DANA)
    assert (await world.chat("5 pm", sender=OMAR)).status != "needs_confirmation"
    assert (await world.chat("5 pm", sender=DANA)).confirmation.arguments == AT_FIVE


async def test_a_forbidden_tool_is_named_nowhere(world):
    await world.start(Call("cancel", booking_id="B-1"), Say("I cannot"), roles={"customer": ["hours"]})
    assert (await world.chat("Drop B-1")).error.code == "TOOL_NOT_PERMITTED"
    assert "existing booking" not in str(world.model.requests)
    assert (await world.runtime.invoke("cancel", {"booking_id": "B-1"}, sender=DANA)).error.code == "TOOL_NOT_PERMITTED"
    assert world.salon.calls == []


async def test_a_yes_may_repeat_the_verb_of_an_arabic_question(world):
    await world.start(Call("book", **AT_FIVE), Say("تم"))
    assert "احجز" in (await world.chat("أريد موعدًا الساعة ٥")).reply
    assert outcomes(await world.chat("نعم احجزه")) == [("book", "ok")]


async def test_the_call_that_a_yes_has_just_run_is_not_asked_about_again(world):
    await world.start(Call("book", **AT_FIVE), Call("book", **AT_FIVE))
    await world.chat("book 5 pm")
    result = await world.chat("yes")
    assert (result.status, outcomes(result)) == ("completed", [("book", "ok")])
    assert result.reply.startswith("Done")


async def test_a_confirming_yes_costs_no_routing_call(world):
    await world.start(Call("book", **AT_FIVE), Say("Booked"))
    await world.chat("Book a haircut tomorrow at 5 pm")
    meta = (await world.chat("yes")).meta
    assert (meta.model_calls, meta.recall_calls) == (1, 0)


async def test_a_failure_after_a_write_does_not_invite_a_second_one(world):
    await world.start(Call("leave_note", text="a"), BAD_TIME, BAD_TIME)
    result = await world.chat("leave a note, and book")
    assert (result.status, outcomes(result)) == ("error", [("leave_note", "ok")])
    assert result.reply.startswith("Done")
    assert "try again" not in result.reply


async def test_a_later_reply_does_not_carry_a_hidden_result_to_another_sender(world):
    script = [Call("availability", date="2030-05-02"), Say("Two are free"), Say("17:00 and 18:00"), Say("Hi"), Say("?")]
    await world.start(*script, roles={"customer": ["salon"], "guest": ["hours"]})
    for text in ("any slots?", "which ones?"):
        await world.chat(text)
    for text in ("hello", "what did you tell her?"):
        await world.chat(text, sender=Sender("guest", ["guest"]))
    seen = str(world.model.requests[-1])
    assert ("17:00" in seen, "'Hi'" in seen) == (False, True)


@pytest.mark.parametrize("fields", [{"sender": "dana"}, {"sender": Sender("dana", None)}, {"chips": 3}])
async def test_a_sender_or_chips_of_the_wrong_type_are_refused_by_name(world, fields):
    await world.start()
    with pytest.raises(RequestError, match=r"(sender|roles|chips) must be"):
        await world.runtime.send("s", "hello", **fields)
