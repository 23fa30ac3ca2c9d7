import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from tests.support.api import CALLER, DROP, HANG, Answer, Api, SkippingClock, failure_of, toolbox_for
from turnout.catalog import load_config
from turnout.errors import Code, ToolError
from turnout.tools import limits
from turnout.tools.toolbox import open_toolbox

TOOLS = {
    "read": {"description": "Read.", "http": {"path": "/things"}},
    "write": {"description": "Write.", "http": {"method": "POST", "path": "/things"}},
}


@asynccontextmanager
async def service(*answers, **limits):
    clock = SkippingClock()
    async with (
        Api(*answers) as api,
        toolbox_for({"base_url": api.url, "tools": TOOLS, "limits": limits}, clock=clock) as toolbox,
    ):
        yield api, toolbox, clock


def start(toolbox, name):
    return asyncio.create_task(toolbox.call(name, {}, CALLER))


async def fail(toolbox, times):
    return [await failure_of(toolbox.call("write", {}, CALLER)) for _ in range(times)]


async def arrived(api, count):
    while len(api.requests) < count:
        api.stalled.clear()
        await api.stalled.wait()


async def test_a_service_with_every_connection_hanging_leaves_another_free(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 20)
    async with Api(HANG) as hung, Api() as healthy:
        services = {"a": {"base_url": hung.url, "tools": {"read": TOOLS["read"]}}}
        services["b"] = {"base_url": healthy.url, "tools": {"write": TOOLS["write"]}}
        async with open_toolbox(load_config({"version": 1, "services": services})) as toolbox:
            calls = [start(toolbox, "read") for _ in range(25)]
            await arrived(hung, 20)
            assert await toolbox.call("write", {}, CALLER) == {}
            assert len(hung.requests) == 20
            for call in calls:
                call.cancel()
            await asyncio.wait(calls)


@pytest.mark.parametrize("outage", [Answer(502), Answer(503), Answer(504), DROP])
async def test_after_five_outages_calls_fail_unsent_until_a_trial_works(outage):
    async with service(outage) as (api, toolbox, clock):
        *_, refused = await fail(toolbox, 6)
        assert (refused.code, refused.lost, len(api.requests)) == (Code.TOOL_UNREACHABLE, False, 5)
        clock.time += 30
        await fail(toolbox, 2)
        assert len(api.requests) == 6
        api.answers = [Answer()]
        clock.time += 29
        await fail(toolbox, 1)
        clock.time += 1
        await toolbox.call("write", {}, CALLER)
        await asyncio.gather(start(toolbox, "write"), start(toolbox, "write"))


@pytest.mark.parametrize("answer", [Answer(500), Answer(404), Answer(200, b"<html>")])
async def test_any_other_answer_starts_the_count_again(answer):
    async with service(Answer(503), answer, Answer(503), breaker={"failures": 2}) as (api, toolbox, _):
        await asyncio.gather(start(toolbox, "write"), return_exceptions=True)
        await asyncio.gather(start(toolbox, "write"), return_exceptions=True)
        await fail(toolbox, 3)
    assert len(api.requests) == 4


async def test_the_breaker_can_be_switched_off():
    async with service(Answer(503), breaker=False) as (api, toolbox, _):
        await fail(toolbox, 7)
    assert len(api.requests) == 7


async def test_there_is_one_trial_at_a_time_and_a_cancelled_one_is_made_again():
    async with service(Answer(503), HANG, Answer(), breaker={"failures": 1}) as (api, toolbox, clock):
        await fail(toolbox, 1)
        clock.time += 30
        trial = start(toolbox, "read")
        await api.stalled.wait()
        await fail(toolbox, 1)
        trial.cancel()
        await asyncio.wait([trial])
        await toolbox.call("write", {}, CALLER)
    assert len(api.requests) == 3


async def test_a_call_that_hung_before_the_outage_does_not_open_the_breaker_again():
    async with service(HANG, Answer(503), Answer(), breaker={"failures": 1, "seconds": 1}) as (api, toolbox, clock):
        old = start(toolbox, "write")
        await api.stalled.wait()
        await fail(toolbox, 1)
        clock.time += 1
        await toolbox.call("write", {}, CALLER)
        await clock.expire()
        assert (await failure_of(old)).code == Code.TOOL_TIMEOUT
        await toolbox.call("write", {}, CALLER)


@pytest.mark.parametrize(("settings", "runs"), [({}, 7), ({"breaker": {"failures": 3}}, 3)])
async def test_functions_have_a_breaker_only_where_one_is_asked_for(settings, runs):
    ran = []

    def write():
        ran.append(1)
        raise ConnectionResetError

    async with toolbox_for({"tools": {"write": {}}, "limits": settings}, functions=[write]) as toolbox:
        await fail(toolbox, 7)
    assert len(ran) == runs


async def test_a_call_waits_for_its_place_and_fails_unsent_if_none_comes():
    clock = SkippingClock()
    tools = TOOLS | {"write": TOOLS["write"] | {"timeout": 5}}
    async with Api(HANG, Answer()) as api:
        settings = {"base_url": api.url, "tools": tools, "limits": {"concurrency": 1, "breaker": {"failures": 1}}}
        async with toolbox_for(settings, clock=clock) as toolbox:
            first = start(toolbox, "read")
            await api.stalled.wait()
            impatient, patient = start(toolbox, "write"), start(toolbox, "read")
            await asyncio.sleep(0)
            await clock.expire()
            error = await failure_of(impatient)
            assert (error.lost, len(api.requests)) == (False, 1)
            assert "limits.concurrency" in error.message
            first.cancel()
            assert await patient == {}


async def test_requests_are_spaced_and_retries_count_too():
    async with service(Answer(429, headers={"Retry-After": "0"}), Answer(), per_second=2) as (_, toolbox, clock):
        for _ in range(2):
            await toolbox.call("read", {}, CALLER)
    assert clock.pauses == [0.5, 0.5]


async def test_a_call_whose_turn_would_come_too_late_fails_at_once():
    async with service(per_second=0.01) as (api, toolbox, clock):
        await toolbox.call("write", {}, CALLER)
        (error,) = await fail(toolbox, 1)
    assert (error.lost, len(api.requests), clock.pauses) == (False, 1, [])
    assert "limits.per_second" in error.message


async def test_a_last_check_stops_a_call_before_each_attempt():
    checks = []

    async def once():
        checks.append(1)
        if len(checks) > 1:
            raise ToolError("Given up.")

    async with service(Answer(429)) as (api, toolbox, _):
        error = await failure_of(toolbox.run("write", {}, CALLER, before_send=once))
    assert (error.message, error.lost, len(api.requests)) == ("Given up.", False, 1)


async def test_a_reload_keeps_an_open_breaker_unless_the_address_changes():
    async with service(Answer(503), breaker={"failures": 1}) as (api, old, _), Api() as moved:
        await fail(old, 1)
        settings = {"base_url": api.url, "tools": {"write": TOOLS["write"]}, "limits": {"breaker": {"failures": 1}}}
        async with toolbox_for(settings, previous=old) as same:
            await fail(same, 1)
        async with toolbox_for(settings | {"base_url": moved.url}, previous=old) as other:
            await other.call("write", {}, CALLER)
    assert len(api.requests) == 1


async def test_a_replaced_toolbox_closes_only_after_its_calls_have_ended():
    began, may_end = asyncio.Event(), asyncio.Event()

    async def write():
        began.set()
        await may_end.wait()
        return "written"

    stack = AsyncExitStack()
    old = await stack.enter_async_context(toolbox_for({}, functions=[write]))
    call = start(old, "write")
    await began.wait()
    async with toolbox_for({}, previous=old):
        closing = asyncio.create_task(stack.aclose())
        for _ in range(10):
            await asyncio.sleep(0)
        assert not closing.done()
        may_end.set()
        await closing
    assert call.result() == "written"
