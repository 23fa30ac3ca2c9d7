"""One replica of the fault run: what `turnout serve` runs, with a decider that takes time and can be made to die.

python -m benchmarks.cluster_replica CONFIG PORT DATABASE TEMPORAL
"""

import asyncio
import faulthandler
import logging
import os
import signal
import sys

from turnout import Runtime
from turnout.catalog import load_config
from turnout.deciders.local import LocalDecider
from turnout.server.access import Keys
from turnout.server.app import listen, serve

DIE_WHILE_DECIDING = signal.SIGUSR1
SHOW_THREADS = signal.SIGUSR2


class MortalDecider:
    def __init__(self, decider):
        self._decider = decider
        self.doomed = False

    async def decide(self, context):
        await asyncio.sleep(0.05)
        if self.doomed:
            os.kill(os.getpid(), signal.SIGKILL)
        return await self._decider.decide(context)


async def main(config, port, database, temporal):
    decider = MortalDecider(LocalDecider(load_config(config).config.routing.min_confidence))
    asyncio.get_running_loop().add_signal_handler(DIE_WHILE_DECIDING, setattr, decider, "doomed", True)
    async with Runtime.open(config, database=database, temporal=temporal, decider=decider) as runtime:
        with listen("127.0.0.1", int(port)) as listener:
            await serve(runtime, Keys(), listener)


if __name__ == "__main__":
    faulthandler.enable()
    faulthandler.register(SHOW_THREADS)
    logging.basicConfig(format="%(asctime)s %(process)d %(message)s", level=logging.INFO)
    logging.getLogger("httpx2").setLevel(logging.WARNING)
    asyncio.run(main(*sys.argv[1:]))
