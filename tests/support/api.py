"""A real HTTP server on loopback that records each request and answers from a script."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import pytest

from turnout.catalog import load_config
from turnout.clock import Clock
from turnout.errors import ToolError
from turnout.tools.toolbox import Caller, open_toolbox

CALLER = Caller("session-1", "customer-7", ("staff",), "key-1")
HANG, DROP = "hang", "drop"


@dataclass
class Seen:
    method: str
    target: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Answer:
    status: int = 200
    body: object = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    then: str | None = None
    """HANG or DROP after the headers, with the body still owed."""

    def encode(self):
        body = self.body if isinstance(self.body, bytes) else json.dumps(self.body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(body), **self.headers}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"HTTP/1.1 {self.status} -\r\n{head}\r\n".encode() + (b"" if self.then else body)


class Api:
    """An answer is an Answer, HANG, DROP or a function of the request. The last one is repeated."""

    def __init__(self, *answers):
        self.answers = list(answers) or [Answer()]
        self.requests = []
        self.connections = []
        self.stalled = asyncio.Event()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.stop()

    def stop(self):
        self._server.close()
        for writer in self.connections:
            writer.close()

    async def _serve(self, reader, writer):
        self.connections.append(writer)
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while await self._answer(reader, writer):
                pass
        writer.close()

    async def _answer(self, reader, writer):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        self.requests.append(Seen(*first.split()[:2], headers, body))
        answer = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        if callable(answer):
            answer = answer(self.requests[-1])
        if isinstance(answer, Answer):
            writer.write(answer.encode())
            answer = answer.then
        if answer == HANG:
            self.stalled.set()
            await reader.read()
        return answer is None


class SkippingClock(Clock):
    """Pauses take no time, and a timeout fires only when the test says so."""

    def __init__(self):
        self.time = 1_800_000_000.0
        self.pauses = []
        self._timeouts = []

    def now(self):
        return self.time

    def monotonic(self):
        return self.time

    async def sleep_until(self, moment):
        self.pauses.append(moment - self.time)
        self.time = moment

    @asynccontextmanager
    async def timeout(self, seconds):
        async with asyncio.timeout(None) as timeout:
            entry = (self.time + seconds, timeout)
            self._timeouts.append(entry)
            try:
                yield timeout
            finally:
                self._timeouts.remove(entry)

    async def expire(self):
        """Moves on to the earliest timeout."""
        self.time, timeout = min(self._timeouts, key=lambda entry: entry[0])
        timeout.reschedule(0)


def toolbox_for(service, *, limits=None, **options):
    options.setdefault("clock", SkippingClock())
    return open_toolbox(load_config({"version": 1, "limits": limits or {}, "services": {"api": service}}), **options)


async def failure_of(awaitable):
    with pytest.raises(ToolError) as raised:
        await awaitable
    return raised.value
