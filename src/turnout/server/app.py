"""The web application, and running it."""

import asyncio
import logging
import signal
import socket
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI
from starlette.routing import Route

from turnout.errors import ConfigError, TurnoutError
from turnout.runtime.runtime import Runtime
from turnout.server import api, completions, metrics, outreach, waiting, webhooks
from turnout.server.access import Keys
from turnout.server.errors import handle_errors
from turnout.server.gate import Gate
from turnout.server.mcp.endpoint import McpEndpoint
from turnout.server.studio import routes as studio

log = logging.getLogger(__name__)
_DRAIN_SECONDS = 10


def create_app(runtime: Runtime, keys: Keys) -> FastAPI:
    # The interactive documentation pages would load their scripts from another site.
    app = FastAPI(title="Turnout", version=version("turnout"), docs_url=None, redoc_url=None, redirect_slashes=False)
    keys = keys.with_operators(lambda: runtime.parts.catalog.config.operators)
    app.state.runtime, app.state.keys = runtime, keys
    app.add_middleware(Gate, keys=keys, max_bytes=lambda: runtime.parts.catalog.config.limits.request_bytes)
    handle_errors(app)
    for router in (
        api.sessions,
        api.people,
        outreach.router,
        waiting.router,
        metrics.router,
        api.administration,
        api.probes,
        completions.router,
        webhooks.router,
        studio.router,
    ):
        app.include_router(router)
    app.router.routes.append(Route("/mcp", McpEndpoint(runtime), include_in_schema=False))
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ConfigError(f"cannot listen on {host} port {port}: {error.strerror}") from error
    # Connections inherit it. asyncio leaves it off on this kind of socket, and an answer then waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    """Serves until SIGINT or SIGTERM, or until `should_exit` is set."""

    def __init__(self, runtime: Runtime, keys: Keys) -> None:
        config = uvicorn.Config(
            create_app(runtime, keys), log_config=None, access_log=False, timeout_graceful_shutdown=_DRAIN_SECONDS
        )
        super().__init__(config)
        self._runtime = runtime

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._runtime.reader.close()  # Event streams and waiting requests would keep their connections for ever.
        await super().shutdown(sockets)


async def serve(runtime: Runtime, keys: Keys, listener: socket.socket) -> None:
    # Uvicorn raises the signal again once it has stopped, which would kill the writes that are still in flight.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)
    await Server(runtime, keys).serve([listener])


def reload_on_hangup(runtime: Runtime) -> None:
    reloads: set[asyncio.Task[None]] = set()

    def on_hangup() -> None:
        reloads.add(reload := asyncio.create_task(_reload(runtime)))
        reload.add_done_callback(reloads.discard)

    if hasattr(signal, "SIGHUP"):
        asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, on_hangup)


async def _reload(runtime: Runtime) -> None:
    try:
        await runtime.reload()
    except TurnoutError as error:
        log.error("Not reloaded, and nothing has changed. %s", error.message)
