import asyncio
import json

import pytest
from pydantic_ai.models.function import FunctionModel

from tests.support.routing import FixedClassifier, RoutingModel, shop
from turnout import Runtime, tool
from turnout.deciders.protocol import Decision
from turnout.records import Call
from turnout.routing.router import Router

WEAK = "did we come out ahead lately"
STRONG = "How many lamps are left?"
PROFIT = {"services": [], "tools": ["show_profit"]}


def ids(route):
    return [candidate.tool.id for candidate in route.candidates]


async def test_one_call_classifies_and_recalls():
    script = RoutingModel({"services": ["stock"], "tools": ["show_profit", "show_profit"]})
    async with Router.open(shop(), model=script.model) as router:
        route = await router.route(WEAK)
    assert route.services == {"ledger": ["recalled"], "stock": ["classifier"]}
    assert ids(route) == ["show_profit", "count_stock"]
    assert (len(script.requests), route.model_calls, route.recall_calls) == (1, 1, 1)
    assert route.input_tokens > 0


@pytest.mark.parametrize(
    ("routing", "text", "use_model", "model_calls", "recall_calls"),
    [
        ({}, STRONG, True, 0, 0),
        ({}, WEAK, False, 0, 0),
        ({}, "@stock", True, 0, 0),
        ({"classifier": "model"}, STRONG, True, 1, 0),
        ({"classifier": "local"}, WEAK, True, 1, 1),
        ({"recall": {"enabled": False}}, WEAK, True, 1, 0),
        ({"classifier": "local", "recall": {"enabled": False}}, WEAK, True, 0, 0),
    ],
)
async def test_the_model_is_asked_only_when_the_settings_say_so(routing, text, use_model, model_calls, recall_calls):
    script = RoutingModel(PROFIT)
    async with Router.open(shop(**routing), model=script.model) as router:
        route = await router.route(text, use_model=use_model)
    assert (len(script.requests), route.model_calls, route.recall_calls) == (model_calls, model_calls, recall_calls)


@pytest.mark.parametrize("limit", ["max_tools", "max_chars"])
async def test_recall_is_skipped_past_its_limits(limit):
    script = RoutingModel(PROFIT)
    async with Router.open(shop(recall={limit: 2}), model=script.model) as router:
        route = await router.route(WEAK)
    assert route.recall_calls == 0
    assert "show_profit" not in script.requests[0] + "".join(ids(route))
    assert f"routing.recall.{limit}" in route.notes[0]


async def test_the_prompt_holds_only_what_is_permitted_and_public():
    script = RoutingModel({"services": ["ledger", "exports"], "tools": ["return_order", "export_all", "made_up", 7]})
    history = [{"role": "user", "text": "about my lamp"}, {"role": "assistant", "text": "It cost 731 dirhams."}]
    async with Router.open(shop(), model=script.model) as router:
        route = await router.route(WEAK, history=history, permitted=["stock", "track_order", "exports"])
    (request,) = script.requests
    for shown in ("track_order", "Track an order.", "The warehouse.", "about my lamp"):
        assert shown in request
    for hidden in ("return_order", "ledger", "show_profit", "export", "private-path", "K-1", "731 dirhams"):
        assert hidden not in request
    assert (route.services, route.candidates) == ({}, [])


async def test_an_opt_in_service_is_recalled_from_once_it_is_named():
    script = RoutingModel({"services": [], "tools": ["export_all"]})
    async with Router.open(shop(), model=script.model) as router:
        assert (await router.route(f"@exports {WEAK}")).candidates[0].reason == "recalled"


@pytest.mark.parametrize("answer", ["not JSON", {"services": "stock"}, RuntimeError("down")], ids=str)
async def test_a_failing_model_leaves_the_fallback_and_the_local_answer(answer):
    script = RoutingModel(answer)
    async with Router.open(shop(classifier="model", fallback="ledger"), model=script.model) as router:
        route = await router.route(STRONG)
    assert "fallback" in route.services["ledger"]
    assert ids(route)[0] == "count_stock"
    assert route.notes[0].startswith("the routing model failed")
    assert len(script.requests) == 1


async def test_a_model_that_hangs_is_given_up_on():
    async def hang(messages, info):
        await asyncio.Event().wait()

    config = shop(fallback="ledger") | {"model": {"name": "replaced", "timeout": 0.01}}
    async with Router.open(config, model=FunctionModel(hang)) as router:
        route = await router.route("hmm")
    assert route.services == {"ledger": ["fallback"]}


async def test_a_plugged_in_classifier_is_offered_only_what_it_may_choose():
    classifier = FixedClassifier("stock")
    async with Router.open(shop(), classifier=classifier) as router:
        route = await router.route("Where is order K-1?", permitted=["stock", "orders", "exports"])
    assert classifier.offered == {"stock", "orders"}
    assert ids(route) == ["count_stock"]


async def test_a_retrievers_tools_lead_and_its_failure_costs_nothing():
    class Retriever:
        async def retrieve(self, text, permitted, limit):
            if "order" in text:
                raise ConnectionError
            return {"track_order": 0.4, "show_profit": 0.9, "export_all": 1.0, "made_up": 1.0}

    async with Router.open(shop(), retriever=Retriever()) as router:
        route, without = await router.route(STRONG), await router.route("Where is order K-1?")
    assert ids(route)[:3] == ["show_profit", "track_order", "count_stock"]
    assert (route.candidates[0].confidence, route.candidates[0].reason) == (0.9, "retrieved")
    assert (ids(without)[0], without.notes) == ("track_order", ["the retriever failed: ConnectionError"])


async def test_named_services_and_pending_tools_keep_a_place_under_the_cap():
    async with Router.open(shop(candidates=3)) as router:
        route = await router.route("Where is order K-1?", chips=["exports"], pending=["show_profit"])
    assert ids(route)[0] == "track_order"
    assert set(ids(route)) == {"track_order", "export_all", "show_profit"}
    assert route.services["ledger"][-1] == "pending"


async def test_candidates_are_listed_even_when_none_fits_well():
    async with Router.open(shop(min_confidence=1)) as router:
        route = await router.route("something about a warehouse in the hills")
    assert route.services["stock"] == ["nearest"]
    assert ids(route)[0] == "count_stock"


async def test_rank_scores_only_the_given_tools():
    async with Router.open(shop()) as router:
        ranked = await router.rank(STRONG, ["show_profit", "count_stock", "made_up"])
    assert [candidate.tool.id for candidate in ranked] == ["count_stock", "show_profit"]


async def test_a_turn_of_several_steps_makes_one_routing_call():
    @tool(effect="read")
    def show_profit(quarter: int) -> int:
        """Show quarterly profit."""
        return quarter * 100

    class TwoQuarters:
        async def decide(self, context):
            done = len(context.steps)
            return Decision(reply="Yes.") if done == 2 else Decision([Call("show_profit", {"quarter": done + 1})])

    script = RoutingModel(PROFIT)
    config = {"version": 1, "routing": {"encoder": "none"}, "services": {"stock": {"description": "The warehouse."}}}
    async with Runtime.open(config, model=script.model, tools=[show_profit], decider=TwoQuarters()) as runtime:
        result = await runtime.chat("s", WEAK)
    assert [call.outcome for call in result.calls] == ["ok", "ok"]
    assert (len(script.requests), result.meta.model_calls, result.meta.recall_calls) == (1, 1, 1)


async def test_a_router_alone_imports_openapi_and_needs_no_credentials(tmp_path):
    operation = {"operationId": "listShips", "summary": "List the ships in port.", "responses": {}}
    spec = {"openapi": "3.1.0", "info": {"title": "Port", "version": "1"}, "paths": {"/ships": {"get": operation}}}
    (tmp_path / "port.json").write_text(json.dumps(spec))
    service = {"openapi": str(tmp_path / "port.json"), "auth": {"bearer": "${UNSET_PORT_TOKEN}"}}
    async with Router.open({"version": 1, "routing": {"encoder": "none"}, "services": {"port": service}}) as router:
        assert ids(await router.route("which ships are in?")) == ["port.listShips"]
