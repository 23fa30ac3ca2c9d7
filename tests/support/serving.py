"""A runtime's real HTTP server on loopback, in the test's own event loop."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import httpx2
import jsonschema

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


async def check_against_document(client):
    """From now on, each answer that the client gets must fit the server's own OpenAPI document."""
    document = (await client.get("/openapi.json")).json()

    async def check(response):
        path, method = response.request.url.raw_path.decode().split("?")[0], response.request.method.lower()
        [operation] = [
            item[method]
            for name, item in document["paths"].items()
            if re.fullmatch(re.sub("{.*?}", "[^/]+", name), path)
        ]
        content = operation["responses"][str(response.status_code)].get("content", {})
        if response.headers.get("content-type") == "application/json" and response.status_code != 204:
            schema = {**content["application/json"]["schema"], "components": document["components"]}
            jsonschema.validate(json.loads(await response.aread()), schema)

    client.event_hooks["response"].append(check)
