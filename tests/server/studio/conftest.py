from contextlib import AsyncExitStack

import pytest

from tests.support.world import World


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def world(stack, tmp_path):
    world = World({"database": tmp_path / "turnout.db"})
    stack.push_async_callback(world.stop)
    return world
