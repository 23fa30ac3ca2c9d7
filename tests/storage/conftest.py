import pytest

from tests.support.world import World


@pytest.fixture
async def world(tmp_path):
    world = World({"database": tmp_path / "turnout.db"})
    yield world
    await world.stop()
