import pytest

from tests.support.hosts import cluster_storage  # noqa: F401
from tests.support.world import World


@pytest.fixture
async def replica(cluster_storage):  # noqa: F811
    """Starts a replica with its own script and its own salon, which thus show what ran there."""
    worlds = []

    async def start(*script, storage=None, **config):
        worlds.append(World(cluster_storage | (storage or {})))
        return await worlds[-1].start(*script, **config)

    yield start
    for world in worlds:
        await world.stop()
