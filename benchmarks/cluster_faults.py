"""Breaks two replicas and their servers under load, then audits what they acknowledged and wrote.

python -m benchmarks.cluster_faults [--rounds 5] [--seed 1] [--within 30]

Each round has every fault once. After each, the clock runs until all turns that were under way have ended: from the
fault itself if it struck a replica, which stays away meanwhile, and from the server's return if it struck a server.
"""

import argparse
import asyncio
import random
import signal
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import asyncpg

from benchmarks.crash import Load, passed, running_ledger
from benchmarks.replica import DIE_WHILE_DECIDING, PATIENCE_SECONDS, Replica, until
from tests.support.servers import PostgresServer, TemporalServer

OUTAGE_SECONDS = 5  # Longer than a heartbeat's timeout, so that Temporal gives up on workers that are healthy.


class Faults:
    """Each fault returns the seconds that the interrupted turns then took to end."""

    def __init__(self, ledger, postgres, temporal, database):
        self._ledger, self._postgres, self._temporal, self._database = ledger, postgres, temporal, database

    async def kill_while_deciding(self, replica):
        replica.signal(DIE_WHILE_DECIDING)
        await replica.until_gone()
        seconds = await self._resumed()
        replica.start()
        return seconds

    async def kill_while_writing(self, replica):
        await self._signal_while_writing(replica, signal.SIGKILL)
        seconds = await self._resumed()
        replica.kill()
        replica.start()
        return seconds

    async def pause_while_writing(self, replica):
        await self._signal_while_writing(replica, signal.SIGSTOP)
        seconds = await self._resumed()
        replica.signal(signal.SIGCONT)
        return seconds

    async def restart_postgresql(self, replica):
        return await self._restart(self._postgres, replica, database="down")

    async def restart_temporal(self, replica):
        return await self._restart(self._temporal, replica, temporal="down")

    async def _signal_while_writing(self, replica, number):
        sprung = threading.Event()

        def spring():
            replica.signal(number)
            sprung.set()

        self._ledger.traps[replica.name] = spring
        if not await asyncio.to_thread(sprung.wait, PATIENCE_SECONDS):
            raise TimeoutError(f"{replica.name} made no write")

    async def _restart(self, server, replica, **health):
        await asyncio.to_thread(server.stop)
        await asyncio.gather(replica.until_health(**health), asyncio.sleep(OUTAGE_SECONDS))
        await asyncio.to_thread(server.start)
        return await self._resumed()

    async def _resumed(self):
        started, connection = time.monotonic(), await asyncpg.connect(self._database)

        async def running_turns():
            sql = "SELECT state::json #>> '{turn,id}' FROM turnout_sessions WHERE busy = 1"
            return {row[0] for row in await connection.fetch(sql)} - {None}

        async def all_ended():
            return not interrupted & await running_turns()

        interrupted = await running_turns()
        await until(all_ended, "the interrupted turns to end")
        await connection.close()
        return time.monotonic() - started


async def fault_run(rounds, seed, folder):
    chance, resumed = random.Random(seed), defaultdict(list)
    with ExitStack() as stack:
        ledger = stack.enter_context(running_ledger())
        postgres, temporal = stack.enter_context(PostgresServer()), stack.enter_context(TemporalServer(durable=True))
        database = postgres.new_database()
        faults = Faults(ledger, postgres, temporal, database)
        replicas = [Replica(name, ledger, folder, database, temporal.address) for name in ("first", "second")]
        for replica in replicas:
            replica.start()
            stack.callback(replica.kill)
        load = Load([replica.url for replica in replicas], seed)
        customers = asyncio.create_task(load.run())
        stack.callback(customers.cancel)
        for fault in rounds * [
            faults.kill_while_deciding,
            faults.kill_while_writing,
            faults.pause_while_writing,
            faults.restart_postgresql,
            faults.restart_temporal,
        ]:
            await asyncio.gather(*(replica.until_health() for replica in replicas))
            await asyncio.sleep(chance.uniform(1, 3))
            name, seconds = fault.__name__.replace("_", " "), await fault(chance.choice(replicas))
            resumed[name].append(seconds)
            print(f"{name}: resumed in {seconds:.1f} s", file=sys.stderr)
        load.stopping = True
        await customers
        return await load.audit(ledger), resumed


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--within", type=float, default=30, help="fail if a recovery takes more seconds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        succeeded = False
        try:
            counts, resumed = asyncio.run(fault_run(options.rounds, options.seed, Path(folder)))
            for name, seconds in resumed.items():
                print(f"{name:22}{len(seconds):3} times, resumed in {min(seconds):4.1f} to {max(seconds):4.1f} s")
            print(", ".join(f"{count} {name}" for name, count in counts.items()))
            succeeded = passed(counts) and max(map(max, resumed.values())) <= options.within
        finally:
            for log in () if succeeded else Path(folder).glob("*.log"):
                print(f"--- the end of {log.name}\n{log.read_text()[-5000:]}", file=sys.stderr)
    sys.exit(0 if succeeded else 1)


if __name__ == "__main__":
    main()
