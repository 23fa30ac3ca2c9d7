"""Whole conversations, one message at a time."""

import pytest

from tests.support.workshop import FRIDAY, SUNDAY, TOMORROW, open_workshop
from turnout.language.detect import detect_language

BOOK = "Book a wash tomorrow at 5 pm"
WASH = {"date": TOMORROW, "time": "17:00", "job": "wash"}


@pytest.fixture
async def shop():
    async with open_workshop() as workshop:
        yield workshop


def asked(result):
    return result.confirmation and (result.confirmation.tool, result.confirmation.arguments)


def ran(result):
    return [(call.tool, call.arguments) for call in result.calls if call.outcome == "ok"]


@pytest.mark.parametrize(
    ("language", "messages"),
    [
        ("en", ["Book a repair tomorrow", "5 pm", "a wash please", "yes"]),
        ("ar", ["احجز غدًا", "الساعة ٥ العصر", "غسيل", "نعم"]),
    ],
)
async def test_a_booking_is_filled_in_confirmed_and_made_once(shop, language, messages):
    results = [await shop.say(text) for text in messages]
    assert [result.status for result in results] == ["needs_input", "needs_input", "needs_confirmation", "completed"]
    assert [list(result.missing) for result in results[:2]] == [["time", "job"], ["job"]]
    assert {detect_language(result.reply) for result in results} == {language}
    assert list(shop.repairs.values()) == [{"id": "R-101", **WASH}]


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("yes but at 6", {"time": "18:00"}),
        ("no, 6", {"time": "18:00"}),
        ("make it Friday", {"date": FRIDAY}),
        ("change it to Friday", {"date": FRIDAY}),
        ("brakes, not a wash", {"job": "brakes"}),
        ("لا، خليها يوم الجمعة", {"date": FRIDAY}),
    ],
)
async def test_an_amendment_asks_again(shop, text, change):
    assert asked(await shop.say_all(BOOK, text)) == ("book", WASH | change)
    assert not shop.repairs


async def test_a_digression_is_answered_and_leaves_the_work_as_it_was(shop):
    digression = await shop.say_all("Book a wash tomorrow", "How much is a tune-up?")
    assert ran(digression) == [("prices", {"job": "tuneup"})]
    assert digression.reply.endswith("At what time?")
    assert asked(await shop.say("5")) == ("book", WASH)


async def test_a_question_is_not_taken_for_the_name_that_was_asked_for(shop):
    assert (await shop.say_all("I want to join the club", "What are your hours?")).tool == "hours"
    assert asked(await shop.say("Dana")) == ("join_club", {"name": "Dana"})


async def test_an_unrelated_date_does_not_change_the_work(shop):
    result = await shop.say_all(BOOK, "Will it rain in Paris on Friday?")
    assert FRIDAY not in result.reply
    assert ran(await shop.say("yes")) == [("book", WASH)]


@pytest.mark.parametrize("text", ["never mind", "cancel that", "no", "don't book anything", "خلاص انسى"])
async def test_giving_up_drops_the_work(shop, text):
    assert (await shop.say_all("Book a wash tomorrow", text)).status == "completed"
    assert not asked(await shop.say("5 pm"))


async def test_calling_off_a_draft_leaves_an_earlier_booking_alone(shop):
    result = await shop.say_all(BOOK, "yes", "Book a tune-up on Friday", "cancel it")
    assert (result.status, result.tool) == ("completed", None)


async def test_holding_on_keeps_the_work_but_not_the_confirmation(shop):
    assert not asked(await shop.say_all(BOOK, "wait"))
    assert asked(await shop.say("yes")) == ("book", WASH)
    assert not shop.repairs


async def test_an_answer_that_fits_nothing_is_asked_for_again(shop):
    result = await shop.say_all("Book a wash tomorrow", "purple")
    assert (result.status, list(result.missing)) == ("needs_input", ["time"])


async def test_an_ambiguous_hour_is_asked_about(shop):
    assert (await shop.say("Book a wash tomorrow at 9")).reply == "Do you mean 09:00 or 21:00?"
    assert asked(await shop.say("am")) == ("book", WASH | {"time": "09:00"})


@pytest.mark.parametrize("text", ["and on Sunday?", "what about Sunday", "ويوم الأحد؟"])
async def test_a_lookup_is_repeated_for_another_value(shop, text):
    assert ran(await shop.say_all("What times are free tomorrow?", text)) == [("free_times", {"date": SUNDAY})]


@pytest.mark.parametrize("text", ["book 5 pm", "5 pm"])
async def test_a_listed_time_is_booked_on_the_listed_day(shop, text):
    assert asked(await shop.say_all("What times are free tomorrow?", text, "wash")) == ("book", WASH)


async def test_a_finished_booking_lends_nothing_to_the_next(shop):
    assert list((await shop.say_all(BOOK, "yes", "Book a tune-up")).missing) == ["date", "time"]


async def test_a_refused_write_shows_the_reason_and_is_retried_with_the_new_value(shop):
    assert "That time is taken." in (await shop.say_all("Book a wash tomorrow at noon", "yes")).reply
    assert asked(await shop.say("5 pm then")) == ("book", WASH)


async def test_a_refused_write_is_retried_after_a_look_at_another_day(shop):
    result = await shop.say_all("Book a wash on Friday at noon", "yes", "What times are free tomorrow?", "5 pm")
    assert asked(result) == ("book", WASH)


async def test_trying_again_repeats_a_read_but_never_a_finished_write(shop):
    assert ran(await shop.say_all("What are your hours?", "try again")) == [("hours", {})]
    assert (await shop.say_all(BOOK, "yes", "try again")).status == "completed"
    assert shop.ran.count("book") == 1


async def test_it_is_the_record_from_the_last_result(shop):
    assert asked(await shop.say_all(BOOK, "yes", "thanks", "cancel it")) == ("cancel", {"ticket_id": "R-101"})


async def test_one_of_several_records_is_never_guessed(shop):
    await shop.say_all(BOOK, "yes", "Book a tune-up on Friday at 4 pm", "yes", "Show my repairs")
    assert list((await shop.say("cancel it")).missing) == ["ticket_id"]
    assert asked(await shop.say("the second one")) == ("cancel", {"ticket_id": "R-102"})


async def test_a_late_correction_changes_the_record_and_makes_no_second_one(shop):
    result = await shop.say_all(BOOK, "yes", "make it 6")
    assert asked(result) == ("move", {"ticket_id": "R-101", "date": TOMORROW, "time": "18:00"})


async def test_two_requests_in_one_message_are_both_answered(shop):
    result = await shop.say(f"{BOOK}, and what are your hours?")
    assert (ran(result), asked(result)) == ([("hours", {})], ("book", WASH))
    assert result.reply.index("19:00") < result.reply.index("17:00")


async def test_two_writes_are_asked_about_in_turn(shop):
    assert asked(await shop.say("Cancel R-1 and R-2")) == ("cancel", {"ticket_id": "R-1"})
    assert asked(await shop.say("no")) == ("cancel", {"ticket_id": "R-2"})


@pytest.mark.parametrize(
    ("text", "tool"),
    [
        ("don't cancel anything", None),
        ("don't cancel R-1, just show my repairs", "my_repairs"),
        ("لا تلغي R-1، بس ورني حجوزاتي", "my_repairs"),
        ("the wash was great, thanks", None),
        ("شكرًا", None),
        ("Hello! What are your hours? Thanks", "hours"),
    ],
)
async def test_refusals_and_courtesies_reach_no_tool(shop, text, tool):
    result = await shop.say(text)
    assert (result.status, result.tool) == ("completed", tool)
    assert detect_language(result.reply) == detect_language(text)


async def test_naming_what_to_change_asks_for_it(shop):
    assert list((await shop.say_all(BOOK, "change the time")).missing) == ["time"]
    assert asked(await shop.say("6")) == ("book", WASH | {"time": "18:00"})


async def test_a_whole_new_request_takes_the_place_of_the_one_asked_about(shop):
    result = await shop.say_all(BOOK, "Book a tune-up on Friday at 4 pm")
    assert asked(result) == ("book", {"date": FRIDAY, "time": "16:00", "job": "tuneup"})


@pytest.mark.parametrize("text", ["the first one", "at 10"])
async def test_a_list_of_times_settles_which_one_is_meant(shop, text):
    assert asked(await shop.say_all("What times are free tomorrow?", text, "wash")) == (
        "book",
        WASH | {"time": "10:00"},
    )


async def test_a_lookup_in_passing_is_about_the_open_request(shop):
    assert ran(await shop.say_all("Book a wash tomorrow", "What times are free?")) == [
        ("free_times", {"date": TOMORROW})
    ]
    assert ran(await shop.say("How much is it?")) == [("prices", {"job": "wash"})]


async def test_my_repair_is_not_guessed_among_two(shop):
    await shop.say_all(BOOK, "yes", "Book a tune-up on Friday at 4 pm", "yes")
    assert list((await shop.say("Cancel my repair")).missing) == ["ticket_id"]


async def test_an_attached_pronoun_points_at_the_last_record(shop):
    assert asked(await shop.say_all("احجز غسيل بكرة ٥ العصر", "نعم", "الغيه")) == ("cancel", {"ticket_id": "R-101"})


async def test_the_last_topic_does_not_capture_an_unrelated_message(shop):
    assert (await shop.say_all("What are your hours?", "hello", "sing a song")).tool is None


async def test_a_request_at_the_end_of_a_pasted_document_is_found(shop):
    result = await shop.say(f"{'lorem ipsum dolor ' * 200}\nCancel my repair R-7, cancel it")
    assert asked(result) == ("cancel", {"ticket_id": "R-7"})


async def test_another_id_after_a_write_asks_for_the_same_write(shop):
    result = await shop.say_all(BOOK, "yes", "Cancel R-101", "yes", "no wait R-102")
    assert asked(result) == ("cancel", {"ticket_id": "R-102"})
