import asyncio
import logging
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from tests.support.api import CALLER, HANG, Answer, Api, SkippingClock, failure_of, toolbox_for
from tests.support.oauth import SECRET, AuthServer
from turnout import Runtime
from turnout.errors import Code, ConfigError

NUMBERED = {"properties": {"n": {"type": "integer"}}}
TOOLS = {
    "read": {"description": "Show the points balance.", "http": {"path": "/points"}},
    "write": {"description": "Add points.", "input": NUMBERED, "http": {"method": "POST", "path": "/points"}},
}


@asynccontextmanager
async def shop(oauth=None, server=None, **options):
    done = []

    def carry_out(request):
        done.append(request.json.get("n") if request.body else None)
        return Answer(200, {"seen": request.headers["authorization"]})

    async with AuthServer(**server or {}) as issuer, Api(issuer.guarding(carry_out)) as api:
        auth = {"oauth2": issuer.auth["oauth2"] | (oauth or {})}
        issuer.service = {"base_url": api.url, "auth": auth, "tools": TOOLS}
        async with toolbox_for(issuer.service, **options) as toolbox:
            yield issuer, toolbox, done


@pytest.mark.parametrize("how", ["by its lifetime", "unannounced"])
async def test_a_token_that_expires_under_a_hundred_writes_is_fetched_once_and_no_write_is_doubled(how):
    async with shop(clock=(clock := SkippingClock())) as (issuer, toolbox, done):
        await toolbox.call("write", {"n": -1}, CALLER)
        issuer.revoke()
        clock.time += 3600 if how == "by its lifetime" else 0
        await asyncio.gather(*(toolbox.call("write", {"n": n}, CALLER) for n in range(100)))
    assert len(issuer.requests) == 2
    assert sorted(done) == list(range(-1, 100))


async def test_a_token_is_renewed_before_it_expires_and_kept_while_no_other_can_be_had():
    async with shop(clock=(clock := SkippingClock())) as (issuer, toolbox, _):
        for seconds, fetched in [(0, 1), (3500, 1), (50, 2)]:
            clock.time += seconds
            await toolbox.call("read", {}, CALLER)
            assert len(issuer.issued) == fetched
        issuer.answers = [Answer(503)]
        clock.time += 3590
        await toolbox.call("read", {}, CALLER)
        clock.time += 20
        error = await failure_of(toolbox.call("write", {}, CALLER))
    assert (error.code, error.lost) == (Code.TOOL_UNREACHABLE, False)


async def test_a_server_that_reads_the_secret_only_from_the_body_is_remembered():
    async with shop({"scopes": ["a", "b"], "parameters": {"audience": "shop"}}, {"reads": "body"}) as (issuer, box, _):
        await box.call("read", {}, CALLER)
        issuer.revoke()
        await box.call("read", {}, CALLER)
    assert ["authorization" in request.headers for request in issuer.requests] == [True, False, False]
    assert b"audience=shop&scope=a+b" in issuer.requests[0].body


async def test_a_second_401_ends_the_call():
    async with shop() as (issuer, toolbox, _):
        issuer.answers = [Answer(200, {"access_token": "never-accepted"})]
        error = await failure_of(toolbox.call("write", {}, CALLER))
    assert (len(issuer.requests), error.lost, error.reason) == (2, False, None)
    assert error.message == "The service answered 401 Unauthorized: [redacted] has expired"


@pytest.mark.parametrize(
    ("secret", "answer", "cause"),
    [
        ("wrong-secret", None, "answered 401 (invalid_client)"),
        ("", None, "client_secret is empty"),
        (SECRET, Answer(200, b"<html>"), "no usable access_token"),
        (SECRET, Answer(200, {"access_token": "a\r\nX: b"}), "no usable access_token"),
        (SECRET, Answer(302, headers={"Location": "/elsewhere"}), "answered 302"),
    ],
)
async def test_with_no_token_nothing_is_sent_and_the_cause_is_named(secret, answer, cause, caplog):
    async with shop({"client_secret": secret}) as (issuer, toolbox, done):
        issuer.answers = [answer or issuer.issue]
        error = await failure_of(toolbox.call("write", {}, CALLER))
    assert (done, error.lost, error.reason) == ([], False, None)
    assert cause in error.message
    assert "wrong-secret" not in error.message + caplog.text


async def test_a_write_that_times_out_while_its_token_is_renewed_is_known_to_have_failed():
    async with shop(clock=(clock := SkippingClock())) as (issuer, toolbox, done):
        await toolbox.call("read", {}, CALLER)
        issuer.revoke()
        issuer.answers = [HANG]
        writing = asyncio.create_task(failure_of(toolbox.call("write", {}, CALLER)))
        await issuer.stalled.wait()
        await clock.expire()
        assert ((await writing).lost, len(done)) == (False, 1)


async def test_a_sender_s_own_token_replaces_the_service_s():
    async with shop(credentials=lambda caller, _: "own" if caller.sender_id == "vip" else None) as (issuer, box, done):
        issuer.valid.add("own")
        await box.call("read", {}, replace(CALLER, sender_id="vip"))
        assert (len(done), issuer.issued) == (1, [])


async def test_a_path_is_on_the_service_s_host_and_anything_else_is_refused_at_load():
    async with AuthServer() as both:
        both.answers = [both.issue, Answer()]
        auth = {"oauth2": both.auth["oauth2"] | {"token_url": "/oauth/token"}}
        async with toolbox_for({"base_url": f"{both.url}/v1", "auth": auth, "tools": TOOLS}) as toolbox:
            await toolbox.call("read", {}, CALLER)
    assert [request.target for request in both.requests] == ["/oauth/token", "/v1/points"]
    with pytest.raises(ConfigError, match=r"services\.api\.auth\.oauth2\.token_url"):
        async with shop({"token_url": "localhost:9/token"}):
            pass


async def test_the_token_is_in_no_log_event_trace_or_file(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    async with shop() as (issuer, _, done):
        config = {"version": 1, "routing": {"encoder": "none"}, "services": {"api": issuer.service}}
        async with Runtime.open(config, database=tmp_path / "db", debug=True) as runtime:
            results = [await runtime.chat("s", "Show the points balance")]
            issuer.revoke()
            results.append(await runtime.chat("s", "Show the points balance"))
            kept = repr([results, await runtime.events("s")])
    kept += caplog.text + "".join(path.read_text("latin-1") for path in tmp_path.iterdir())
    assert (len(done), len(issuer.issued)) == (2, 2)
    assert "Bearer [redacted]" in kept
    assert [secret for secret in [*issuer.issued, SECRET] if secret in kept] == []
