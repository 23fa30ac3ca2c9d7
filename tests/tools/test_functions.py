import asyncio
import functools
import socket
import threading
from datetime import date
from typing import Annotated, Literal

import httpx2
import pytest
from pydantic import BaseModel, Field

from tests.support.api import CALLER, SkippingClock, failure_of, toolbox_for
from turnout.errors import Code, ConfigError, ToolError
from turnout.tools.calls import Caller
from turnout.tools.functions import tool


class Guest(BaseModel):
    name: str


@tool(bind={"customer": "sender.id"}, examples=["a table for two"], reply="Booked.")
def reserve(
    day: date,
    guest: Guest,
    customer: str,
    caller: Caller,
    seats: Annotated[int, Field(gt=0)] = 2,
    json: Literal["a", "b"] = Field("a", description="A name that Pydantic has too."),
):
    """Reserve a table.

    Args:
        day: The day of the visit.
    """
    return {"day": day, "guest": guest.name, "for": [customer, seats, json], "ticket": caller.idempotency_key}


def tools_of(*functions, **options):
    return toolbox_for({}, functions=functions, **options)


async def test_the_signature_and_the_docstring_describe_the_tool():
    async with tools_of(reserve) as toolbox:
        found = toolbox.catalog.tools["reserve"]
    assert (found.service, found.description, found.effect, found.confirm) == (
        "default",
        "Reserve a table.",
        "write",
        True,
    )
    properties = found.input["properties"]
    assert list(properties) == ["day", "guest", "seats", "json"]
    assert properties["day"] == {"type": "string", "format": "date", "description": "The day of the visit."}
    assert properties["guest"]["properties"] == {"name": {"type": "string"}}
    assert properties["seats"] == {"type": "integer", "exclusiveMinimum": 0, "default": 2}
    assert (found.input["required"], found.examples[0].text) == (["day", "guest"], "a table for two")


async def test_arguments_become_the_hinted_types_and_the_result_becomes_json():
    async with tools_of(reserve) as toolbox:
        result = await toolbox.call("reserve", {"day": "2027-01-03", "guest": {"name": "Dana"}}, CALLER)
        error = await failure_of(toolbox.call("reserve", {"day": "2027-02-31", "guest": {"name": "Dana"}}, CALLER))
    assert result == {"day": "2027-01-03", "guest": "Dana", "for": ["customer-7", 2, "a"], "ticket": "key-1"}
    assert (error.code, error.message[:4]) == (Code.ARGUMENT_INVALID, "day:")


async def test_every_kind_of_callable_is_a_tool():
    class Shop:
        def method(self, n: int):
            return n

        async def __call__(self, n: int):
            return n

    @tool
    async def bare(n: int):
        return n

    def scaled(n: int, factor: int):
        return n * factor

    functions = [bare, Shop(), Shop().method, tool(Shop().method, name="renamed"), functools.partial(scaled, factor=1)]
    async with tools_of(*functions) as toolbox:
        assert list(toolbox.catalog.tools) == ["bare", "Shop", "method", "renamed", "scaled"]
        for name, found in toolbox.catalog.tools.items():
            assert list(found.input["properties"]) == ["n"]
            assert await toolbox.call(name, {"n": 3}, CALLER) == 3
    assert await bare(4) == 4


async def test_other_keywords_reach_a_function_that_takes_them():
    def pay(amount: float, **more):
        return [amount, more]

    declared = {"pay": {"input": {"properties": {"amount": {"type": "number"}, "note": {"type": "string"}}}}}
    async with toolbox_for({"tools": declared}, functions=[pay]) as toolbox:
        assert await toolbox.call("pay", {"amount": 1, "note": "a"}, CALLER) == [1.0, {"note": "a"}]


async def test_the_file_places_a_function_in_a_service_and_adds_to_it():
    async with toolbox_for({"tools": {"reserve": {"confirm": False}}}, functions=[reserve]) as toolbox:
        found = toolbox.catalog.tools["reserve"]
    assert (found.service, found.confirm, found.reply) == ("api", False, "Booked.")


@pytest.mark.parametrize("kind", [ValueError, KeyError, StopIteration, SystemExit, ToolError])
async def test_an_exception_fails_the_call_and_leaks_no_secret(kind, caplog):
    @tool(bind={"password": {"value": "hunter2"}})
    def broken(password: str):
        raise kind(f"full; tried {password}")

    async with tools_of(broken) as toolbox:
        error = await failure_of(toolbox.call("broken", {}, CALLER))
    assert (error.code, error.lost) == (Code.TOOL_FAILED, False)
    assert ("full; tried [redacted]" in error.message) is (kind in (ValueError, ToolError))
    assert "hunter2" not in error.message + caplog.text
    assert ("Traceback" in caplog.text) is (kind is not ToolError)


@pytest.mark.parametrize(
    ("error", "lost"),
    [
        (TimeoutError(), True),
        (ConnectionResetError(), True),
        (httpx2.ReadTimeout(""), True),
        (ConnectionRefusedError(), False),
        (httpx2.ConnectError(""), False),
    ],
)
async def test_a_functions_own_timeout_or_dropped_connection_is_lost(error, lost):
    def charge():
        raise error

    async with tools_of(charge) as toolbox:
        assert (await failure_of(toolbox.call("charge", {}, CALLER))).lost == lost


async def test_a_function_may_say_that_its_outcome_is_lost():
    async def charge():
        raise ToolError("The bank did not answer.", lost=True)

    async with tools_of(charge) as toolbox:
        assert (await failure_of(toolbox.call("charge", {}, CALLER))).lost


async def test_a_function_that_times_out_is_lost():
    clock, started = SkippingClock(), asyncio.Event()

    async def slow():
        started.set()
        await asyncio.Event().wait()

    async with tools_of(slow, clock=clock) as toolbox:
        call = asyncio.create_task(toolbox.call("slow", {}, CALLER))
        await started.wait()
        await clock.expire()
        error = await failure_of(call)
    assert (error.code, error.lost) == (Code.TOOL_TIMEOUT, True)


async def test_blocked_functions_hold_up_no_other():
    everyone = threading.Barrier(100, timeout=20)

    def meet():
        return everyone.wait()

    async with tools_of(meet) as toolbox:
        assert sorted(await asyncio.gather(*(toolbox.call("meet", {}, CALLER) for _ in range(100)))) == [*range(100)]


@pytest.mark.parametrize(
    ("value", "code"), [(object(), Code.TOOL_BAD_RESPONSE), ("x" * 99, Code.TOOL_RESPONSE_TOO_LARGE)]
)
async def test_an_unusable_result_fails_a_read_but_never_a_write(value, code):
    functions = [tool(lambda: value, name="read", effect="read"), tool(lambda: value, name="write")]
    async with tools_of(*functions, limits={"tool_response_bytes": 50}) as toolbox:
        assert (await failure_of(toolbox.call("read", {}, CALLER))).code == code
        assert await toolbox.call("write", {}, CALLER) is None


async def test_a_result_is_strict_json():
    async with tools_of(tool(lambda: {1: (float("nan"), {"a"})}, name="odd", effect="read")) as toolbox:
        assert await toolbox.call("odd", {}, CALLER) == {"1": [None, ["a"]]}


def takes_a_socket(connection: socket.socket): ...
def takes_a_stranger(value: "Stranger"): ...  # noqa: F821


@pytest.mark.parametrize(
    ("functions", "cause"),
    [
        ([takes_a_socket], "takes_a_socket: its type hints"),
        ([takes_a_stranger], "'Stranger' is not defined"),
        ([tool(lambda: 0, efect="read")], "did you mean 'effect'"),
        ([reserve, reserve], "two tools have the id 'reserve'"),
        (["reserve"], "expected functions"),
    ],
)
async def test_mistakes_are_named(functions, cause):
    with pytest.raises(ConfigError, match=cause):
        async with tools_of(*functions):
            pass
