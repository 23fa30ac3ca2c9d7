"""Imported once by the process that replicas are forked from. A turn of its own loads what is loaded lazily."""

import asyncio
import gc
from types import SimpleNamespace

import benchmarks.replica  # noqa: F401
import turnout.hosts.cluster.host  # noqa: F401
from benchmarks.crash import configuration
from turnout import Runtime


async def take_a_turn():
    config = configuration(SimpleNamespace(server_port=1))
    config.pop("notify", None)
    async with Runtime.open(config) as runtime:
        await runtime.chat("warm", "Ship order S-1")  # It ends at the confirmation, so nothing is sent.
        await runtime.chat("warm", "no, not that one")


asyncio.run(take_a_turn())
gc.freeze()
