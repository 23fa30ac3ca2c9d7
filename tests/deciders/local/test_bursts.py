"""Messages that are merged into one turn, or that arrive while it runs."""

import pytest

from tests.support.workshop import FRIDAY, SUNDAY, TOMORROW, open_workshop

BOOK = "Book a wash tomorrow at 5 pm"
FREE = "What times are free tomorrow?"


async def merged(*texts):
    async with open_workshop(queue={"mode": "collect"}) as shop:
        return (await shop.say_during("my_repairs", "Show my repairs", *texts))[-1]


@pytest.mark.parametrize(
    "texts",
    [
        ["book a wash", "tomorrow", "at 5pm"],
        ["hi", "book a wash on Friday at 4 pm", "sorry, tomorrow", "no, 5", "thanks"],
        ["tomorrow at 5 pm", "book a wash"],
        ["book a tune-up tomorrow at 5pm", "actually, book a wash"],
        ["احجز غسيل", "بكرة", "الساعة ٤ العصر", "قصدي ٥"],
    ],
)
async def test_a_burst_becomes_one_request_and_later_values_win(texts):
    assert (await merged(*texts)).confirmation.arguments == {"date": TOMORROW, "time": "17:00", "job": "wash"}


async def test_a_negated_value_is_dropped_and_asked_for():
    assert list((await merged(BOOK, "not tomorrow")).missing) == ["date"]


async def test_a_second_request_is_answered_and_lends_the_first_no_value():
    result = await merged(BOOK, "How much is a tune-up?")
    assert [(call.tool, call.arguments) for call in result.calls] == [("prices", {"job": "tuneup"})]
    assert result.confirmation.arguments["job"] == "wash"


async def test_never_mind_replaces_the_request():
    result = await merged(BOOK, "never mind, what are your hours?")
    assert (result.status, [call.tool for call in result.calls]) == ("completed", ["hours"])


async def test_a_change_of_mind_reaches_another_tool_with_the_same_record():
    asked = (await merged("Move R-9 to Friday at 5 pm", "actually, cancel it")).confirmation
    assert (asked.tool, asked.arguments) == ("cancel", {"ticket_id": "R-9"})


@pytest.mark.parametrize("mode", ["followup", "collect", "steer", "interrupt"])
@pytest.mark.parametrize("correction", ["sorry, Sunday", "wrong day, Sunday please"])
async def test_a_corrected_lookup_ends_with_the_corrected_answer(mode, correction):
    async with open_workshop(queue={"mode": mode}) as shop:
        reply = (await shop.say_during("free_times", FREE, correction))[-1].reply
    assert SUNDAY in reply
    assert TOMORROW not in reply


async def test_a_steered_addition_is_answered_beside_the_finished_call():
    async with open_workshop(queue={"mode": "steer"}) as shop:
        reply = (await shop.say_during("free_times", FREE, "and on Friday?", "What are your hours?"))[-1].reply
    assert shop.ran == ["free_times", "free_times", "hours"]
    assert all(part in reply for part in (TOMORROW, FRIDAY, "19:00"))


async def test_a_read_that_was_given_up_is_not_reported():
    async with open_workshop(queue={"mode": "steer"}) as shop:
        reply = (await shop.say_during("free_times", FREE, "never mind, what are your hours?"))[-1].reply
    assert "19:00" in reply
    assert TOMORROW not in reply


@pytest.mark.parametrize(("text", "then"), [("no, 6", "move"), ("actually, cancel it", "cancel"), ("never mind", None)])
async def test_a_write_that_finished_is_reported_whatever_follows(text, then):
    async with open_workshop(queue={"mode": "steer"}) as shop:
        await shop.say(BOOK)
        result = (await shop.say_during("book", "yes", text))[-1]
    assert shop.ran == ["book"]
    assert result.reply.startswith("Done")
    assert (result.confirmation and result.confirmation.tool) == then


async def test_a_wait_that_is_followed_by_the_new_value_gives_nothing_up():
    assert (await merged(BOOK, "wait", "make it 6")).confirmation.arguments["time"] == "18:00"


async def test_a_no_that_is_followed_by_thanks_still_gives_the_request_up():
    assert (await merged(BOOK, "no", "thanks")).status == "completed"
