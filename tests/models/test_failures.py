"""A failing model ends one turn with a clear error, or hands it to its fallback."""

import json
import socket

import pytest

from tests.support.assistants import Salon
from tests.support.providers import HANG, KEY, Refusal, Use, provider
from turnout.models import endpoint

FREE = "What times are free tomorrow?"
SLOTS = Use("slots", {"date": "2030-05-02"})


@pytest.mark.parametrize(
    ("replies", "code", "cause"),
    [
        ([Refusal(500, f"key {KEY} at http://internal.example/v1")], "MODEL_FAILED", "HTTP 500"),
        ([Refusal(401, f"Incorrect API key: {KEY[:12]}***")], "MODEL_FAILED", "API key"),
        ([Refusal(429)], "MODEL_FAILED", "rate limited"),
        ([b"<html>"], "MODEL_BAD_OUTPUT", "cannot be read"),
        ([Use("slots", '{"date": ')] * 2, "MODEL_BAD_OUTPUT", "not valid JSON"),
        ([Use("slots", "[1]")] * 2, "MODEL_BAD_OUTPUT", "not a JSON object"),
        (["", " "], "MODEL_BAD_OUTPUT", "empty"),
    ],
)
async def test_the_turn_ends_with_a_code_and_the_session_goes_on(replies, code, cause, caplog):
    with provider(*replies, "Hello.") as server:
        async with Salon().open({"model": server.settings}) as runtime:
            failed = await runtime.chat("s", FREE)
            after = await runtime.chat("s", "hello")

    assert (failed.status, failed.error.code) == ("error", code)
    assert cause in failed.error.message
    assert after.reply == "Hello."
    for secret in (KEY[:12], "internal.example", "127.0.0.1"):
        assert secret not in repr(failed) + caplog.text


async def test_a_model_that_hangs_times_out():
    with provider(HANG) as server:
        async with Salon().open({"model": server.settings | {"timeout": 0.2}}) as runtime:
            result = await runtime.chat("s", FREE)

    assert (result.status, result.error.code) == ("error", "MODEL_TIMEOUT")


@pytest.mark.parametrize("broken", [Use("slots", '{"date": "2030-'), ""])
async def test_an_unreadable_answer_gets_one_repair(broken):
    with provider(broken, SLOTS, "10:00.") as server:
        async with Salon().open({"model": server.settings}) as runtime:
            result = await runtime.chat("s", FREE)

    assert (result.reply, result.meta.model_calls) == ("10:00.", 3)
    assert "discarded" in json.dumps(server.requests[1])
    assert "discarded" not in json.dumps(server.requests[2])


async def test_a_fallback_model_serves_while_the_first_rests():
    with provider(Refusal(503)) as first, provider(SLOTS, "10:00.", name="anthropic:claude-sonnet-5-5") as second:
        async with Salon().open({"model": first.settings | {"fallback": second.settings}}) as runtime:
            result = await runtime.chat("s", FREE)

    assert (result.reply, result.meta.model_calls) == ("10:00.", 3)
    assert len(first.requests) == 1


async def test_the_first_model_is_asked_again_after_its_rest(monkeypatch):
    monkeypatch.setattr(endpoint, "REST_SECONDS", 0)
    with provider(Refusal(503), "First.") as first, provider("Second.") as second:
        async with Salon().open({"model": first.settings | {"fallback": second.settings}}) as runtime:
            replies = [(await runtime.chat("s", "hello")).reply for _ in range(2)]

    assert replies == ["Second.", "First."]


async def test_one_refused_request_does_not_take_the_model_from_everyone():
    with provider(Refusal(400), "First.") as first, provider("Second.") as second:
        async with Salon().open({"model": first.settings | {"fallback": second.settings}}) as runtime:
            replies = [(await runtime.chat(session, "hello")).reply for session in "ab"]

    assert replies == ["Second.", "First."]


async def test_the_local_decider_takes_over_from_a_dead_server():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}"
        async with Salon().open({"model": {"name": "any", "base_url": url, "fallback": "local"}}) as runtime:
            result = await runtime.chat("s", FREE)

    assert [(call.tool, call.arguments) for call in result.calls] == [("slots", {"date": "2030-05-02"})]
    assert "10:00" in result.reply


async def test_the_local_decider_finishes_a_turn_without_repeating_its_write():
    salon = Salon()
    salon.tools["book"]["confirm"] = False
    booking = Use("book", {"date": "2030-05-02", "time": "17:30", "service": "haircut"})
    with provider(booking, Refusal(503), name="anthropic:claude-sonnet-5-5") as server:
        async with salon.open({"model": server.settings | {"fallback": "local"}}) as runtime:
            result = await runtime.chat("s", "Book a haircut tomorrow at 5pm")

    assert salon.writes == [("book", "2030-05-02", "17:30", "haircut")]
    assert result.status == "completed" and "B-7" in result.reply
