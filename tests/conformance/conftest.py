"""Every test here runs on both hosts, and knows neither."""

import pytest

from tests.support.world import World


@pytest.fixture(params=["embedded"])
def storage(request, tmp_path):
    return {"database": tmp_path / "turnout.db"}


@pytest.fixture
async def world(storage):
    world = World(storage)
    try:
        yield world
        await world.check_promises()
    finally:
        await world.stop()
