"""Single decisions, on candidates and steps that the test sets."""

import json
from datetime import datetime

import pytest

from tests.support.workshop import DATE, JOB, NOW, SUNDAY, TIME, TOMORROW
from turnout.catalog import Tool
from turnout.catalog.services import Example
from turnout.deciders.local import LocalDecider
from turnout.deciders.local.responder import LocalResponder
from turnout.deciders.protocol import Context
from turnout.errors import Code
from turnout.records import Call, Message, Pending, Problem, Step, Turn
from turnout.routing.route import Candidate


def tool(name, description, *examples, effect="read", service="shop", **properties):
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    said = tuple(Example(text=text) for text in examples)
    return Tool(name, service, description, schema, examples=said, effect=effect, confirm=effect == "write")


FREE = tool("free", "List free times", date=DATE)
BOOK = tool("book", "Book a repair", effect="write", date=DATE, time=TIME, job=JOB)
PRICES = tool("prices", "Tell prices", job=JOB)


def message(text):
    return Message(text, datetime.fromisoformat(NOW))


def context(entries, scores, **more):
    candidates = [Candidate(one, score, score) for one, score in scores.items()]

    async def rank(text):
        return candidates

    entries = [message(entry) if isinstance(entry, str) else entry for entry in entries]
    return Context(entries, candidates, rank, **{"tools": {one.id: one for one in scores}, **more})


async def decide(entries, scores, **more):
    return await LocalDecider(0.3).decide(context(entries, scores, **more))


def step(decision, outcome, **more):
    """The step as the store gives it back."""
    calls = [Call(call.tool, call.arguments, outcome=outcome, **more) for call in decision.calls]
    return Step(calls, json.loads(json.dumps(decision.memo)))


async def test_below_the_threshold_no_tool_is_chosen():
    assert not (await decide(["free times tomorrow"], {FREE: 0.1})).calls
    assert (await decide(["free times tomorrow"], {FREE: 0.5})).calls == [Call("free", {"date": TOMORROW})]


@pytest.mark.parametrize("answer", ["2", "the second one", "الثاني", "courses", "List free courses"])
async def test_two_close_tools_are_asked_about_and_the_answer_keeps_the_arguments(answer):
    close = {FREE: 0.8, tool("courses", "List free courses", date=DATE): 0.8}
    question = await decide(["what is free tomorrow?"], close)
    assert [option.id for option in question.options] == ["free", "courses"]
    pending = Pending("selection", None, options=question.options, memo=json.loads(json.dumps(question.memo)))
    assert (await decide([answer], close, pending=[pending])).calls == [Call("courses", {"date": TOMORROW})]


async def test_a_skipped_call_is_decided_again_with_the_correction():
    first = await decide(["free times tomorrow"], {FREE: 0.9})
    again = await decide(["free times tomorrow", step(first, "skipped"), "no, Sunday"], {FREE: 0.9})
    assert again.calls == [Call("free", {"date": SUNDAY})]


@pytest.mark.parametrize("outcome", ["ok", "rejected"])
async def test_a_call_that_ran_or_was_rejected_is_not_proposed_again(outcome):
    first = await decide(["free times tomorrow"], {FREE: 0.9})
    ended = step(first, outcome, error=Problem(Code.ARGUMENT_INVALID, "date: too soon"))
    again = await decide(["free times tomorrow", ended, "free times tomorrow"], {FREE: 0.9})
    assert not again.calls
    assert again.reply


async def test_what_a_model_did_before_it_failed_is_only_reported():
    done = Step([Call("free", {"date": SUNDAY}, outcome="ok", result=["10:00"])], memo=["not ours"])
    decision = await decide(["free times tomorrow", done], {FREE: 0.9})
    assert not decision.calls
    assert "10:00" in decision.reply


async def test_trying_again_rereads_a_turn_that_failed_before_any_call():
    failed = Turn([message("free times tomorrow")], "Sorry.", "error")
    assert (await decide(["try again"], {FREE: 0.9}, history=[failed])).calls == [Call("free", {"date": TOMORROW})]


async def test_a_courtesy_reaches_only_a_tool_that_is_made_for_it():
    greet = tool("greet", "Greet the visitor", "hello", "good morning")
    assert not (await decide(["hi there"], {FREE: 0.9})).calls
    assert (await decide(["hi there"], {greet: 0.9, FREE: 0.2})).calls == [Call("greet")]


async def test_the_responder_says_what_cannot_be_done_and_lists_a_few_things_that_can():
    tools = {f"t{number}": tool(f"t{number}", f"Do thing {number}") for number in range(300)}
    lines = (await LocalResponder().respond(context(["paint my house"], {}, tools=tools))).splitlines()
    assert lines[0] == "Sorry, I can't help with that."
    assert lines[2:] == [f"- Do thing {number}" for number in range(7)]


async def test_a_bare_mention_gets_a_question_about_that_service():
    scores = {FREE: 0.0, tool("pay", "Pay an invoice", service="billing"): 0.0}
    reply = await LocalResponder().respond(context([""], scores, named=["billing"]))
    assert reply == "What would you like to do in billing?\nHere is what I can help with:\n- Pay an invoice"


async def test_after_a_courtesy_the_machine_is_left_to_repeat_a_standing_confirmation():
    pending = [Pending("confirmation", Call("book", {"time": "17:00"}))]
    assert (await decide(["thanks"], {BOOK: 0.0}, pending=pending)).asks_again
    assert await LocalResponder().respond(context(["thanks"], {BOOK: 0.0}, pending=pending)) == "You're welcome!"


async def test_of_two_close_tools_the_one_that_takes_the_stated_values_wins():
    assert (await decide(["a wash tomorrow at 5 pm"], {PRICES: 0.9, BOOK: 0.5})).calls[0].tool == "book"


async def test_a_question_prefers_a_read_and_a_polite_request_does_not():
    listing, cancel = tool("list", "List orders"), tool("drop", "Drop the order", effect="write")
    assert (await decide(["did I order anything?"], {cancel: 0.9, listing: 0.5})).calls == [Call("list")]
    assert (await decide(["could you drop my order?"], {cancel: 0.9, listing: 0.5})).calls == [Call("drop")]


async def test_something_else_in_the_place_of_an_enums_value_is_no_request():
    prices = tool("prices", "Tell what a repair costs", "How much is a wash?", job=JOB)
    assert not (await decide(["How much is a yacht?"], {prices: 0.9})).calls
    assert (await decide(["How much is a repair?"], {prices: 0.9})).calls == [Call("prices")]
