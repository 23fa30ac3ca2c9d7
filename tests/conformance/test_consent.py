"""A yes answers the last question that its sender was asked, and nothing else."""

from datetime import UTC, datetime

import pytest

import turnout
from tests.support.world import AT_FIVE, AT_SIX, DANA, OMAR, Gate, Phone, outcomes
from turnout.conversation.events import Address
from turnout.runtime.intake import Incoming
from turnout.testing import Call, Say

BOOK, CANCEL = Call("book", **AT_FIVE), Call("cancel", booking_id="B-1042")
NOTE = Call("leave_note", text="running late")


async def test_a_yes_to_a_tools_question_fills_it_and_confirms_nothing(world):
    @turnout.tool(effect="read", examples=["List my visits", "Show my past visits"])
    async def visits(include_archived: bool):
        """List the customer's visits."""
        return await world.salon._run("visits", {"include_archived": include_archived}, ["May"])

    world.more_tools = [visits]
    await world.start(local=True)
    asked = await world.chat("Cancel booking B-1042")
    assert (await world.chat("can you list my visits?")).missing == ["include_archived"]
    listed = await world.chat("yes")
    assert world.salon.calls == [("visits", {"include_archived": True})]
    assert (listed.status, listed.confirmation.id) == ("completed", asked.confirmation.id)
    assert outcomes(await world.chat("yes")) == [("cancel", "ok")]


async def test_a_yes_to_a_models_own_question_goes_to_the_model_and_the_button_still_works(world):
    await world.start(CANCEL, Say("It is today. Would you rather keep it?"), Say("Kept."), Say("Cancelled."))
    asked = await world.chat("Cancel B-1042")
    assert (await world.chat("What are your hours?")).confirmation is None
    await world.start()
    assert ((await world.chat("yes")).reply, world.salon.calls) == ("Kept.", [])
    assert outcomes(await world.chat("yes", reply_to=asked.confirmation.id)) == [("cancel", "ok")]


async def test_after_a_remark_a_yes_is_asked_about_again(world):
    await world.start(CANCEL, Say("We open at nine."), Say("Cancelled."))
    asked = await world.chat("Cancel B-1042")
    await world.chat("What are your hours?")
    again = await world.chat("ok thanks")
    assert (again.status, again.confirmation, world.salon.calls) == ("needs_confirmation", asked.confirmation, [])
    assert outcomes(await world.chat("yes")) == [("cancel", "ok")]


async def test_the_applications_own_words_suspend_it(world):
    await world.start(CANCEL, Say("Here is your voucher."))
    await world.chat("Cancel B-1042")
    await world.runtime.say("s", "Would you like a voucher instead?")
    assert ((await world.chat("yes")).reply, world.salon.calls) == ("Here is your voucher.", [])


async def test_words_to_someone_else_suspend_nothing(world):
    await world.start(CANCEL, Say("Shall I book that for you?"), Say("Cancelled."))
    await world.chat("Cancel B-1042")
    await world.chat("hello", sender=OMAR)
    assert outcomes(await world.chat("yes")) == [("cancel", "ok")]


async def test_a_yes_may_go_on_to_a_question(world):
    await world.start(local=True)
    await world.chat("Book a haircut tomorrow at 5pm")
    result = await world.chat("That works for me, thanks. What are your hours?")
    assert outcomes(result) == [("book", "ok"), ("hours", "ok")]
    assert "09:00" in result.reply


async def test_a_doubt_keeps_the_request_and_asks_again(world):
    await world.start(local=True)
    asked = await world.chat("Book a haircut tomorrow at 5pm")
    doubted = await world.chat("yes, but is there a fee?")
    assert (doubted.confirmation, world.salon.calls) == (asked.confirmation, [])
    assert outcomes(await world.chat("sounds good, go on")) == [("book", "ok")]


@pytest.mark.parametrize("text", ["can you hold on?", "ممكن تستنى؟"])
async def test_a_doubt_behind_the_yes_holds_the_write(world, text):
    await world.start(local=True)
    asked = await world.chat("Book a haircut tomorrow at 5pm")
    gate = world.salon.hold("hours")
    await world.send("What are your hours?", sender=OMAR)
    await gate.reached()
    yes, doubt = await world.send("yes", reply_to=asked.confirmation.id), await world.send(text)
    gate.open()
    assert outcomes(await world.result(yes)) == [("book", "skipped")]
    await world.result(doubt)
    assert world.salon.made("book") == []
    assert outcomes(await world.chat("yes", reply_to=asked.confirmation.id)) == [("book", "ok")]


async def test_a_question_about_a_write_never_makes_it(world):
    await world.start(NOTE, Say("Noted."), NOTE, Say("Yes, I did."))
    await world.chat("Leave a note: running late")
    assert (await world.chat("did you leave the note?")).reply == "Yes, I did."
    assert len(world.salon.calls) == 1


async def test_one_request_makes_an_equal_write_once(world):
    gate = Gate(NOTE)
    await world.start([NOTE, NOTE], gate, NOTE, queue={"mode": "steer"})
    first = await world.send("Leave a note: running late")
    await gate.reached()
    await world.send("it is for the front desk")
    gate.open()
    assert outcomes(await world.result(first)) == [("leave_note", "ok")]


async def test_a_write_that_is_asked_for_twice_is_made_twice(world):
    await world.start([NOTE, NOTE, NOTE], Say("Noted."))
    assert outcomes(await world.chat("Leave the note running late, twice")) == [("leave_note", "ok")] * 2


async def test_a_correction_is_not_undone_by_the_senders_older_message(world):
    await world.start(local=True, queue={"mode": "steer"})
    hours, slots = world.salon.hold("hours"), world.salon.hold("availability")
    await world.runtime.update_session("s", queue_mode="followup")
    await world.send("What are your hours?", sender=OMAR)
    await hours.reached()
    await world.send("Any free slots tomorrow?")
    await world.runtime.update_session("s", queue_mode=None)
    await world.send("Book a haircut tomorrow at 5pm")
    hours.open()
    await slots.reached()
    correction = await world.send("no, 6")
    slots.open()
    assert (await world.result(correction)).confirmation.arguments == AT_SIX


async def test_a_call_whose_tool_was_removed_is_dropped_and_the_person_told(world):
    await world.start([BOOK, CANCEL], Say("Booked."), Say("Hello."))
    await world.chat("book 5 pm and cancel B-1042")
    await world.start(without=["cancel"])
    result = await world.chat("yes")
    assert (result.status, result.confirmation) == ("completed", None)
    assert "no longer available" in result.reply
    assert (await world.chat("hello")).reply == "Hello."


class OnAChannel:
    def __init__(self, world):
        self.world, self.phone = world, Phone()

    async def chat(self, text, seconds_ago=0, **fields):
        """Returns once the reply has been delivered, and that is recorded."""
        runtime, written = self.world.runtime, datetime.fromtimestamp(self.world.clock.now() - seconds_ago, UTC)
        message = Incoming(text, sender=DANA, sent_at=written, address=Address("sms", "5"), **fields)
        seq = (await runtime.parts.journal.state("sms:5")).seq
        receipt = await runtime.intake.accept("sms:5", message)
        async for event in runtime.follow("sms:5", after=seq):
            if event["type"] == "reply_delivered":
                return await runtime.result("sms:5", receipt.message_id)


async def test_a_yes_that_was_not_written_to_the_question_confirms_nothing(world):
    sms = OnAChannel(world)
    await world.start(local=True, own_channels={"sms": sms.phone})
    first = await sms.chat("Cancel booking B-1042")
    second = await sms.chat("sorry, I meant B-2210")
    ways = [{"reply_to": first.confirmation.id}, {"quotes_other": True}, {"forwarded": True}, {"seconds_ago": 7200}]
    for way in ways:
        assert ((await sms.chat("ok", **way)).confirmation, world.salon.calls) == (second.confirmation, []), way
    await sms.chat("ok")
    assert world.salon.made("cancel") == [{"booking_id": "B-2210"}]


async def test_the_platforms_stamp_orders_corrections(world):
    sms = OnAChannel(world)
    await world.start(local=True, own_channels={"sms": sms.phone})
    await sms.chat("Book a haircut tomorrow at 3pm", seconds_ago=30)
    await sms.chat("make it 6pm", seconds_ago=10)
    assert (await sms.chat("make it 5pm", seconds_ago=20)).confirmation.arguments == AT_SIX
