"""A yes confirms one exact call, once."""

import pytest

from tests.support.world import AT_FIVE, AT_SIX, OMAR, Gate, outcomes
from turnout import Sender
from turnout.testing import Call, Say

BOOK, CANCEL = Call("book", **AT_FIVE), Call("cancel", booking_id="B-1042")
MODES = ["followup", "collect", "steer", "interrupt"]


async def test_a_confirmation_survives_a_restart_and_serves_once(world):
    await world.start(CANCEL, Say("cancelled"))
    asked = await world.chat("Cancel B-1042")
    assert (asked.status, asked.confirmation.arguments) == ("needs_confirmation", {"booking_id": "B-1042"})
    assert "B-1042" in asked.reply
    await world.start()
    assert outcomes(await world.chat("Yes", reply_to=asked.confirmation.id)) == [("cancel", "ok")]
    assert (await world.chat("Yes", reply_to=asked.confirmation.id)).error.code == "CONFIRMATION_EXPIRED"
    assert world.salon.made("cancel") == [{"booking_id": "B-1042"}]


async def test_a_late_tap_is_explained_in_the_conversations_language(world):
    await world.start(CANCEL)
    asked = await world.chat("ألغِ الحجز B-1042")
    world.clock.advance(900)
    late = await world.chat("Yes", reply_to=asked.confirmation.id)
    assert (late.error.code, late.reply.isascii(), world.salon.calls) == ("CONFIRMATION_EXPIRED", False, [])


async def test_only_a_clear_yes_is_a_yes(world):
    await world.start(local=True)
    answers = dict.fromkeys(["yes", "نعم", "أيوه"], 1)
    answers |= dict.fromkeys(["I can't confirm yet", "yesterday was better", "مش موافق", "لا، لا تأكد"], 0)
    for answer, bookings in answers.items():
        world.salon.calls.clear()
        assert (await world.chat("Book a haircut tomorrow at 3pm", session=answer)).status == "needs_confirmation"
        await world.chat(answer, session=answer)
        assert len(world.salon.made("book")) == bookings, answer


async def test_yes_but_amends_and_asks_again(world):
    await world.start(local=True)
    first = await world.chat("Book a haircut tomorrow at 3pm")
    second = await world.chat("Yes but at 5pm")
    assert (second.confirmation.arguments, world.salon.calls) == (AT_FIVE, [])
    stale_tap = await world.chat("yes", reply_to=first.confirmation.id)
    assert (stale_tap.confirmation.id, world.salon.calls) == (second.confirmation.id, [])
    await world.chat("yes")
    assert world.salon.made("book") == [AT_FIVE]


async def test_a_yes_that_came_before_the_question_is_asked_again(world):
    gate = Gate(BOOK)
    await world.start(gate)
    await world.send("book 5 pm")
    await gate.reached()
    early = await world.send("yes")
    gate.open()
    assert ((await world.result(early)).status, world.salon.calls) == ("needs_confirmation", [])


async def test_another_senders_yes_confirms_nothing(world):
    await world.start(BOOK, Say("yes to what?"), Say("booked"))
    await world.chat("book 5 pm")
    assert (await world.chat("yes", sender=OMAR)).calls == []
    assert outcomes(await world.chat("yes")) == [("book", "ok")]


async def behind_the_yes(world, mode, text):
    """The yes and `text` both wait while another sender's turn runs."""
    await world.start(local=True, queue={"mode": mode})
    await world.chat("Book a haircut tomorrow at 5pm")
    gate = world.salon.hold("hours")
    await world.send("What are your hours?", sender=OMAR)
    await gate.reached()
    await world.send("yes")
    last = await world.send(text)
    gate.open()
    return await world.result(last)


@pytest.mark.parametrize("mode", MODES)
async def test_a_correction_behind_the_yes_stops_it(world, mode):
    result = await behind_the_yes(world, mode, "no, 6")
    assert (result.confirmation.arguments, world.salon.made("book")) == (AT_SIX, [])


@pytest.mark.parametrize("mode", MODES)
async def test_a_no_behind_the_yes_stops_it(world, mode):
    result = await behind_the_yes(world, mode, "no")
    assert (result.status, world.salon.made("book")) == ("completed", [])


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("text", ["thanks", "What are your hours?"])
async def test_thanks_or_a_question_behind_the_yes_leaves_it_standing(world, mode, text):
    await behind_the_yes(world, mode, text)
    assert world.salon.made("book") == [AT_FIVE]


async def test_a_correction_withdraws_the_question_even_if_the_model_only_talks(world):
    await world.start(BOOK, Say("6 pm, then?"), Call("book", **AT_SIX))
    await world.chat("book 5 pm")
    await world.chat("no, 6")
    assert ((await world.chat("yes")).confirmation.arguments, world.salon.calls) == (AT_SIX, [])


async def test_a_move_to_another_write_withdraws_the_question(world):
    await world.start(BOOK, Call("leave_note", text="hi"), Say("noted"))
    asked = await world.chat("book 5 pm")
    await world.chat("Leave a note for the staff")
    await world.chat("yes", reply_to=asked.confirmation.id)
    assert world.salon.made("book") == []


async def test_several_writes_are_asked_about_one_at_a_time(world):
    await world.start([CANCEL, BOOK, Call("book", **AT_SIX)], Say("booked"))
    asked = [await world.chat("cancel it and book two"), await world.chat("no"), await world.chat("yes")]
    assert [result.confirmation.arguments for result in asked] == [{"booking_id": "B-1042"}, AT_FIVE, AT_SIX]
    assert (await world.chat("no")).status == "completed"
    assert world.salon.calls == [("book", AT_FIVE)]


async def test_roles_are_checked_again_at_the_call(world):
    await world.start(BOOK, roles={"customer": ["salon"], "guest": ["hours"]})
    await world.chat("book 5 pm")
    refused = await world.chat("yes", sender=Sender("dana", ["guest"]))
    assert (refused.error.code, world.salon.calls) == ("TOOL_NOT_PERMITTED", [])


async def test_missing_arguments_are_filled_across_a_restart(world):
    await world.start(local=True)
    asked = await world.chat("Book a haircut tomorrow")
    assert (asked.status, asked.missing) == ("needs_input", ["time"])
    await world.start(local=True)
    assert (await world.chat("5 pm")).confirmation.arguments == AT_FIVE
