"""What is sent, and what comes of each answer."""

import asyncio
import gzip
import logging
from base64 import b64encode
from dataclasses import replace
from email.utils import formatdate

import pytest

from tests.support.api import CALLER, DROP, HANG, Answer, Api, SkippingClock, failure_of, toolbox_for
from turnout.errors import Code, ConfigError

SECRET = "s3cr3t/+value"
TOOLS = {
    "read": {"description": "Read.", "http": {"path": "/things"}},
    "write": {"description": "Write.", "http": {"method": "POST", "path": "/things"}},
    "repeatable": {"description": "Write.", "idempotent": True, "http": {"method": "POST", "path": "/things"}},
    "remove": {
        "description": "Remove.",
        "input": {"properties": {"id": {"type": "string"}}},
        "http": {"method": "DELETE", "path": "/things/{id}", "parameters": {"why": {"in": "header", "name": "X-Why"}}},
    },
}


def tools_of(api, *, service=None, **options):
    return toolbox_for({"base_url": f"{api.url}/v1/", "tools": TOOLS, **(service or {})}, **options)


async def test_arguments_go_to_the_path_the_query_or_a_json_body():
    async with Api(Answer(200, [1])) as api, tools_of(api, service={"bind": {"who": "sender.id"}}) as toolbox:
        assert await toolbox.call("read", {"q": "a&b=ج", "all": True, "n": [1, 2.0], "no": None}, CALLER) == [1]
        await toolbox.call("write", {"name": "سالم", "who": "someone else"}, CALLER)
        await toolbox.call("remove", {"id": "B-1", "why": "مشغول"}, CALLER)
    read, write, remove = api.requests
    assert read.target == "/v1/things?q=a%26b%3D%D8%AC&all=true&n=1&n=2&who=customer-7"
    assert "idempotency-key" not in read.headers
    assert (write.json, write.headers["idempotency-key"]) == ({"name": "سالم", "who": "customer-7"}, "key-1")
    assert (remove.target, remove.body, remove.headers["x-why"]) == ("/v1/things/B-1?who=customer-7", b"", "مشغول")
    assert len(api.connections) == 1


async def test_text_stays_within_its_path_segment():
    async with Api() as api, tools_of(api) as toolbox:
        await toolbox.call("remove", {"id": "a/b?c#d %2e{id}"}, CALLER)
    assert api.requests[0].target == "/v1/things/a%2Fb%3Fc%23d%20%252e%7Bid%7D"


@pytest.mark.parametrize(
    "arguments",
    [
        *({"id": text} for text in ["", ".", "..", "../admin", "a/../b", "..\\b", None, "\ud800", "x" * 70_000]),
        {},
        {"id": "1", "why": "a\r\nX-Admin: 1"},
        {"id": "1", "filter": {"who": "someone else"}},
    ],
    ids=lambda arguments: ascii(arguments)[:40],
)
async def test_text_that_would_change_the_request_is_refused(arguments):
    async with Api() as api, tools_of(api, service={"bind": {"who": "sender.id"}}) as toolbox:
        error = await failure_of(toolbox.call("remove", arguments, CALLER))
    assert (error.code, error.lost, api.requests) == (Code.ARGUMENT_INVALID, False, [])


async def test_a_bound_sender_must_be_known():
    async with Api() as api, tools_of(api, service={"bind": {"who": "sender.id"}}) as toolbox:
        error = await failure_of(toolbox.call("read", {}, replace(CALLER, sender_id=None)))
    assert (error.code, api.requests) == (Code.TOOL_NOT_PERMITTED, [])


@pytest.mark.parametrize(
    ("answer", "lost"),
    [
        *((Answer(status), False) for status in (400, 404, 503)),
        *((Answer(status), True) for status in (500, 502, 504)),
        (DROP, True),
        (Answer(409, then=DROP), False),
        (Answer(307, headers={"Location": "/again"}), False),
        (Answer(303, headers={"Location": "/done"}), True),
    ],
)
async def test_a_write_is_sent_once_and_says_whether_it_is_lost(answer, lost):
    async with Api(answer) as api, tools_of(api) as toolbox:
        assert (await failure_of(toolbox.call("write", {}, CALLER))).lost is lost
    assert len(api.requests) == 1


async def test_a_refused_connection_is_not_lost_and_names_no_address():
    async with Api() as api, tools_of(api) as toolbox:
        api.stop()
        error = await failure_of(toolbox.call("write", {}, CALLER))
    assert (error.code, error.lost, error.message) == (Code.TOOL_UNREACHABLE, False, "The service cannot be reached.")


async def timed_out(api, tool, **options):
    clock = SkippingClock()
    async with tools_of(api, clock=clock, **options) as toolbox:
        call = asyncio.create_task(toolbox.call(tool, {}, CALLER))
        await api.stalled.wait()
        await clock.expire()
        return await call


@pytest.mark.parametrize("tool", ["read", "write"])
async def test_a_timeout_after_sending_is_lost(tool):
    async with Api(HANG) as api:
        error = await failure_of(timed_out(api, tool))
    assert (error.code, error.lost, len(api.requests)) == (Code.TOOL_TIMEOUT, True, 1)


async def test_a_timeout_before_sending_is_not_lost():
    async def slow_credentials(*_):
        api.stalled.set()
        await asyncio.Event().wait()

    async with Api() as api:
        error = await failure_of(timed_out(api, "write", credentials=slow_credentials))
    assert (error.code, error.lost) == (Code.TOOL_TIMEOUT, False)


async def test_an_idempotent_write_that_hangs_is_sent_again_with_its_key():
    async with Api(HANG, Answer(201, {"id": 1})) as api:
        assert await timed_out(api, "repeatable") == {"id": 1}
    assert [request.headers["idempotency-key"] for request in api.requests] == ["key-1", "key-1"]


@pytest.mark.parametrize("tool", ["read", "repeatable"])
async def test_retries_back_off(tool):
    clock = SkippingClock()
    async with Api(DROP, Answer(503), Answer(200, "ok")) as api, tools_of(api, clock=clock) as toolbox:
        assert await toolbox.call(tool, {}, replace(CALLER, idempotency_key=None)) == "ok"
    assert 0 < clock.pauses[0] < clock.pauses[1] < 1
    assert len({request.headers.get("idempotency-key") for request in api.requests}) == 1


async def test_retry_after_is_honoured_within_the_timeout():
    clock = SkippingClock()
    waits = [3, formatdate(clock.now() + 10, usegmt=True), 60]
    async with Api(*(Answer(429, headers={"Retry-After": wait}) for wait in waits)) as api:
        async with tools_of(api, clock=clock) as toolbox:
            await failure_of(toolbox.call("read", {}, CALLER))
            await failure_of(toolbox.call("read", {}, CALLER))
        assert (clock.pauses, len(api.requests)) == ([3, 7], 4)


async def test_a_later_refusal_leaves_a_write_lost():
    async with Api(Answer(500), Answer(409)) as api, tools_of(api) as toolbox:
        assert (await failure_of(toolbox.call("repeatable", {}, CALLER))).lost
    assert len(api.requests) == 2


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (Answer(200, b"<html>", {"Content-Type": "text/html"}), Code.TOOL_BAD_RESPONSE),
        (Answer(200, b'{"a":'), Code.TOOL_BAD_RESPONSE),
        (Answer(200, b"[" * 200 + b"]" * 200), Code.TOOL_BAD_RESPONSE),
        (Answer(200, b"nonsense", {"Content-Encoding": "gzip"}), Code.TOOL_BAD_RESPONSE),
        (Answer(200, "x" * 2000), Code.TOOL_RESPONSE_TOO_LARGE),
        (Answer(200, gzip.compress(b" " * 500_000), {"Content-Encoding": "gzip"}), Code.TOOL_RESPONSE_TOO_LARGE),
        (Answer(200, then=DROP), Code.TOOL_UNREACHABLE),
    ],
)
async def test_an_unreadable_answer_fails_a_read_but_never_a_write(answer, code):
    async with Api(answer) as api, tools_of(api, limits={"tool_response_bytes": 1000}) as toolbox:
        assert await toolbox.call("repeatable", {}, CALLER) is None
        assert len(api.requests) == 1
        assert (await failure_of(toolbox.call("read", {}, CALLER))).code == code


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        (Answer(204, b""), None),
        (Answer(200, b'\xef\xbb\xbf[NaN, 1e999, "\\ud800"]'), [None, None, "\ufffd"]),
        (Answer(200, '"قص"'.encode("cp1256"), {"Content-Type": "application/json; charset=windows-1256"}), "قص"),
        (Answer(200, ["x" * 300_000]), ["x" * 300_000]),
    ],
    ids=["empty", "lax", "charset", "large"],
)
async def test_results_are_strict_json(answer, result):
    async with Api(answer) as api, tools_of(api) as toolbox:
        assert await toolbox.call("read", {}, CALLER) == result


async def test_fields_choose_parts_of_the_result():
    body = {"total": 2, "debug": 1, "items": [{"id": 1, "by": {"name": "a", "phone": "1"}}, {"id": 2, "cost": 9}]}
    tools = {"read": TOOLS["read"] | {"fields": ["total", "items.id", "items.by.name", "absent"]}}
    async with Api(Answer(200, body)) as api, tools_of(api, service={"tools": tools}) as toolbox:
        result = await toolbox.call("read", {}, CALLER)
    assert result == {"total": 2, "items": [{"id": 1, "by": {"name": "a"}}, {"id": 2}]}


async def test_a_read_follows_redirects_only_within_its_origin():
    async with Api() as other:
        answers = [Answer(302, headers={"Location": place}) for place in ("/moved", other.url, "/loop")]
        async with Api(*answers) as api, tools_of(api) as toolbox:
            assert "another origin" in (await failure_of(toolbox.call("read", {}, CALLER))).message
            assert "too many" in (await failure_of(toolbox.call("read", {}, CALLER))).message
    assert (api.requests[1].target, other.requests) == ("/moved", [])


async def test_no_cookie_is_kept():
    moved = Answer(302, headers={"Set-Cookie": "user=1", "Location": "/moved"})
    async with Api(moved, Answer()) as api, tools_of(api) as toolbox:
        await toolbox.call("read", {}, CALLER)
        await toolbox.call("read", {}, CALLER)
    assert [request.headers.get("cookie") for request in api.requests] == [None] * 3


@pytest.mark.parametrize(
    ("auth", "own", "header", "value"),
    [
        ({"bearer": f"{SECRET}\n"}, None, "authorization", f"Bearer {SECRET}"),
        ({"header": "X-Key", "value": SECRET}, None, "x-key", SECRET),
        (
            {"basic": {"username": "u", "password": SECRET}},
            None,
            "authorization",
            "Basic " + b64encode(f"u:{SECRET}".encode()).decode(),
        ),
        ({"bearer": "shared"}, SECRET, "authorization", f"Bearer {SECRET}"),
        ({"header": "X-Key", "value": "shared"}, SECRET, "x-key", SECRET),
        (None, {"header": "X-Own", "value": SECRET}, "x-own", SECRET),
    ],
)
async def test_credentials_are_sent_and_their_echo_is_removed(auth, own, header, value):
    echo = Answer(200, {"saw": [value], SECRET: 1})
    async with Api(echo) as api, tools_of(api, service={"auth": auth}, credentials=lambda *_: own) as toolbox:
        result = await toolbox.call("read", {}, CALLER)
    assert api.requests[0].headers[header] == value
    assert result["saw"][0].endswith("[redacted]")
    assert SECRET not in str(result)


async def test_credentials_are_asked_for_at_each_call_and_their_failure_is_private(caplog):
    asked = []

    async def credentials(caller, service):
        asked.append((caller.sender_id, service))
        raise KeyError(SECRET)

    async with Api() as api, tools_of(api, credentials=credentials) as toolbox:
        assert toolbox.identity("write", CALLER) == {"sender.id": "customer-7"}
        errors = [await failure_of(toolbox.call("write", {}, CALLER)) for _ in range(2)]
    assert (asked, api.requests, errors[0].lost) == ([("customer-7", "api")] * 2, [], False)
    assert SECRET not in errors[0].message + caplog.text


async def test_bound_values_stay_out_of_results_errors_and_logs(caplog):
    caplog.set_level(logging.DEBUG)
    bind = {"customer_id": "sender.id", "api_key": {"value": SECRET}, "size": {"value": 10}}

    def echo(request):
        items = [{"customerId": "customer-7", "price": 10, "size": 10}, {"customer_id": "another"}]
        return Answer(200, {"items": items, "next": request.target[-32:], "password": "x", "page_token": "p2"})

    def complain(request):
        return Answer(422, {"error": {"message": f"Slot taken for customer-7 ({SECRET}) at {api.url}{request.target}"}})

    async with Api(echo, complain) as api, tools_of(api, service={"bind": bind}) as toolbox:
        assert toolbox.identity("write", CALLER) == {"sender.id": "customer-7"}
        result = await toolbox.call("read", {}, CALLER)
        error = await failure_of(toolbox.call("read", {}, CALLER))
    assert result["items"] == [{"price": 10}, {"customer_id": "another"}]
    assert (result["password"], result["page_token"]) == ("[redacted]", "p2")
    assert result["next"].endswith("_key=[redacted]&size=10")
    assert error.message.endswith(": Slot taken for [redacted] ([redacted]) at [url]")
    assert error.__context__ is None
    assert "s3cr3t" not in caplog.text


@pytest.mark.parametrize(
    ("service", "cause"),
    [
        ({"tools": TOOLS}, r"services\.api\.base_url"),
        ({"tools": TOOLS, "base_url": "localhost:8000"}, r"services\.api\.base_url"),
        ({"tools": TOOLS, "base_url": "http://127.0.0.1:port"}, r"services\.api\.base_url"),
        ({"tools": {"t": {"description": "T."}}}, r"tools\.t: nothing to call"),
        (
            {"base_url": "http://127.0.0.1", "tools": {"t": TOOLS["remove"] | {"http": {"path": "/{idd}"}}}},
            "no argument fills {idd} in its path; did you mean 'id'",
        ),
    ],
)
async def test_a_tool_that_cannot_be_called_can_still_be_routed(service, cause):
    async with toolbox_for(service, for_calls=False) as toolbox:
        assert toolbox.catalog.tools
    with pytest.raises(ConfigError, match=cause):
        async with toolbox_for(service):
            pass
