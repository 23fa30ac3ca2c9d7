import pytest

from tests.support.platforms import TelegramServer, WhatsAppServer
from tests.support.world import World


@pytest.fixture
async def telegram():
    async with TelegramServer().running() as server:
        yield server


@pytest.fixture
async def whatsapp():
    async with WhatsAppServer().running() as server:
        yield server


@pytest.fixture
async def world(tmp_path):
    world = World({"database": tmp_path / "turnout.db"})
    yield world
    world.clock.advance(60)  # Lets go of a reply that waits for its chat's rate.
    await world.stop()
