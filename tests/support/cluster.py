"""Looking into Temporal, and cutting a replica off from its servers."""

import asyncio
from contextlib import asynccontextmanager, suppress

from temporalio.client import Client

from turnout.storage.postgres import DEPLOYMENT


async def eventually(condition):
    """Real servers offer no gate to wait at."""
    async with asyncio.timeout(60):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def first_event(runtime, session, kind):
    async with asyncio.timeout(60):
        async for event in runtime.follow(session):
            if event["type"] == kind:
                return event


async def workflow_of(world, session="s", run_id=None):
    """A handle to the session's workflow; by default, to its latest run."""
    journal, client = world.runtime.parts.journal, await Client.connect(world.storage["temporal"])
    deployment, state = await journal.store.setting(DEPLOYMENT), await journal.state(session)
    return client.get_workflow_handle(f"turnout-{deployment}-{state.epoch}", run_id=run_id)


class Wire:
    """A TCP relay to a loopback port, which a test can cut, slow down or freeze."""

    def __init__(self, target):
        self.port = None
        self._target, self._connected, self._delay = target, True, 0
        self._flowing, self._transports = asyncio.Event(), []
        self._flowing.set()

    def cut(self):
        self._connected = False
        while self._transports:
            self._transports.pop().abort()

    def freeze(self):
        self._flowing.clear()

    def slow(self, seconds):
        self._delay = seconds

    def mend(self):
        self._connected, self._delay = True, 0
        self._flowing.set()

    async def relay(self, reader, writer):
        try:
            if not self._connected:
                raise ConnectionRefusedError
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        except OSError:
            writer.transport.abort()
            return
        self._transports += [writer.transport, far_writer.transport]
        with suppress(asyncio.CancelledError):  # As the loop closes; Python 3.11 would log each as an error.
            await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self._delay:
                    await asyncio.sleep(self._delay)
                await self._flowing.wait()
                writer.write(data)
        writer.close()


@asynccontextmanager
async def wire_to(port):
    wire = Wire(port)
    server = await asyncio.start_server(wire.relay, "127.0.0.1", 0)
    wire.port = server.sockets[0].getsockname()[1]
    try:
        yield wire
    finally:
        server.close()
        wire.mend()
        wire.cut()
