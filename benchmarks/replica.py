"""A server for the fault runs: what `turnout serve` runs, with a decider that takes time and can be made to die.

Each is forked from a process that has imported everything, so a restart costs a fraction of a second.
"""

import asyncio
import faulthandler
import json
import logging
import multiprocessing
import os
import signal
import time

import httpx2

from benchmarks.crash import configuration
from benchmarks.gateway import Gateway
from tests.support.servers import free_port
from turnout import Runtime
from turnout.catalog import load_config
from turnout.clock import Clock
from turnout.deciders.local import LocalDecider
from turnout.server.access import Keys
from turnout.server.app import listen, serve

DIE_WHILE_DECIDING = signal.SIGUSR1
SHOW_THREADS = signal.SIGUSR2
SET_THE_CLOCK = signal.SIGWINCH
PATIENCE_SECONDS = 90
FORKING = multiprocessing.get_context("forkserver")
FORKING.set_forkserver_preload(["benchmarks.warm"])


async def until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not await condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE_SECONDS} seconds for {what}")
        await asyncio.sleep(0.1)


class Replica:
    def __init__(self, name, ledger, folder, database, temporal=None):
        self.name, self.process, port = name, None, free_port()
        self.url = f"http://127.0.0.1:{port}"
        config = configuration(ledger)
        config["services"]["ledger"]["auth"] = {"header": "X-Replica", "value": name}
        (folder / f"{name}.json").write_text(json.dumps(config))
        self._arguments = (folder / f"{name}.log", folder / f"{name}.json", port, ledger.url, database, temporal)
        self._all_up = {"database": "up"} | ({"temporal": "up"} if temporal else {})
        self._client = httpx2.AsyncClient(trust_env=False, verify=False, timeout=10)

    def start(self):
        self.process = FORKING.Process(target=run, args=self._arguments)
        self.process.start()

    def signal(self, number):
        os.kill(self.process.pid, number)

    def kill(self):
        self.process.kill()
        self.process.join()

    async def until_gone(self):
        async def gone():
            return not self.process.is_alive()

        await until(gone, f"{self.name} to exit")

    async def until_health(self, **expected):
        answer = None

        async def as_expected():
            nonlocal answer
            if self.process.exitcode == 1:  # A server was out of reach as it started. Its supervisor would do this.
                self.start()
            try:
                answer = (await self._client.get(f"{self.url}/healthz")).json()
            except httpx2.TransportError as error:
                answer = {"parts": error}
            return answer["parts"] == self._all_up | expected

        try:
            await until(as_expected, f"{self.name}'s /healthz to show {expected or 'all up'}")
        except TimeoutError as error:
            error.add_note(f"Its last answer was {answer!r}, and its exit status is {self.process.exitcode}.")
            self.signal(SHOW_THREADS)
            await asyncio.sleep(1)
            raise


class MortalDecider:
    def __init__(self):
        self.decider, self.doomed = None, False

    async def decide(self, context):
        await asyncio.sleep(0.05)
        if self.doomed:
            os.kill(os.getpid(), signal.SIGKILL)
        return await self.decider.decide(context)


class SteppingClock(Clock):
    offset = 0

    def now(self):
        return super().now() + self.offset

    def step(self):
        """An hour back, and the next time an hour forward."""
        self.offset = 0 if self.offset else -3600


async def main(config, port, ledger, database, temporal):
    decider, clock, loop = MortalDecider(), SteppingClock(), asyncio.get_running_loop()
    decider.decider = LocalDecider(load_config(config).config.routing.min_confidence)
    loop.add_signal_handler(DIE_WHILE_DECIDING, setattr, decider, "doomed", True)
    loop.add_signal_handler(SET_THE_CLOCK, clock.step)
    parts = {"decider": decider, "clock": clock, "channels": {"sms": Gateway(ledger)}}
    async with Runtime.open(config, database=database, temporal=temporal, **parts) as runtime:
        with listen("127.0.0.1", port) as listener:
            await serve(runtime, Keys(), listener)


def run(log, *arguments):
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    faulthandler.enable()
    faulthandler.register(SHOW_THREADS)
    logging.basicConfig(format="%(asctime)s %(process)d %(message)s", level=logging.INFO)
    for noisy in ("httpx2", "uvicorn"):
        logging.getLogger(noisy).setLevel(logging.WARNING)
    asyncio.run(main(*arguments))
