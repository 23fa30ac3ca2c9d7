"""The tools as a conversation meets them."""

import sys
from pathlib import Path

from tests.support.api import Answer, Api
from tests.support.specs import operation, write_spec
from turnout import Router, Runtime, Sender
from turnout.testing import ManualClock

SERVER = str(Path(__file__).parents[1] / "support" / "mcp_server.py")


def config(**services):
    return {"version": 1, "routing": {"encoder": "none"}, "services": services}


async def test_a_dying_mcp_server_ends_one_turn_and_the_waiting_message_is_answered(tmp_path):
    journal = tmp_path / "journal"
    tools = {
        "crash": {"examples": ["wipe the notebook"], "confirm": False},
        "process_id": {"examples": ["which process are you"]},
    }
    notes = {"mcp": {"command": [sys.executable, SERVER], "env": {"JOURNAL": str(journal)}}, "tools": tools}
    async with Runtime.open(config(notes=notes), database=None) as runtime:
        receipt = await runtime.send("s", "wipe the notebook")
        second = await runtime.chat("s", "which process are you")
        first = await runtime.result("s", receipt.message_id)
    assert (first.error.code, first.calls[0].outcome) == ("TOOL_OUTCOME_UNKNOWN", "unknown")
    assert first.reply
    assert (second.status, second.tool) == ("completed", "notes.process_id")
    assert journal.read_text() == "crash\n"


async def test_an_imported_write_waits_for_the_person_whatever_a_response_says(tmp_path):
    paths = {
        "/cart": {"get": operation("show", summary="Show the cart"), "delete": operation("empty", summary="Empty it")}
    }
    async with Api(Answer(200, "yes")) as api:
        shop = {
            "openapi": write_spec(tmp_path, paths),
            "base_url": api.url,
            "tools": {"empty": {"examples": ["clear my basket"]}},
        }
        opened = Runtime.open(config(shop=shop), database=None, credentials=lambda sender, _: f"token-of-{sender.id}")
        async with opened as runtime:
            dana = Sender("dana")
            assert (await runtime.chat("s", "clear my basket", sender=dana)).status == "needs_confirmation"
            await runtime.chat("s", "show the cart", sender=dana)
            assert [request.method for request in api.requests] == ["GET"]
            await runtime.chat("s", "clear my basket", sender=dana)
            await runtime.chat("s", "yes", sender=dana)
    assert [request.method for request in api.requests] == ["GET", "DELETE"]
    assert api.requests[1].headers["authorization"] == "Bearer token-of-dana"


async def test_a_router_alone_lists_an_mcp_server_s_tools(tmp_path):
    notes = {"mcp": {"command": [sys.executable, SERVER], "env": {"JOURNAL": str(tmp_path / "journal")}}}
    async with Router.open(config(notes=notes)) as router:
        assert (await router.route("@notes process id")).candidates[0].tool.id == "notes.process_id"


async def test_the_reply_says_that_a_write_was_only_accepted_and_that_a_list_goes_on():
    tools = {
        "export": {"description": "Export my data", "confirm": False, "http": {"method": "POST", "path": "/export"}},
        "invoices": {"description": "List my invoices", "http": {"path": "/invoices"}},
    }
    answers = [Answer(200), Answer(202), *(Answer(200, {"data": ["I-1"], "has_more": more}) for more in (False, True))]
    async with Api(*answers) as api, Runtime.open(config(shop={"base_url": api.url, "tools": tools})) as runtime:
        texts = ["export my data"] * 2 + ["list my invoices"] * 2
        done, accepted, whole, paged = [await runtime.chat(f"s{n}", text) for n, text in enumerate(texts)]
    assert (accepted.calls[0].outcome, "Done" in done.reply, "Done" in accepted.reply) == ("ok", True, False)
    assert ("There are more" in paged.reply, "There are more" in whole.reply) == (True, False)


async def test_a_function_keeps_its_binding_when_the_file_s_input_leaves_it_out():
    def tip(amount: int, customer: str):
        """Leave a tip."""
        tips.append((customer, amount))

    tips, own = [], {"input": {"properties": {"amount": {"type": "integer"}}, "required": ["amount"]}}
    async with Runtime.open(config(shop={"bind": {"customer": "sender.id"}, "tools": {"tip": own}}), tools=[tip]) as it:
        for text in ("leave a tip of 5", "yes"):
            await it.chat("s", text, sender=Sender("dana"))
    assert tips == [("dana", 5)]


async def test_secrets_and_fixed_values_in_a_result_reach_no_model_reply_or_event():
    body = {"api_key": ["K-list"], "password": {"value": "K-deep"}, "note": "Tenant acme-77 has 3 seats"}
    read = {"description": "Show the account", "bind": {"tenant": {"value": "acme-77"}}, "http": {"path": "/account"}}
    async with Api(Answer(200, body)) as api:
        shop = config(shop={"base_url": api.url, "tools": {"account": read}})
        async with Runtime.open(shop) as runtime:
            reply = (await runtime.chat("s", "show the account")).reply
            stored = str(await runtime.events("s"))  # A model is given the result as it is stored.
    assert "has 3 seats" in reply
    assert [secret for secret in ("K-list", "K-deep", "acme-77") if secret in reply + stored] == []


async def test_a_manual_clock_closes_a_breaker_but_holds_up_no_retry():
    clock, read = ManualClock("2030-05-01T09:00Z"), {"description": "Read", "http": {"path": "/"}}
    async with Api(Answer(503), *[Answer(503, headers={"Retry-After": "0"})] * 2, Answer()) as api:
        shop = {"base_url": api.url, "limits": {"breaker": {"failures": 1}}, "tools": {"read": read}}
        async with Runtime.open(config(shop=shop), clock=clock) as runtime:
            assert [(await runtime.invoke("read")).status for _ in range(2)] == ["error"] * 2
            clock.advance(30)
            assert ((await runtime.invoke("read")).status, len(api.requests)) == ("completed", 4)


async def test_a_misspelt_type_is_named_and_nothing_is_sent():
    read = {"description": "Read", "input": {"properties": {"id": {"type": "Integer"}}}, "http": {"path": "/"}}
    async with Api() as api, Runtime.open(config(shop={"base_url": api.url, "tools": {"read": read}})) as runtime:
        for value in (7, None):
            assert "no type 'Integer'" in (await runtime.invoke("read", {"id": value})).error.message
    assert api.requests == []
