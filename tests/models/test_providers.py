"""What real provider SDKs send, checked on loopback against each provider's limits."""

import json

import pytest

import turnout
from tests.support.assistants import Salon, assistant
from tests.support.providers import APIS, SIGNATURE, Use, provider
from turnout.catalog import Config
from turnout.errors import ConfigError
from turnout.models.client import open_models

each_provider = pytest.mark.parametrize("name", APIS)

AWKWARD = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "properties": {
        "amount": {"type": "number", "exclusiveMinimum": 0},
        "payee": {"anyOf": [{"anyOf": [{"type": "string"}, {"type": "null"}]}, {"$ref": "#/$defs/Party"}]},
        "tags": {"type": "array"},
        "filter[state]": {"type": ["string", "integer"]},
    },
    "required": ["amount"],
    "anyOf": [{"required": ["amount"]}, {"required": ["payee"]}],
    "$defs": {"Party": {"type": "object", "properties": {"parent": {"$ref": "#/$defs/Party"}}}},
}


def recorder(name, description, ran):
    def function(amount: int | None = None):
        ran.append((name, amount))
        return "done"

    function.__name__, function.__doc__ = name, description
    return turnout.tool(effect="read")(function)


@each_provider
async def test_a_whole_conversation_keeps_to_the_providers_limits(name):
    salon, booking = Salon(), {"date": "2030-05-02", "time": "10:00", "service": "haircut"}
    replies = [Use("slots", {"date": "2030-05-02"}), "10:00 is free.", Use("book", booking), "Booked.", "Welcome."]
    with provider(*replies, name=name) as server:
        async with salon.open({"model": server.settings}) as runtime:
            await runtime.say("s", "We are open again.")
            free = await runtime.chat("s", "What times are free tomorrow?")
            asked = await runtime.chat("s", "Book a haircut then")
            booked = await runtime.chat("s", "yes")
            thanked = await runtime.chat("s", "thanks")

    assert [r.status for r in (free, asked, booked, thanked)] == ["completed", "needs_confirmation", *["completed"] * 2]
    assert (free.reply, booked.reply) == ("10:00 is free.", "Booked.")
    assert (free.meta.model_calls, free.meta.input_tokens, free.meta.output_tokens) == (2, 20, 6)
    assert salon.writes == [("book", "2030-05-02", "10:00", "haircut")]


@pytest.mark.parametrize("name", [name for name in APIS if name != "openai:local"])
async def test_a_providers_signature_goes_back_within_the_turn_only(name):
    with provider(Use("slots", {"date": "2030-05-02"}), "10:00.", "Welcome.", name=name) as server:
        async with Salon().open({"model": server.settings}) as runtime:
            await runtime.chat("s", "What times are free tomorrow?")
            await runtime.chat("s", "thanks")

    _, with_result, next_turn = map(json.dumps, server.requests)
    assert SIGNATURE in with_result and "2030-05-02" in with_result
    assert SIGNATURE not in next_turn


@each_provider
async def test_long_names_stay_valid_distinct_and_stable(name):
    stem = "accounts.v2010.subresource.recordings.transcriptions.payloads.attachments."
    ids, ran, offered = [stem + "create", stem + "delete"], [], []
    assert {len(tool_id) for tool_id in ids} == {80}
    tools = [recorder(tool_id, f"Attachment {tool_id[-6:]}", ran) for tool_id in ids]
    for _restart in range(2):
        with provider(Use("Attachment create"), Use("Attachment delete"), "Done.", name=name) as server:
            async with assistant({"model": server.settings}, tools=tools) as runtime:
                result = await runtime.chat("s", "create and delete an attachment")
        offered.append(server.tool_names())
        assert [call.tool for call in result.calls] == ids

    assert offered[0] == offered[1] and len(set(offered[0])) == 2
    assert [tool_id for tool_id, _ in ran] == ids * 2


@each_provider
async def test_an_awkward_schema_is_accepted_and_still_enforced(name):
    ran = []
    tools = [recorder("pay", "Pay an amount. " * 100, ran), recorder("balance", "Show the balance.", ran)]
    services = {"bank": {"tools": {"pay": {"input": AWKWARD}}}}
    replies = [Use("pay", {"amount": 0}), Use("pay", {"amount": 5}), Use("balance"), "Paid."]
    with provider(*replies, name=name) as server:
        async with assistant({"model": server.settings, "services": services}, tools=tools) as runtime:
            result = await runtime.chat("s", "pay, then show the balance")

    assert result.reply == "Paid."
    assert ran == [("pay", 5), ("balance", None)]
    assert "ARGUMENT_INVALID" in json.dumps(server.requests[1])


async def test_no_request_has_more_tools_than_a_provider_takes():
    tools = [recorder(f"report_{number}", f"Show report {number}.", []) for number in range(150)]
    routing = {"encoder": "none", "classifier": "local", "recall": {"enabled": False}, "candidates": 150}
    with provider("Which?") as server:
        async with assistant({"model": server.settings, "routing": routing}, tools=tools) as runtime:
            await runtime.chat("s", "show a report")

    assert len(server.tool_names()) == 128


@each_provider
async def test_ask_json(name):
    schema = {"type": "object", "properties": {"tools": {"type": "array", "items": {"type": "string"}}}}
    with provider('```json\n{"tools": ["a"]}\n```', name=name) as server:
        async with open_models(Config(version=1, model=server.settings)) as models:
            answer = await models.routing.ask_json("Pick.", "hello", schema)

    assert (answer.value, answer.input_tokens, answer.output_tokens) == ({"tools": ["a"]}, 10, 3)


@pytest.mark.parametrize(("name", "sent"), [("smol", "smol"), ("qwen3:8b", "qwen3:8b"), ("ollama:qwen3", "qwen3")])
async def test_a_server_of_ones_own_speaks_chat_completions(name, sent):
    with provider("{}") as server:
        async with open_models(Config(version=1, model={"name": name, "base_url": server.url})) as models:
            await models.main.ask_json("Pick.", "hello", {"type": "object"})

    assert server.requests[0]["model"] == sent


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("gpt-five", "model: Unknown model"),
        ("anthropic:claude-sonnet-5-5", "ANTHROPIC_API_KEY"),
        ({"name": "test", "fallback": "nowhere:model"}, "model.fallback: Unknown model"),
    ],
)
async def test_a_model_that_cannot_be_set_up_names_its_key(settings, message, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    with pytest.raises(ConfigError, match=message):
        async with open_models(Config(version=1, model=settings)):
            pass
