"""Turnout as an MCP server, used through the official client."""

import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

from tests.support import desk
from tests.support.desk import REFUND, open_desk, told, write_desk
from tests.support.hosts import storage  # noqa: F401
from tests.support.serving import serving
from turnout import Runtime, Sender, tool

SETTINGS = {"key": "mcp-key", "sender": "dana", "roles": ["customer"]}
CANCEL = {"order": "A-1"}
both_eras = pytest.mark.parametrize("mode", ["auto", "legacy"])


class User:
    """The person in front of the client."""

    def __init__(self, *actions):
        self.actions, self.asked = list(actions), []

    async def __call__(self, _context, question):
        self.asked.append(question.message)
        action = self.actions.pop(0)
        return action if isinstance(action, types.ElicitResult) else types.ElicitResult(action=action)


@asynccontextmanager
async def connected(runtime, user=None, mode="auto"):
    async with serving(runtime, TURNOUT_API_KEY="api-key") as http:
        http.headers["authorization"] = "Bearer mcp-key"
        transport = streamable_http_client(f"{http.base_url}/mcp", http_client=http)
        async with Client(transport, elicitation_callback=user, mode=mode) as client:
            yield client


async def call(client, name, arguments=None):
    answer = await client.call_tool("call_tool", {"tool": name, "arguments": arguments})
    assert answer.is_error == (answer.structured_content["status"] not in ("completed", "needs_approval"))
    return answer.structured_content


async def find(client, query):
    return [
        found["id"] for found in (await client.call_tool("find_tools", {"query": query})).structured_content["tools"]
    ]


@both_eras
async def test_a_write_runs_only_when_the_user_accepts(tmp_path, mode):
    unticked = types.ElicitResult(action="accept", content={"agree": False})
    user = User("decline", "cancel", unticked, "accept")
    async with open_desk(tmp_path, mcp_server=SETTINGS) as (runtime, made), connected(runtime, user, mode) as client:
        for _ in range(3):
            assert ((await call(client, "cancel_order", CANCEL))["status"], made) == ("declined", [])
        assert await call(client, "cancel_order", CANCEL) == {"status": "completed", "result": {"cancelled": "A-1"}}
    assert made == ["cancel A-1"]
    assert all("A-1" in question for question in user.asked)


@both_eras
async def test_a_client_that_cannot_ask_makes_no_write(tmp_path, mode):
    async with open_desk(tmp_path, mcp_server=SETTINGS) as (runtime, made), connected(runtime, mode=mode) as client:
        assert "elicitation" in (await call(client, "cancel_order", CANCEL))["error"]["message"]
        assert (await call(client, "my_orders"))["result"]["greeting"] == "Hello DANA"
    assert made == []


async def test_only_what_the_sender_may_use_is_found(tmp_path):
    async with open_desk(tmp_path, mcp_server=SETTINGS) as (runtime, _), connected(runtime) as client:
        assert [listed.name for listed in (await client.list_tools()).tools] == ["find_tools", "call_tool"]
        found = await find(client, "cancel an order")
        assert (found[0], "my_orders" in found) == ("cancel_order", True)
        assert not {"sales_report", "joke"} & {*await find(client, "sales report"), *await find(client, "@fun joke")}
        passages = (await call(client, "help.search_documents", {"query": "kettle warranty"}))["result"]
        assert "two years" in str(passages)


async def test_the_guard_judges_each_call_as_a_model_s(tmp_path):
    refused = [
        ("sales_report", {}, "TOOL_NOT_PERMITTED"),
        ("joke", {}, "TOOL_NOT_OFFERED"),
        ("no_such_tool", {}, "TOOL_NOT_FOUND"),
        ("my_orders", {"customer": "omar"}, "ARGUMENT_UNKNOWN"),
        ("refund", {"order": "A-1", "amount": "much"}, "ARGUMENT_INVALID"),
        ("refund", {"order": "A-1", "amount": 901}, "RULE_REFUSED"),
    ]
    user = User()
    async with open_desk(tmp_path, mcp_server=SETTINGS) as (runtime, made), connected(runtime, user) as client:
        for name, arguments, code in refused:
            answer = await call(client, name, arguments)
            assert answer["error"]["code"] == code
        assert answer["message"] == "That is more than you paid."
        assert (await call(client, "refund", {"order": "A-1"}))["missing"] == ["amount"]
        for order in ("A-2", "someone else's"):
            answer = await call(client, "cancel_order", {"order": order})
            assert answer["status"] == "not_run"
            assert "A-3" in answer["message"]
        assert (await client.call_tool("find_tools", {"q": "x"})).is_error
    assert (made, user.asked) == ([], [])


async def test_a_call_waits_for_its_approval(tmp_path, storage):  # noqa: F811
    user = User("accept")
    async with open_desk(tmp_path, storage, mcp_server=SETTINGS) as (runtime, made), connected(runtime, user) as client:
        answer = await call(client, "refund", REFUND)
        [approval] = await runtime.approvals()
        assert (answer["status"], answer["approvals"], made) == ("needs_approval", [approval.id], [])
        await runtime.approve(approval.id, by=Sender("mona", ["manager"]))
        await told(runtime, approval.session_id)
        assert made == ["refund A-1 600"]


async def test_a_yes_counts_once_and_only_for_the_call_that_was_shown(tmp_path):
    async with open_desk(tmp_path, mcp_server=SETTINGS) as (runtime, made), connected(runtime, User()) as client:

        def send(amount, **more):
            given = {"tool": "refund", "arguments": {"order": "A-1", "amount": amount}}
            return client.session.call_tool("call_tool", given, allow_input_required=True, **more)

        state = (await send(5)).request_state
        yes = {"request_state": state, "input_responses": {"confirmation": types.ElicitResult(action="accept")}}
        assert (await send(50, **yes)).is_error
        assert [(await send(5, **yes)).structured_content["status"] for _ in range(2)] == ["completed"] * 2
    assert made == ["refund A-1 5"]


async def test_the_route_exists_only_with_its_key_and_follows_a_reload(tmp_path):
    async def status(http, key):
        return (await http.post("/mcp", json={}, headers={"authorization": f"Bearer {key}"})).status_code

    async with open_desk(tmp_path) as (runtime, _), serving(runtime, TURNOUT_API_KEY="api-key") as http:
        assert await status(http, "api-key") == 404
        await runtime.reload(write_desk(tmp_path, mcp_server=SETTINGS))
        assert [await status(http, key) for key in ("api-key", "x", "mcp-key")] == [401, 401, 400]
        assert (await http.get("/v1/approvals", headers={"authorization": "Bearer mcp-key"})).status_code == 401


async def test_the_command_serves_stdio_with_a_plugin_that_prints(tmp_path):
    options = ["--sender", "omar", "--role", "customer", "--plugin", desk.__file__]
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "turnout", "mcp", str(write_desk(tmp_path)), *options],
        env={"PYTHONPATH": str(Path(sys.modules["turnout"].__file__).parents[1])},
    )
    async with Client(command, elicitation_callback=User("accept")) as client:
        assert (await call(client, "cancel_order", CANCEL))["status"] == "completed"
        seen = (await call(client, "my_orders"))["result"]
    assert (seen["writes"], seen["greeting"]) == (["cancel A-1"], "Hello OMAR")


async def test_a_lookup_neither_replaces_a_client_s_value_nor_drops_one():
    @tool(effect="read")
    def free_seats(day: str):
        """List the free seats on a day."""
        return [{"id": "s1"}]

    @tool(confirm=False, depends={"seat": "free_seats"})
    def hold(day: str, seat: str):
        """Hold a seat."""
        return seat

    @tool(confirm=False, depends={"seats": "free_seats"})
    def hold_all(day: str, seats: list[str]):
        """Hold several seats."""
        return seats

    config = {"version": 1, "routing": {"encoder": "none"}, "mcp_server": {"key": "mcp-key"}}
    async with Runtime.open(config, tools=[free_seats, hold, hold_all]) as runtime, connected(runtime) as client:
        calls = [("hold", {"seat": "s9"}), ("hold_all", {"seats": ["s1", "s9"]}), ("hold_all", {"seats": ["s1"]})]
        answers = [await call(client, name, {"day": "2030-05-02", **given}) for name, given in calls]
    assert [(answer["status"] == "completed", answer.get("result")) for answer in answers] == [
        (False, None),
        (False, None),
        (True, ["s1"]),
    ]
