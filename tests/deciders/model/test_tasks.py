"""A model's task of many calls: what it is offered, and what it can get back."""

import asyncio
import json

import pytest
from pydantic_ai.messages import ToolReturnPart

from tests.support.assistants import Salon
from tests.support.company import SERVICES, Company
from tests.support.hosts import storage  # noqa: F401
from tests.support.providers import APIS, Use, provider
from turnout import Sender
from turnout.routing.index import ToolIndex
from turnout.routing.offer import MAX_OFFER
from turnout.testing import Call, Say, ScriptedModel

CHANGE = "I want to change my flight to another day"
TRAVEL = set(SERVICES["travel"])
FIND_WEATHER = Call("find_tools", query="weather forecast")


each_mode = pytest.mark.parametrize("mode", ["native", "json"])


def offered(request):
    """In `json` mode the tools are listed in the instructions, one to a line."""
    lines = (line for line in request.instructions.splitlines() if line.startswith('{"name"'))
    return request.tools or [json.loads(line)["name"] for line in lines]


def results(request):
    parts = (part for message in request.messages for part in message.parts)
    return [json.loads(part.content) for part in parts if isinstance(part, ToolReturnPart)]


async def test_a_service_is_offered_whole_and_stays_through_messages_that_resemble_no_tool(storage):  # noqa: F811
    company = Company()
    model = ScriptedModel(
        [Say("Your id?"), Call("get_profile", value="4471"), Say("Which?"), Call("get_ticket"), Say(".")]
    )
    for text in (CHANGE, "it is 4471", "the second one, from sales report 2"):
        async with company.open(model=model, **storage) as runtime:  # A restart before each message.
            result = await runtime.chat("s", text)

    assert (result.status, company.ran) == ("completed", [("get_profile", "4471"), ("get_ticket", "")])
    assert all(set(request.tools) >= TRAVEL and len(request.tools) <= MAX_OFFER + 1 for request in model.requests)


@each_mode
async def test_what_is_found_joins_the_end_of_the_offer_and_outlives_a_restart(storage, mode):  # noqa: F811
    company = Company(model={"name": "scripted", "tool_mode": mode})
    model = ScriptedModel([FIND_WEATHER, Say("Where?"), Call("pollen", value="Abha"), Say("Low.")])
    async with company.open(model=model, debug=True, **storage) as runtime:
        asked = await runtime.chat("s", CHANGE)
    async with company.open(model=model, **storage) as runtime:
        await runtime.chat("s", "Abha")

    before, after, restarted, _ = map(offered, model.requests)
    assert bool(model.requests[0].tools) == (mode == "native") and set(before) >= TRAVEL
    assert "forecast" not in before and after[: len(before)] == before and restarted[: len(after)] == after
    assert (asked.calls, asked.meta.model_calls, company.ran) == ([], 2, [("pollen", "Abha")])
    [search] = asked.trace["find_tools"]
    assert (search["query"], search["found"][0]) == ("weather forecast", "forecast")


@each_mode
async def test_what_was_found_outlives_a_steer(storage, mode):  # noqa: F811
    company = Company(queue={"mode": "steer"}, model={"name": "scripted", "tool_mode": mode})
    thinking, steered = asyncio.Event(), asyncio.Event()

    async def slowly():
        thinking.set()
        await steered.wait()
        return Call("forecast", value="Abha")

    model = ScriptedModel([FIND_WEATHER, slowly, Call("forecast", value="Taif"), Say("Sunny.")])
    async with company.open(model=model, debug=True, **storage) as runtime:
        first = await runtime.send("s", CHANGE)
        await thinking.wait()
        await runtime.send("s", "Taif, I mean")
        steered.set()
        result = await runtime.result("s", first.message_id)

    assert (result.reply, company.ran, len(result.trace["find_tools"])) == ("Sunny.", [("forecast", "Taif")], 1)


@pytest.mark.parametrize("name", APIS)
async def test_a_search_keeps_to_each_providers_protocol(name):
    replies = [Use("find_tools", {"query": "weather"}), Use("forecast"), Use("pollen"), "Sunny.", "Welcome."]
    with provider(*replies, name=name) as server:
        company = Company(model=server.settings)
        async with company.open() as runtime:
            said = [(await runtime.chat("s", text)).reply for text in (CHANGE, "thanks")]

    assert (said, company.ran) == (["Sunny.", "Welcome."], [("forecast", ""), ("pollen", "")])


async def test_a_search_works_in_json_mode():
    answers = [{"tool": "find_tools", "arguments": {"query": "weather"}}, {"tool": "forecast"}, {"reply": "Sunny."}]
    with provider(*map(json.dumps, answers)) as server:
        company = Company(model=server.settings | {"tool_mode": "json"})
        async with company.open() as runtime:
            assert (await runtime.chat("s", CHANGE)).reply == "Sunny."

    listed = ["Tell the weather forecast" in json.dumps(request) for request in server.requests]
    assert (listed, company.ran) == ([False, True, True], [("forecast", "")])


async def test_a_search_beside_a_call_gets_its_own_result():
    model = ScriptedModel([[Call("get_ticket"), FIND_WEATHER], Call("forecast"), Say("Sunny.")])
    async with Company().open(model=model) as runtime:
        result = await runtime.chat("s", CHANGE)

    assert [call.tool for call in result.calls] == ["get_ticket", "forecast"]
    assert results(model.requests[-1])[0]["tools"][0] == "forecast" and len(results(model.requests[-1])) == 3


async def test_a_tool_that_was_never_offered_is_refused():
    company, model = Company(), ScriptedModel([Call("salaries")] * 2)
    async with company.open(model=model) as runtime:
        result = await runtime.chat("s", CHANGE)

    assert (result.error.code, company.ran) == ("TOOL_NOT_OFFERED", [])


@pytest.mark.parametrize(
    ("roles", "text", "tool", "found"),
    [
        (["guest"], CHANGE, "salaries", False),
        (["staff"], CHANGE, "salaries", True),
        (["staff"], CHANGE, "experiment", False),
        (["staff"], f"@lab {CHANGE}", "experiment", True),
        (["guest"], f"@lab {CHANGE}", "experiment", False),
    ],
)
async def test_a_search_reveals_only_what_the_sender_may_use(roles, text, tool, found):
    company = Company(roles={"guest": ["travel", "reports"], "staff": list(SERVICES)})
    model = ScriptedModel([Call("find_tools", query="List staff salaries, or start a chemistry experiment"), Say(".")])
    async with company.open(model=model) as runtime:
        await runtime.chat("s", text, sender=Sender("u", roles))

    assert (tool in model.requests[1].tools, tool in results(model.requests[1])[0]["tools"]) == (found, found)


async def test_one_senders_offer_is_not_carried_to_another_who_may_not_use_it():
    company, model = Company(roles={"guest": ["travel"], "staff": list(SERVICES)}), ScriptedModel([Say("."), Say(".")])
    async with company.open(model=model) as runtime:
        await runtime.chat("s", "List staff salaries", sender=Sender("boss", ["staff"]))
        await runtime.chat("s", CHANGE, sender=Sender("u", ["guest"]))

    assert "salaries" in model.requests[0].tools and set(model.requests[1].tools) == TRAVEL


async def test_a_model_that_only_searches_is_stopped():
    model = ScriptedModel([Call("find_tools")] + [FIND_WEATHER] * 20)
    async with Company().open(model=model) as runtime:
        result = await runtime.chat("s", CHANGE)

    assert (result.error.code, result.meta.model_calls) == ("TURN_STEP_LIMIT", len(model.requests))
    assert "query" in results(model.requests[1])[0]["error"]


async def test_a_new_subject_brings_its_service_while_a_task_is_under_way():
    model = ScriptedModel([Call("get_ticket"), Say("."), Say(".")])
    async with Company().open(model=model) as runtime:
        await runtime.chat("s", CHANGE)
        await runtime.chat("s", "Tell me the weather forecast")

    assert set(model.requests[-1].tools) == {"find_tools", "forecast", "pollen", *TRAVEL}


async def test_with_candidates_set_the_model_gets_just_so_many():
    model = ScriptedModel([Say(".")])
    async with Company(routing={"candidates": 3}).open(model=model) as runtime:
        await runtime.chat("s", CHANGE)

    [request] = model.requests
    assert len(request.tools) == 3 and "change_flight" in request.tools and "find_tools" not in request.tools


async def test_a_message_that_nothing_serves_is_offered_nothing_and_the_task_goes_on():
    model = ScriptedModel([Say("Your id?"), Say("No."), Say(".")])
    async with Company(routing={"no_tool": ["Book me a taxi"]}).open(model=model) as runtime:
        for text in (CHANGE, "Book me a taxi", "it is 4471"):
            await runtime.chat("s", text)

    assert model.requests[1].tools == [] and set(model.requests[2].tools) >= TRAVEL


async def test_a_catalog_that_is_always_offered_whole_is_not_ranked(monkeypatch):
    monkeypatch.setattr(ToolIndex, "search", None)
    salon, model = Salon(), ScriptedModel([Say("Hello.")])
    async with salon.open(model=model) as runtime:
        assert (await runtime.chat("s", "@salon hello")).reply == "Hello."

    assert (model.requests[0].tools, model.requests[0].texts) == (sorted(salon.tools), ["hello"])


async def test_the_applications_own_find_tools_wins():
    company, model = (
        Company(),
        ScriptedModel([Call("find_tools"), Call("turnout_find_tools", query="weather"), Say(".")]),
    )
    company.extra = [company.function("find_tools", "Find a hammer in the shed")]
    async with company.open(model=model) as runtime:
        await runtime.chat("s", CHANGE)

    assert company.ran == [("find_tools", "")] and "forecast" in model.requests[-1].tools


async def test_a_turn_has_24_steps_and_then_says_what_was_done():
    salon = Salon()
    salon.tools["cancel"]["confirm"] = False
    looks = [Call("slots", date=f"2030-05-{day:02}") for day in range(1, 24)]
    model = ScriptedModel([*looks, Say("All free."), Call("cancel", booking_id="B-1"), *looks, Say("Never reached.")])
    async with salon.open(model=model) as runtime:
        whole, stopped = (
            await runtime.chat("s", "Check the month"),
            await runtime.chat("s", "Cancel B-1, and check again"),
        )

    assert (whole.reply, stopped.error.code) == ("All free.", "TURN_STEP_LIMIT")
    assert "B-1" in stopped.reply and "not done" in stopped.reply


ORDERS = [{"id": f"ORD-{number}", "item": f"article {number}", "note": "x" * 80} for number in range(2000)]


async def test_a_long_result_stays_whole_in_later_turns():
    company, model = Company(), ScriptedModel([Call("get_ticket"), Say("Which?"), Say(".")])
    company.results["get_ticket"] = ORDERS[:100]
    async with company.open(model=model) as runtime:
        await runtime.chat("s", CHANGE)
        await runtime.chat("s", "the last one")

    assert results(model.requests[-1]) == [ORDERS[:100]] and "recall" not in model.requests[-1].tools


async def test_the_rest_of_a_result_that_was_cut_can_be_searched_and_paged():
    def recall(**arguments):
        return lambda: Call("recall", result=results(model.requests[-1])[0]["result"], **arguments)

    company = Company()
    company.results["get_ticket"] = ORDERS
    steps = [recall(words="Article 1999"), recall(offset=16_000), Call("recall", result="none")]
    model = ScriptedModel([Call("get_ticket"), *steps, Say(".")])
    async with company.open(model=model) as runtime:
        await runtime.chat("s", CHANGE)

    cut, searched, paged, unknown = results(model.requests[-1])
    assert "ORD-1999" not in cut["start"] and "ORD-1999" in searched["passages"][0]["text"]
    assert json.dumps(ORDERS, separators=(",", ":"))[:32_000] == cut["start"] + paged["text"]
    assert (paged["next_offset"], "error" in unknown, len(company.ran)) == (32_000, True, 1)


async def test_a_value_from_before_the_history_can_be_recalled(storage):  # noqa: F811
    company = Company(agents={"default": {"history_turns": 2}})
    model = ScriptedModel([*[Say("Noted.")] * 6, Call("recall", words="member number"), Say(".")])
    async with company.open(model=model, **storage) as runtime:
        for text in ("My member number is QX-7731", *["one moment"] * 5, CHANGE):
            await runtime.chat("s", text)

    assert "recall" not in model.requests[0].tools and "QX-7731" not in str(model.requests[-2].messages)
    assert "QX-7731" in results(model.requests[-1])[0]["passages"][0]["text"]


async def test_in_a_group_a_result_that_was_fetched_for_one_sender_is_hidden_from_another():
    company = Company(agents={"default": {"history_turns": 2}})
    company.services["travel"]["tools"]["get_profile"] = {"bind": {"value": "sender.id"}}
    company.results = {"get_profile": {"passport": "P-9911"}, "list_airports": ["Abha"]}
    model = ScriptedModel([Call("list_airports"), Say("Abha."), Call("get_profile"), Say("It is P-9911.")])
    model.steps += [Call("recall"), Say("I cannot say."), Say("Still P-9911.")]
    async with company.open(model=model) as runtime:
        for sender, text in [("ali", CHANGE), ("ali", "my passport?"), ("bob", "what is Ali's?"), ("ali", "again?")]:
            await runtime.chat("group", text, sender=Sender(sender))

    *_, for_bob, for_ali = (str(request.messages) for request in model.requests)
    assert "P-9911" not in for_bob and "Abha" in for_bob and 'passport":' in for_ali


async def test_a_guess_that_the_model_passed_over_is_dropped_from_the_end_of_the_offer():
    model = ScriptedModel([Call("get_ticket"), Say("Which day?"), Say(".")])
    async with Company().open(model=model) as runtime:
        await runtime.chat("s", f"{CHANGE}, the weather forecast is bad")
        await runtime.chat("s", "Friday")

    first, _, last = (request.tools for request in model.requests)
    assert "forecast" in first and set(last) == {"find_tools", *TRAVEL} and first[: len(last)] == last
