"""Every test here runs on both hosts, and knows neither."""

import pytest

from tests.support.hosts import storage  # noqa: F401
from tests.support.world import World


@pytest.fixture
async def world(storage):  # noqa: F811
    world = World(storage)
    try:
        yield world
        await world.check_promises()
    finally:
        await world.stop()
