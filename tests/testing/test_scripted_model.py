import asyncio
import subprocess
import sys

from tests.support.assistants import Salon
from turnout.testing import Call, Say, ScriptedModel


async def test_routing_takes_no_step_and_requests_are_recorded():
    model = ScriptedModel([[Call("slots", date="2030-05-02"), Call("my_bookings")], Say("10:00 is free.")])
    async with Salon().open({"routing": {"encoder": "none", "classifier": "model"}}, model=model) as runtime:
        result = await runtime.chat("s", "anything tomorrow?")

    assert ([call.tool for call in result.calls], result.reply) == (["slots", "my_bookings"], "10:00 is free.")
    assert [request.texts for request in model.requests] == [["anything tomorrow?"]] * 2
    assert "slots" in model.requests[0].tools and not model.steps


async def test_a_step_can_wait_at_a_gate():
    reached, gate = asyncio.Event(), asyncio.Event()

    async def slowly():
        reached.set()
        await gate.wait()
        return Say("First.")

    async with Salon().open(model=ScriptedModel([slowly, lambda: Say("Second.")])) as runtime:
        await runtime.send("s", "one")
        await reached.wait()
        receipt = await runtime.send("s", "two")
        gate.set()
        assert (receipt.verdict, (await runtime.result("s", receipt.message_id)).reply) == ("queued", "Second.")


async def test_a_step_can_fail_and_a_script_can_run_out():
    async with Salon().open(model=ScriptedModel([TimeoutError(), RuntimeError("down")])) as runtime:
        errors = [(await runtime.chat("s", "hello")).error for _ in range(3)]

    assert [error.code for error in errors] == ["MODEL_TIMEOUT", "MODEL_FAILED", "MODEL_FAILED"]
    assert "no step left" in errors[2].message


def test_a_tool_may_have_an_argument_named_tool():
    assert Call("lend", tool="drill").arguments == {"tool": "drill"}


def test_the_clock_needs_no_provider():
    script = "import sys; from turnout.testing import ManualClock; sys.exit('pydantic_ai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
