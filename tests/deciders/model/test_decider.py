import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from pydantic_ai.messages import ToolCallPart, ToolReturnPart
from pydantic_ai.models.test import TestModel as AnyAnswerModel

from tests.support.assistants import Salon
from tests.support.providers import provider
from turnout import records
from turnout.catalog.model import ModelConfig
from turnout.deciders.model.decider import ModelDecider
from turnout.deciders.model.history import HISTORY_CHARS
from turnout.deciders.protocol import Context
from turnout.errors import Code
from turnout.models.endpoint import Endpoint
from turnout.records import Message, Problem, Step, Turn
from turnout.testing import Call, Say, ScriptedModel

NOW = datetime(2027, 1, 31, 23, 50, tzinfo=ZoneInfo("Asia/Riyadh"))
FREE = "What times are free tomorrow?"


async def request_for(entries, **context):
    model = ScriptedModel([Say("Fine.")])
    await ModelDecider(Endpoint(model, ModelConfig(name="scripted"))).decide(Context(entries, [], None, **context))
    return model.requests[0]


def parts(request, kind):
    return [part for message in request.messages for part in message.parts if isinstance(part, kind)]


async def test_every_call_has_exactly_one_result_that_says_what_happened():
    outcomes = ["held", "skipped", "rejected", "failed", "unknown"]
    problem = Problem(Code.ARGUMENT_INVALID, "time: too late")
    calls = [records.Call("book", {}, f"id-{outcome}", outcome, error=problem) for outcome in outcomes]
    confirmed = Step([records.Call("book", {}, "id-held", "ok", {"id": "B-7"})])
    history = [Turn([Message("book", NOW), Step(calls)], None, "interrupted")]
    request = await request_for([Message("yes", NOW), confirmed], history=history)

    ids = [part.tool_call_id for part in parts(request, ToolCallPart)]
    results = parts(request, ToolReturnPart)
    assert [part.tool_call_id for part in results] == ids and len(set(ids)) == 6
    assert [json.loads(part.content).get("outcome") for part in results] == [*outcomes, None]
    assert "too late" in results[2].content and "Correct the call" in results[2].content


async def test_history_is_bounded_and_big_results_are_cut():
    huge = Step([records.Call("export", {}, "1", "ok", "x" * 1_000_000)])
    history = [Turn([Message(f"{number} " + "y" * 9000, NOW), huge], "Here.") for number in range(20)]
    request = await request_for([Message("again", NOW), huge], history=history)

    assert [text.split()[0] for text in request.texts] == ["15", "16", "17", "18", "19", "again"]
    assert len(repr(request.messages)) < HISTORY_CHARS + 25_000
    assert "of 1000002 characters" in parts(request, ToolReturnPart)[-1].content


async def test_the_model_is_told_when_each_message_was_sent():
    history = [Turn([Message("tomorrow?", NOW - timedelta(days=2))], "Yes.")]
    request = await request_for([Message("and today?", NOW)], history=history, instructions="Be kind.")

    for fact in ("Be kind.", "Sunday 2027-01-31 at 23:50", "Asia/Riyadh"):
        assert fact in request.instructions
    assert "Friday 2027-01-29" in request.messages[0].parts[0].content


async def test_a_steer_is_shown_in_its_frame():
    entries = [Message("book", NOW), Message("at 6", NOW, framed="They add: at 6"), Message("thanks", NOW)]
    assert (await request_for(entries)).texts == ["book", "They add: at 6", "thanks"]


async def test_the_prefix_of_the_prompt_does_not_follow_the_ranking():
    model = ScriptedModel([Say("One."), Say("Two.")])
    async with Salon().open(model=model) as runtime:
        await runtime.chat("s", FREE)
        await runtime.chat("s", "Cancel my booking")

    first, second = model.requests
    assert (first.tools, first.instructions) == (second.tools, second.instructions)
    assert second.messages[: len(first.messages)] == first.messages


async def test_an_unknown_tool_is_rejected_and_repaired_once():
    model = ScriptedModel([Call("free_times"), Call("slots", date="2030-05-02"), Say("10:00.")])
    async with Salon().open(model=model) as runtime:
        result = await runtime.chat("s", FREE)

    assert result.reply == "10:00."
    assert "TOOL_NOT_FOUND" in parts(model.requests[1], ToolReturnPart)[0].content


async def test_missing_arguments_are_asked_for_and_filled_in():
    model = ScriptedModel([Call("book", date="2030-05-02", time=None), Call("book", time="17:00", service="massage")])
    async with Salon().open(model=model) as runtime:
        asked = await runtime.chat("s", "Book something tomorrow")
        filled = await runtime.chat("s", "a massage at 5")

    assert (asked.status, list(asked.missing)) == ("needs_input", ["time", "service"])
    assert '"missing": ["time", "service"]' in model.requests[1].instructions
    assert filled.confirmation.arguments == {"date": "2030-05-02", "time": "17:00", "service": "massage"}


async def test_words_beside_a_call_cannot_claim_it():
    model = ScriptedModel([[Say("It is cancelled!"), Call("cancel", booking_id="B-1")]])
    async with Salon().open(model=model) as runtime:
        result = await runtime.chat("s", "Cancel B-1")

    assert result.status == "needs_confirmation" and "cancelled!" not in result.reply


async def test_a_plain_no_drops_unfinished_work():
    model = ScriptedModel([Call("book"), Say("All right."), Say("Hello.")])
    async with Salon().open(model=model) as runtime:
        for text in ("Book something", "لا", "hello"):
            await runtime.chat("s", text)

    assert ["Unfinished" in request.instructions for request in model.requests] == [False, True, False]


async def test_the_applications_responder_words_a_turn_with_no_call():
    class Responder:
        async def respond(self, context):
            return "Our own words."

    model = ScriptedModel([Say("Hi."), Call("slots", date="2030-05-02"), Say("10:00.")])
    async with Salon().open(model=model, responder=Responder()) as runtime:
        replies = [(await runtime.chat("s", text)).reply for text in ("hello", FREE)]

    assert replies == ["Our own words.", "10:00."]


async def test_without_conversation_a_turn_with_no_call_is_no_match():
    async with Salon().open({"conversation": {"enabled": False}}, model=ScriptedModel([Say("Hi.")])) as runtime:
        result = await runtime.chat("s", "hello")

    assert (result.status, result.error.code) == ("error", "ROUTING_NO_MATCH")


async def test_a_sender_with_no_tools_is_told_of_none():
    model = ScriptedModel([Say("I cannot.")])
    async with Salon().open({"roles": {"staff": ["salon"]}}, model=model) as runtime:
        await runtime.chat("s", FREE)

    assert all(not request.tools and "booking" not in request.instructions for request in model.requests)


async def test_pydantic_ais_own_test_model_works():
    model = AnyAnswerModel(call_tools=["my_bookings"], custom_output_text="None.")
    async with Salon().open({"routing": {"encoder": "none"}}, model=model) as runtime:
        result = await runtime.chat("s", "what do I have coming up")

    assert ([call.tool for call in result.calls], result.reply) == (["my_bookings"], "None.")


@pytest.mark.parametrize(
    "call",
    [
        '{"calls": [{"tool": "slots", "arguments": {"date": "2030-05-02"}}], "reply": ""}',
        'Sure!\n```json\n{"tool": "slots", "arguments": {"date": "2030-05-02"}}\n```',
    ],
)
async def test_json_mode_needs_no_native_tools(call):
    with provider('{"calls": "slots"}', call, '{"calls": [], "reply": "10:00."}', "Plain words.") as server:
        async with Salon().open({"model": server.settings | {"tool_mode": "json"}}) as runtime:
            result = await runtime.chat("s", FREE)
            plain = await runtime.chat("s", "thanks")

    assert ([call.tool for call in result.calls], result.reply, plain.reply) == (["slots"], "10:00.", "Plain words.")
    for request in server.requests:
        assert "tools" not in request
        assert {message["role"] for message in request["messages"]} <= {"system", "user", "assistant"}
    assert json.loads(server.requests[2]["messages"][-1]["content"])["tool_results"][0]["result"]["times"] == ["10:00"]
