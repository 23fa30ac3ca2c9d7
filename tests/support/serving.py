"""A runtime's real HTTP server on loopback, in the test's own event loop."""

import asyncio
from contextlib import asynccontextmanager

import httpx2

from turnout.server.access import Keys
from turnout.server.app import Server, listen


@asynccontextmanager
async def serving(runtime, **keys):
    """Yields a client for it. `keys` are named like the environment variables."""
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = Server(runtime, Keys(keys))
        running = asyncio.create_task(server.serve([listener]))
        try:
            async with httpx2.AsyncClient(base_url=url, timeout=60, trust_env=False) as client:
                await client.get("/healthz")
                yield client
        finally:
            server.should_exit = True
            await running
