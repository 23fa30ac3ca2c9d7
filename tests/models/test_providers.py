"""What real provider SDKs send, checked on loopback against each provider's limits."""

import base64
import json
import re

import pytest

import turnout
from tests.support.assistants import Salon, assistant
from tests.support.providers import APIS, CACHED, KEY, SIGNATURE, Refusal, Stopped, Use, provider
from turnout.attachments import Attachment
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
        ({"name": "test", "settings": {"temprature": 0}}, "model.settings.temprature: unknown.*'temperature'"),
        ({"name": "test", "settings": {"max_tokens": "many"}}, "model.settings.max_tokens: .*integer"),
        ({"name": "anthropic:claude-sonnet-5-5", "api": "chat"}, "model: 'api' chooses between OpenAI's"),
        ({"name": "test", "fallback": "nowhere:model"}, "model.fallback: Unknown model"),
    ],
)
async def test_a_model_that_cannot_be_set_up_names_its_key(settings, message, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    with pytest.raises(ConfigError, match=message):
        async with open_models(Config(version=1, model=settings)):
            pass


CLAUDE, RESPONSES = "anthropic:claude-sonnet-5-5", "openai-responses:gpt-6.1-sol"
SLOTS = Use("slots", {"date": "2030-05-02"})
BOOK = Use("book", {"date": "2030-05-02", "time": "10:00", "service": "haircut"})
PICTURE = b"\x89PNG\r\n\x1a\n a torn voucher"


async def chat(server, *texts, salon=None, **settings):
    async with (salon or Salon()).open({"model": server.settings | settings}) as runtime:
        return [await runtime.chat("s", text) for text in texts][-1]


@each_provider
@pytest.mark.parametrize("cut", ["Your booking is can", BOOK], ids=["text", "call"])
async def test_an_answer_that_was_cut_off_gets_one_more_try(name, cut):
    salon = Salon()
    salon.tools["book"]["confirm"] = False
    with provider(Stopped(cut, "length"), "Short.", *[Stopped(cut, "length")] * 2, name=name) as server:
        repaired, failed = await chat(server, "Book it", salon=salon), await chat(server, "Book it", salon=salon)

    assert (repaired.reply, failed.error.code, salon.writes) == ("Short.", "MODEL_BAD_OUTPUT", [])
    assert "booking is can" not in failed.reply


@each_provider
@pytest.mark.parametrize("stopped", ["Here is how to", BOOK], ids=["text", "call"])
@pytest.mark.parametrize("why", ["filter", "refusal"])
async def test_an_answer_that_a_filter_or_a_refusal_stopped_is_an_error(name, stopped, why):
    with provider(Stopped(stopped, why), name=name) as server:
        result = await chat(server, "Book it")

    assert (result.status, result.error.code, result.confirmation) == ("error", "MODEL_FAILED", None)
    assert "how to" not in result.reply


@pytest.mark.parametrize("name", [name for name in APIS if name != "openai:local"])
async def test_a_confirmed_calls_result_goes_back_with_the_reasoning_that_made_it(name):
    with provider(BOOK, "Booked.", name=name) as server:
        assert (await chat(server, "Book a haircut", "yes")).reply == "Booked."

    assert json.dumps(server.requests[-1]).count(SIGNATURE) == 1


async def test_nothing_before_a_thinking_block_changes_within_a_turn():
    salon = Salon([{"id": f"B-{number}", "note": "x" * 100} for number in range(100)])
    with provider("Hello.", *[Use("my_bookings")] * 4, SLOTS, "Done.", name=CLAUDE) as server:
        assert (await chat(server, "hello", "Show my bookings", salon=salon)).reply == "Done."

    assert server.stale_thinking == 0


async def test_anthropic_itself_is_told_to_ignore_stale_thinking_and_so_refuses_nothing(monkeypatch):
    with provider(BOOK, "Booked.", name=CLAUDE) as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        assert (await chat(server, "Book a haircut", "yes", base_url=None)).reply == "Booked."

    assert (server.stale_thinking, len(server.requests)) == (0, 2)


@each_provider
async def test_the_next_request_begins_with_the_last_and_cached_tokens_are_counted(name):
    with provider("Hello.", SLOTS, "10:00.", name=name) as server:
        clock = turnout.testing.ManualClock("2030-05-01T09:00:00+03:00")
        async with Salon().open({"model": server.settings}, clock=clock) as runtime:
            await runtime.chat("s", "hello")
            clock.advance(86_400 + 60)
            result = await runtime.chat("s", "What times are free?")

    first, second, _ = server.requests
    [key] = {"messages", "input", "contents"} & first.keys()
    assert first | {key: None} == second | {key: None}
    assert second[key][: len(first[key])] == first[key]
    assert "2030-05-02 at 09:01" in json.dumps(second[key][-1])
    assert (result.meta.input_tokens, result.meta.cached_tokens) == (20, 2 * CACHED)


async def test_anthropic_gets_cache_marks_unless_they_are_turned_off():
    with provider("Hello.", "Hello.", name=CLAUDE) as server:
        await chat(server, "hello")
        await chat(server, "hello", settings={"cache": False})

    marked, unmarked = server.requests
    assert all("cache_control" in part for part in (marked, marked["system"][-1], marked["tools"][-1]))
    assert "cache_control" not in json.dumps(unmarked)


async def test_the_responses_api_stores_nothing_unless_told_to():
    with provider("Hello.", "Hello.", name=RESPONSES) as server:
        await chat(server, "hello")
        await chat(server, "hello", settings={"openai_store": True})

    assert [request["store"] for request in server.requests] == [False, True]


async def test_the_api_of_a_server_that_imitates_openai_can_be_chosen():
    with provider(SLOTS, "10:00.", name=RESPONSES) as server:
        assert (await chat(server, "What is free?", name="openai:gpt-6.1-sol", api="responses")).reply == "10:00."


async def test_settings_reach_the_provider_and_a_plain_server_gets_no_others():
    with provider("Hello.") as server:
        await chat(server, "hello", settings={"temperature": "0.2", "openai_user": "shop"})

    [request] = server.requests
    assert (request["temperature"], request["user"]) == (0.2, "shop")
    assert request.keys() <= {"model", "messages", "tools", "tool_choice", "stream", "temperature", "user"}


async def test_a_secret_header_stays_out_of_the_log(caplog):
    with provider(Refusal(400, f"bad header {KEY[::-1]}")) as server:
        await chat(server, "hello", settings={"extra_headers": {"X-Gateway": KEY[::-1]}})

    assert "bad header" in caplog.text and KEY[::-1] not in caplog.text


async def pictures_sent(server, **settings):
    async with Salon().open({"model": server.settings | settings}) as runtime:
        result = await runtime.chat("s", "", attachments=[Attachment.file(PICTURE, name="voucher.png")])
    assert result.reply == "A voucher."
    sent = [json.dumps(request) for request in server.requests]
    assert all("voucher.png" in request for request in sent)
    return [base64.b64encode(PICTURE).decode() in request for request in sent]


@each_provider
async def test_a_model_is_sent_a_picture(name):
    with provider("A voucher.", name=name) as server:
        assert await pictures_sent(server) == [True]


async def test_a_model_that_reads_no_pictures_gets_their_descriptions():
    with provider(Refusal(400, "image input is not supported"), "A voucher.") as server:
        assert await pictures_sent(server) == [True, False]
    with provider("A voucher.") as server:
        assert await pictures_sent(server, pictures=False) == [False]


async def test_a_model_passes_a_picture_to_a_tool_by_its_reference():
    received = []

    def report_damage(photo: bytes):
        """Report a damaged voucher."""
        received.append(photo)

    with provider("What happened?") as server:
        async with assistant({"model": server.settings}, tools=[report_damage]) as runtime:
            await runtime.chat("s", "", attachments=[Attachment.file(PICTURE)])
            [reference] = re.findall(r"attachment:[0-9a-f]+", json.dumps(server.requests[0]["messages"]))
            server.replies += [Use("report_damage", {"photo": reference}), "Reported."]
            await runtime.chat("s", "It came torn")
            assert (await runtime.chat("s", "yes")).reply == "Reported."

    assert received == [PICTURE] and "attachment:ID" in json.dumps(server.requests[0]["tools"])
