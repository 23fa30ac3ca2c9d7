"""Today is Wednesday 1 May 2030."""

import pytest

import turnout
from tests.support.assistants import DATE, Salon, assistant, takes
from turnout import Sender
from turnout.testing import Call, Say, ScriptedModel

NEED = {"tool": "my_bookings", "label": "{service} on {date} at {time}"}
TUESDAY = {"id": "B-1", "service": "haircut", "date": "2030-05-07", "time": "15:00"}
THURSDAY = {"id": "B-2", "service": "massage", "date": "2030-05-02", "time": "11:00"}
LATER_TUESDAY = {"id": "B-3", "service": "massage", "date": "2030-05-14", "time": "17:00"}
FRIDAY = {"id": "B-4", "service": "haircut", "date": "2030-05-03", "time": "12:00"}


async def talk(bookings, *texts, steps=None, config=None):
    salon = Salon(bookings, NEED)
    async with salon.open(config, model=steps and ScriptedModel(steps)) as runtime:
        return [await runtime.chat("s", text) for text in texts], salon


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("Cancel my Tuesday booking", "B-1"),
        ("Cancel my booking for tomorrow", "B-2"),
        ("Cancel my 3pm booking", "B-1"),
        ("Cancel my massage booking", "B-2"),
        ("Cancel my booking b-2", "B-2"),
        ("Cancel my booking on Tuesday, no sorry, Thursday", "B-2"),
        ("Cancel my Tuesday booking, not Thursday", "B-1"),
        ("ألغي حجزي يوم الثلاثاء", "B-1"),
        ("ألغي حجزي حق المساج", "B-2"),
    ],
)
async def test_a_single_match_is_taken(text, chosen):
    (asked, done), salon = await talk([TUESDAY, THURSDAY], text, "yes")
    assert asked.confirmation.arguments == {"booking_id": chosen}
    assert "2030-05-0" in asked.reply
    assert (done.status, salon.writes) == ("completed", [("cancel", chosen)])


@pytest.mark.parametrize("answer", ["2", "٢", "the second one", "الثاني", "massage", "the 5pm one", "المساج", "B-3"])
async def test_several_matches_are_offered(answer):
    (offered, asked), _ = await talk([TUESDAY, THURSDAY, LATER_TUESDAY], "Cancel my Tuesday booking", answer)
    assert offered.status == "needs_selection"
    assert [(option.id, option.label) for option in offered.options] == [
        ("B-1", "haircut on 2030-05-07 at 15:00"),
        ("B-3", "massage on 2030-05-14 at 17:00"),
    ]
    assert asked.confirmation.arguments == {"booking_id": "B-3"}


async def test_a_button_answers_after_a_restart_and_only_for_its_sender(tmp_path):
    salon, database = Salon([TUESDAY, THURSDAY], NEED), tmp_path / "turnout.db"
    async with salon.open(database=database) as runtime:
        await runtime.chat("s", "Cancel my booking", sender=Sender("u1"))
    async with salon.open(database=database) as runtime:
        other = await runtime.chat("s", "2", sender=Sender("u2"))
        asked = await runtime.chat("s", "massa…", reply_to="B-2", sender=Sender("u1"))

    assert other.confirmation is None
    assert asked.confirmation.arguments == {"booking_id": "B-2"}


@pytest.mark.parametrize(
    "texts",
    [
        ["Cancel my booking", "no, the Thursday one"],
        ["Cancel my Tuesday booking", "no, the Thursday one"],
        ["Cancel my Tuesday booking", "no, the massage"],
        ["ألغي حجزي يوم الثلاثاء", "لا، حجز الخميس"],
        ["Move my Tuesday booking to Friday at 4pm", "no, my Thursday booking"],
    ],
)
async def test_the_person_may_say_that_they_meant_another(texts):
    (_, asked, _), salon = await talk([TUESDAY, THURSDAY], *texts, "yes")
    assert asked.status == "needs_confirmation"
    assert salon.writes in ([("cancel", "B-2")], [("reschedule", "B-2", "2030-05-03", "16:00")])


async def test_another_request_or_a_no_chooses_nothing():
    texts = ["Cancel my booking", "free slots on Tuesday", "no", "1"]
    (_, free, *rest), _ = await talk([TUESDAY, THURSDAY], *texts)
    assert [call.tool for call in free.calls] == ["slots"]
    assert [result.confirmation for result in (free, *rest)] == [None] * 3


@pytest.mark.parametrize("text", ["Cancel my Sunday booking", "Cancel my booking B-9", "Cancel my massage booking"])
async def test_the_only_item_does_not_stand_in_for_another(text):
    [result], _ = await talk([TUESDAY], text)
    assert (result.status, result.confirmation) == ("completed", None)
    assert "nothing that matches" in result.reply


@pytest.mark.parametrize(
    ("texts", "date", "time"),
    [
        (["Move my Tuesday booking to Friday at 4pm"], "2030-05-03", "16:00"),
        (["Move my Tuesday booking to Friday", "at 12 pm"], "2030-05-03", "12:00"),
        (["Move my Tuesday booking", "Friday at 12 pm"], "2030-05-03", "12:00"),
        (["Move my Tuesday booking to 4pm"], "2030-05-07", "16:00"),
        (["Move my booking to Friday at 4pm", "1"], "2030-05-03", "16:00"),
        (["Move my Tuesday booking to Friday at 4pm", "make it 12 pm"], "2030-05-03", "12:00"),
        (["أجل موعدي من الثلاثاء إلى الجمعة الساعة ٤ العصر"], "2030-05-03", "16:00"),
        (["أجل موعد الثلاثاء للجمعة الساعة ٤ العصر"], "2030-05-03", "16:00"),
    ],
)
async def test_the_bookings_day_is_told_from_its_new_day(texts, date, time):
    results, _ = await talk([TUESDAY, FRIDAY], *texts)
    assert results[-1].confirmation.arguments == {"booking_id": "B-1", "date": date, "time": time}


@pytest.mark.parametrize("proposed", [{}, {"booking_id": "B-999"}, {"booking_id": "B-2"}])
async def test_the_id_comes_from_the_result_not_from_the_model(proposed):
    steps = [Call("cancel", **proposed), Say("Cancelled.")]
    (asked, done), salon = await talk([TUESDAY, THURSDAY], "Cancel my Tuesday booking", "yes", steps=steps)
    assert (asked.meta.model_calls, done.reply, salon.writes) == (1, "Cancelled.", [("cancel", "B-1")])


async def test_a_write_that_a_model_proposes_again_leads_to_no_other_item():
    steps = [Call("cancel", booking_id="B-1"), Call("cancel", booking_id="B-1"), Say("Cancelled.")]
    (_, done), salon = await talk([TUESDAY, THURSDAY], "Cancel my Tuesday booking", "yes", steps=steps)
    assert (done.status, salon.writes) == ("completed", [("cancel", "B-1")])


async def test_a_models_guess_between_several_is_put_to_the_person():
    [result], _ = await talk([TUESDAY, THURSDAY], "Cancel my booking", steps=[Call("cancel", booking_id="B-2")])
    assert result.status == "needs_selection"


async def test_a_model_may_mean_the_item_just_spoken_of():
    steps = [Call("my_bookings"), Say("Your next is B-2."), Call("cancel", booking_id="B-2")]
    (_, asked), _ = await talk([TUESDAY, THURSDAY], "When is my next booking?", "cancel it", steps=steps)
    assert asked.confirmation.arguments == {"booking_id": "B-2"}


@pytest.mark.parametrize(
    ("answer", "proposed", "status"),
    [
        ("the second one", "B-1", "needs_confirmation"),
        ("الثاني", "B-1", "needs_confirmation"),
        ("the second one", "B-2", "needs_selection"),
        ("whichever", "B-1", "needs_selection"),
    ],
)
async def test_a_place_counts_in_the_models_own_list(answer, proposed, status):
    steps = [Call("my_bookings"), Say("The massage or the haircut?"), Call("cancel", booking_id=proposed)]
    (_, asked), _ = await talk([TUESDAY, THURSDAY], "I have to cancel a booking", answer, steps=steps)
    assert asked.status == status


async def test_a_model_may_take_every_match_and_its_own_lookup_is_used():
    both = [Call("cancel", booking_id="B-1"), Call("cancel", booking_id="B-2")]
    steps = [Call("my_bookings"), both, Say("One."), Say("Two.")]
    (asked, *_), salon = await talk([TUESDAY, THURSDAY], "Cancel all my bookings", "yes", "yes", steps=steps)
    assert [call.tool for call in asked.calls].count("my_bookings") == 1
    assert salon.writes == [("cancel", "B-1"), ("cancel", "B-2")]


async def test_times_are_read_in_the_sessions_zone():
    bookings = [{"id": "B-1", "starts": "2030-05-06T22:00:00Z"}, {"id": "B-2", "starts": "2030-05-07T22:00:00Z"}]
    [asked], _ = await talk(bookings, "Cancel my Tuesday booking")
    assert asked.confirmation.arguments == {"booking_id": "B-1"}


async def test_a_long_list_is_cut_and_can_be_narrowed():
    bookings = [TUESDAY | {"id": f"B-{number}"} for number in range(10, 2000)] + [THURSDAY]
    (offered, asked), _ = await talk(bookings, "Cancel my booking", "Cancel my Thursday booking")
    assert len(offered.options) == 10 and "1991" in offered.reply
    assert asked.confirmation.arguments == {"booking_id": "B-2"}


async def test_a_result_of_another_shape_is_reported(caplog):
    [result], _ = await talk([{"reference": "B-1"}], "Cancel my booking")
    assert result.confirmation is None and "depends.booking_id" in caplog.text


async def test_a_lookup_that_the_sender_may_not_use_is_not_made():
    async with Salon([TUESDAY], NEED).open({"roles": {"guest": ["cancel"]}}) as runtime:
        result = await runtime.chat("s", "Cancel my booking B-1", sender=Sender("u", ["guest"]))

    assert (list(result.calls), result.confirmation) == ([], None)


async def test_a_chain_asks_for_what_its_first_lookup_lacks():
    @turnout.tool(effect="read")
    def orders(day: str):
        """List the orders of a day."""
        return [{"id": 7, "shop": "Riyadh"}, {"id": 8, "shop": "Jeddah"}] if day == "2030-04-30" else []

    @turnout.tool(effect="read")
    def lines(order_id: int):
        """List what an order holds."""
        return {"data": {"lines": [{"sku": f"L{order_id}", "name": "Lamp"}, {"sku": f"D{order_id}", "name": "Desk"}]}}

    def refund(sku: str):
        """Refund one article."""

    tools = {
        "orders": {"input": takes(day=DATE)},
        "lines": {"depends": {"order_id": "orders"}},
        "refund": {"depends": {"sku": {"tool": "lines", "items": "data.lines", "value": "sku"}}},
    }
    routing = {"encoder": "none", "candidates": 1}
    config = {"services": {"shop": {"tools": tools}}, "routing": routing}
    async with assistant(config, tools=[orders, lines, refund], model=ScriptedModel([Call("refund")])) as runtime:
        results = [await runtime.chat("s", text) for text in ("Refund the desk", "2030-04-30", "Jeddah")]

    assert [result.status for result in results] == ["needs_input", "needs_selection", "needs_confirmation"]
    assert results[-1].confirmation.arguments == {"sku": "D8"}
