import pytest

from tests.support.hosts import storage  # noqa: F401
from tests.support.world import World


@pytest.fixture
async def world(storage):  # noqa: F811
    """On each host in turn."""
    world = World(storage)
    yield world
    await world.stop()
