"""Corrections, answers and follow-ups."""

from datetime import timedelta

import pytest

from tests.support.extraction import CLOSE, COUNT, DATE, NOW, TEXT, VISIT, make_tool, read
from turnout.extraction import extract
from turnout.records import Call, Message, Step, Turn

KNOWN = {"date": "2027-01-12", "time": "17:00", "job": "polish", "name": "Lina"}


def turn(text, *calls, reply="", status="completed", at=NOW):
    return Turn([Message(text, at), Step([Call(tool, given, outcome="ok") for tool, given in calls])], reply, status)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Tuesday at 2, no sorry, Wednesday"], {"date": "2027-01-13", "time": "14:00"}),
        (["a polish", "tomorrow", "at 5pm", "no, 6"], {"job": "polish", "date": "2027-01-12", "time": "18:00"}),
        (["not a polish, a checkup"], {"job": "inspection"}),
        (["مو بكرة، الخميس"], {"date": "2027-01-14"}),
        (["the name is Lina, no sorry, Dina"], {"name": "Dina"}),
        (["at 9", "in the evening"], {"time": "21:00"}),
        (["at 10", "a polish", "am"], {"time": "10:00", "job": "polish"}),
        (["in two hours"], {"date": "2027-01-11", "time": "12:00"}),
        (["Thursday 4pm, actually no, not Thursday"], {"time": "16:00"}),
    ],
)
def test_the_last_word_counts(texts, expected):
    found = read(VISIT, *texts)
    assert (found.arguments, found.unclear) == (expected, [])


def test_a_correction_does_not_spill_into_the_next_parameter():
    tool = make_tool("Stay.", {"start_date": DATE, "end_date": DATE})
    assert read(tool, "from March 3, no sorry March 4").arguments == {"start_date": "2027-03-04"}


def test_each_message_is_read_against_its_own_time():
    messages = [Message("tomorrow", NOW), Message("a polish", NOW + timedelta(days=1))]
    assert extract(VISIT, messages).arguments["date"] == "2027-01-12"


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("no, 6", {"time": "18:00"}),
        ("لا، ٦", {"time": "18:00"}),
        ("make it Friday", {"date": "2027-01-15"}),
        ("no, Dina", {"name": "Dina"}),
        ("غير الاسم إلى خالد", {"name": "خالد"}),
        ("not Friday", {}),
        ("thanks, I have 2 questions", {}),
    ],
)
def test_a_message_amends_what_is_known(text, changes):
    found = read(VISIT, text, known=KNOWN)
    assert (found.arguments, found.stated) == (KNOWN | changes, set(changes))


def test_a_refused_value_is_dropped_and_an_ambiguous_one_is_unclear():
    found = read(VISIT, "not tomorrow", "no, 9", known=KNOWN)
    assert found.arguments == {"job": "polish", "name": "Lina"}
    assert (found.unclear, found.stated) == (["time"], {"date", "time"})


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("no, 6", {"time": "18:00"}),
        ("لا، ٦", {"time": "18:00"}),
        ("6", {"date": "2027-02-06"}),
        ("no, the 6th", {"date": "2027-02-06"}),
    ],
)
def test_asked_for_the_day_a_person_may_still_correct_the_hour(text, changes):
    known = {"time": "17:00", "job": "polish"}
    assert read(VISIT, text, known=known, asked=["date"]).arguments == known | changes


def test_a_nearby_time_settles_a_bare_hour():
    assert read(VISIT, "no, 9", known={"time": "20:00"}).arguments == {"time": "21:00"}


def test_what_is_known_is_not_changed_in_place():
    tool = make_tool("Ship.", {"address": {"type": "object", "properties": {"city": TEXT, "floor": COUNT}}})
    known = {"address": {"city": "Amman"}}
    assert read(tool, "3", known=known, asked=["address.floor"]).arguments == {"address": {"city": "Amman", "floor": 3}}
    assert known == {"address": {"city": "Amman"}}


ORDER = make_tool(
    "Order a cake.",
    {
        "size": {"enum": ["small", "large"], "x-labels": {"large": {"en": ["large", "big"]}}},
        "gift": {"type": "boolean"},
        "slices": COUNT,
        "note": TEXT,
        "date": DATE,
    },
)


@pytest.mark.parametrize(
    ("tool", "name", "text", "value"),
    [
        (VISIT, "name", "dana", "dana"),
        (VISIT, "name", "sure, it's Will Smith", "Will Smith"),
        (VISIT, "name", "سالم لو سمحت", "سالم"),
        (VISIT, "time", "6", "18:00"),
        (VISIT, "date", "15", "2027-01-15"),
        (CLOSE, "ticket_id", "1042", "T-1042"),
        (ORDER, "size", "the big one", "large"),
        (ORDER, "size", "the first", "small"),
        (ORDER, "gift", "yes", True),
        (ORDER, "gift", "لا", False),
        (ORDER, "slices", "one", 1),
        (ORDER, "note", "ring twice tomorrow", "ring twice tomorrow"),
    ],
)
def test_a_bare_answer_fills_what_was_asked(tool, name, text, value):
    assert read(tool, text, asked=[name]).arguments == {name: value}


@pytest.mark.parametrize(
    "text", ["why do you ask?", "no", "never mind", "thanks", "I don't know", "show my visits", "ليش؟", "👍"]
)
def test_a_question_or_a_refusal_is_no_name(text):
    assert read(VISIT, text, asked=["name"]).arguments == {}


def test_an_answer_settles_the_hour_that_was_asked_about():
    earlier = [turn("a polish at 9", status="needs_input")]
    assert read(VISIT, "pm", known={"job": "polish"}, asked=["time"], earlier=earlier).arguments["time"] == "21:00"


def test_an_answer_completes_a_date_with_a_time():
    tool = make_tool("Remind.", {"when": {"type": "string", "format": "date-time"}}, required=["when"])
    found = read(tool, "5pm", asked=["when"], earlier=[turn("remind me on Friday", status="needs_input")])
    assert found.arguments == {"when": "2027-01-15T17:00:00+03:00"}


FREE_ON_FRIDAY = turn("what is free on Friday?", ("free_times", {"date": "2027-01-15"}))


def test_a_follow_up_takes_what_it_leaves_unsaid():
    found = read(VISIT, "a polish at 5pm", earlier=[FREE_ON_FRIDAY])
    assert (found.arguments["date"], found.stated) == ("2027-01-15", {"job", "time"})
    assert read(VISIT, "at 5pm", earlier=[turn("do you do a polish?")]).arguments["job"] == "polish"
    assert read(VISIT, "next week", earlier=[FREE_ON_FRIDAY]).arguments == {}


@pytest.mark.parametrize(
    "earlier",
    [
        [FREE_ON_FRIDAY, turn("at 5pm", status="needs_confirmation"), turn("yes", ("visit", KNOWN))],
        [FREE_ON_FRIDAY, turn("at 5pm", status="needs_confirmation"), turn("no")],
        [turn("a polish tomorrow at 5pm", ("visit", KNOWN))],
        [FREE_ON_FRIDAY, turn("never mind")],
        [turn("free on Friday?", ("free_times", {"date": "2027-01-15"}), at=NOW - timedelta(hours=5))],
    ],
    ids=["confirmed", "declined", "unconfirmed write", "given up", "stale"],
)
def test_a_closed_request_leaks_nothing(earlier):
    assert read(VISIT, "a checkup", earlier=earlier).arguments == {"job": "inspection"}


def test_a_pronoun_points_at_the_one_id_in_the_last_reply():
    assert read(CLOSE, "close it", earlier=[turn("open one", reply="Opened T-7.")]).arguments == {"ticket_id": "T-7"}
    assert read(CLOSE, "close it", earlier=[turn("list them", reply="T-7 and T-8.")]).arguments == {}
    assert read(CLOSE, "close a ticket", earlier=[turn("open one", reply="Opened T-7.")]).arguments == {}


TRIP = make_tool("Book a trip.", {"seats": COUNT, "date": DATE, "time": {"type": "string", "format": "time"}})
BOOKED = {"seats": 2, "date": "2027-01-14", "time": "18:00"}


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("one more", {"seats": 3}),
        ("make it 2 more seats", {"seats": 4}),
        ("1 less", {"seats": 1}),
        ("زيد واحد", {"seats": 3}),
        ("نقص واحد", {"seats": 1}),
        ("an hour later", {"time": "19:00"}),
        ("half an hour earlier please", {"time": "17:30"}),
        ("push it back 2 hours", {"time": "20:00"}),
        ("no a day earlier", {"date": "2027-01-13"}),
        ("a week later", {"date": "2027-01-21"}),
        ("بعدها بساعة", {"time": "19:00"}),
        ("خليها أبكر بنص ساعة", {"time": "17:30"}),
        ("قبلها بيومين", {"date": "2027-01-12"}),
        ("بعدها بيوم", {"date": "2027-01-15"}),
        ("one more thing", {}),
        ("yes, 2 more seats", {}),
    ],
)
def test_a_change_may_count_from_the_known_value(text, changes):
    assert read(TRIP, text, known=BOOKED).arguments == BOOKED | changes


@pytest.mark.parametrize(("text", "name"), [("2 less", "seats"), ("7 hours later", "time")])
def test_a_step_that_leads_nowhere_is_asked_about(text, name):
    assert read(TRIP, text, known=BOOKED).unclear == [name]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("send roses to noura", "noura"),
        ("ارسل ورد الى نورة", "نورة"),
        ("send roses to mom", None),
        ("ورد الى امي", None),
    ],
)
def test_whoever_receives_something_needs_no_capital(text, name):
    tool = make_tool("Send roses.", {"recipient_name": TEXT}, required=["recipient_name"])
    assert read(tool, text).arguments.get("recipient_name") == name
