"""Setting the wall clock changes dates, and no duration."""

import asyncio

from tests.support.cluster import eventually
from tests.support.world import outcomes
from turnout.testing import Call, Say

HOUR = 3600


async def test_a_step_forward_during_a_read_times_nothing_out(world):
    await world.start(Call("hours"), Say("9 to 9"))
    gate = world.salon.hold("hours")
    receipt = await world.send("What are your hours?")
    await gate.reached()
    world.clock._now += HOUR
    gate.open()
    result = await world.result(receipt)
    assert (result.status, outcomes(result)) == ("completed", [("hours", "ok")])


async def test_a_step_back_does_not_lengthen_a_quiet_time(world):
    await world.start(Say("both"), queue={"mode": "collect", "debounce_ms": 300})
    receipt = await world.send("one")
    world.clock.advance(-HOUR)
    waiting = asyncio.create_task(world.result(receipt))

    async def answered_as_time_passes():
        world.clock.advance(0.1)
        return waiting.done()

    await eventually(answered_as_time_passes)
    assert waiting.result().reply == "both"
