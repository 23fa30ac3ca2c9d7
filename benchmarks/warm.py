"""Imported once by the process that replicas are forked from. A turn of its own loads what is loaded lazily."""

import asyncio
import gc
from types import SimpleNamespace

import httpx2

import benchmarks.replica  # noqa: F401
import turnout.hosts.cluster.host  # noqa: F401
from benchmarks.crash import configuration
from turnout import Runtime
from turnout.server.access import Keys
from turnout.server.app import create_app


async def take_a_turn():
    config = configuration(SimpleNamespace(server_port=1))
    config.pop("notify", None)
    async with Runtime.open(config) as runtime:
        await runtime.chat("warm", "Ship order S-1")  # It ends at the confirmation, so nothing is sent.
        await runtime.chat("warm", "no, not that one")
        for text in ("Grant credit C-1", "I want to talk to a human"):
            await runtime.chat("warm", text)
        app = httpx2.ASGITransport(create_app(runtime, Keys()))
        async with httpx2.AsyncClient(transport=app, base_url="http://127.0.0.1") as client:
            for path in ("/healthz", "/metrics", "/v1/approvals", "/v1/sessions/warm/events"):
                await client.get(path)


asyncio.run(take_a_turn())
gc.freeze()
