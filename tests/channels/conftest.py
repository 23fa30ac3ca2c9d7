import pytest

from tests.support.platforms import TelegramServer, WhatsAppServer
from tests.support.receivers import Desk, Listener
from tests.support.world import World
from turnout.testing import ManualClock


@pytest.fixture
def clock():
    return ManualClock("2030-05-01T09:00Z")


@pytest.fixture
async def telegram(clock):
    async with TelegramServer().running() as server:
        server.now = clock.now
        yield server


@pytest.fixture
async def whatsapp(clock):
    async with WhatsAppServer().running() as server:
        server.now = clock.now
        yield server


@pytest.fixture
async def listener():
    async with Listener().running() as server:
        yield server


@pytest.fixture
async def desk():
    async with Desk().running() as server:
        yield server


@pytest.fixture
async def world(tmp_path, clock):
    world = World({"database": tmp_path / "turnout.db"})
    world.clock = clock
    yield world
    world.clock.advance(60)  # Lets go of a reply that waits for its chat's rate.
    await world.stop()
