"""Strikes a host with one fault after another, under load, then audits what it acknowledged and wrote.

python -m benchmarks.soak embedded|cluster [--seconds 180] [--seed 1] [--only pause]

A replica gets its next fault as soon as its /healthz passes again, so faults fall on turns that are still recovering
from the last, and on both replicas at once. Each replica reaches PostgreSQL and Temporal through its own relay.
"""

import argparse
import asyncio
import random
import resource
import shutil
import signal
import sqlite3
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path

from benchmarks.crash import Load, passed, running_ledger
from benchmarks.replica import DIE_WHILE_DECIDING, SET_THE_CLOCK, Replica
from tests.support.cluster import wire_to
from tests.support.servers import PostgresServer, TemporalServer

TRAP_SECONDS = 3  # If no write comes by then, the fault does not count.


class Faults:
    """Those of either host. One that returns False found nothing to strike."""

    def __init__(self, replica, ledger, chance):
        self.replica, self.ledger, self.chance = replica, ledger, chance

    def kinds(self):
        return {
            "kill": self.kill,
            "kill while deciding": self.kill_while_deciding,
            "kill while writing": self.kill_while_writing,
            "stop gracefully": self.stop_gracefully,
            "short pause": partial(self.pause, 0.1, 1),
            "a write's answer is lost": self.lose_an_answer,
        }

    async def lasting(self, shortest, longest):
        await asyncio.sleep(self.chance.uniform(shortest, longest))

    async def kill(self):
        self.replica.kill()
        self.replica.start()

    async def kill_while_deciding(self):
        self.replica.signal(DIE_WHILE_DECIDING)
        await asyncio.to_thread(self.replica.process.join, TRAP_SECONDS)
        struck = not self.replica.process.is_alive()
        await self.kill()
        return struck

    async def kill_while_writing(self):
        if not await self.at_a_write(partial(self.replica.signal, signal.SIGKILL)):
            return False
        await self.kill()

    async def stop_gracefully(self):
        self.replica.signal(signal.SIGTERM)
        await self.replica.until_gone()
        self.replica.start()

    async def pause(self, *seconds):
        self.replica.signal(signal.SIGSTOP)
        await self.lasting(*seconds)
        self.replica.signal(signal.SIGCONT)

    async def lose_an_answer(self):
        def hang_up():
            raise ConnectionResetError

        return await self.at_a_write(hang_up)

    async def at_a_write(self, strike):
        sprung = threading.Event()

        def spring():
            try:
                strike()
            finally:
                sprung.set()

        self.ledger.traps[self.replica.name] = spring
        await asyncio.to_thread(sprung.wait, TRAP_SECONDS)
        return not self.ledger.traps.pop(self.replica.name, None) and await asyncio.to_thread(sprung.wait)


class EmbeddedFaults(Faults):
    def __init__(self, database, *others):
        super().__init__(*others)
        self.database = database

    def kinds(self):
        return super().kinds() | {
            "the disk refuses writes": self.fill_the_disk,
            "another program locks the file": partial(self.hold_the_file, "BEGIN IMMEDIATE"),
            "a backup reads the file": partial(self.hold_the_file, "BEGIN"),
            "the clock steps back and forth": self.step_the_clock,
        }

    async def fill_the_disk(self):
        pid, unlimited = self.replica.process.pid, resource.RLIM_INFINITY
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
        await self.lasting(0.1, 0.5)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))

    async def hold_the_file(self, begin):
        with closing(sqlite3.connect(self.database, isolation_level=None, timeout=30, check_same_thread=False)) as file:
            await asyncio.to_thread(file.execute, begin)
            file.execute("SELECT count(*) FROM turnout_sessions").fetchall()
            await self.lasting(*self.chance.choice([(0.1, 0.3)] * 4 + [(2.1, 2.3)]))  # Turnout waits for two seconds.

    async def step_the_clock(self):
        self.replica.signal(SET_THE_CLOCK)
        await self.lasting(0.1, 0.5)
        self.replica.signal(SET_THE_CLOCK)


class ClusterFaults(Faults):
    def __init__(self, servers, wires, *others):
        super().__init__(*others)
        self.servers, self.wires = servers, wires

    def kinds(self):
        kinds = super().kinds() | {
            "long pause": partial(self.pause, 4.5, 7),
            "pause while writing": self.pause_while_writing,
        }
        for name, wire in self.wires.items():
            kinds[f"{name}: connections cut"] = partial(self.disturb, wire, wire.cut, 0, 1.5)
            kinds[f"{name}: connections slow"] = partial(self.disturb, wire, partial(wire.slow, 0.3), 1, 2)
            kinds[f"{name}: connections hang"] = partial(self.disturb, wire, wire.freeze, 1, 6)
        return kinds | {f"{name}: restart": partial(self.restart, server) for name, server in self.servers.items()}

    async def pause_while_writing(self):
        if not await self.at_a_write(partial(self.replica.signal, signal.SIGSTOP)):
            return False
        await self.pause(0.5, 7)

    async def disturb(self, wire, how, *seconds):
        how()
        await self.lasting(*seconds)
        wire.mend()

    async def restart(self, server):
        await asyncio.to_thread(server.stop)
        await asyncio.to_thread(server.start)


async def embedded(stack, ledger, folder, chance):
    database = folder / "turnout.db"
    return [EmbeddedFaults(database, Replica("only", ledger, folder, database), ledger, chance)]


async def cluster(stack, ledger, folder, chance):
    postgres, temporal = stack.enter_context(PostgresServer()), stack.enter_context(TemporalServer(durable=True))
    servers, database, targets = {"PostgreSQL": postgres, "Temporal": temporal}, postgres.new_database(), []
    for name in ("first", "second"):
        wires = {kind: await stack.enter_async_context(wire_to(server.port)) for kind, server in servers.items()}
        url = database.replace(f":{postgres.port}/", f":{wires['PostgreSQL'].port}/")
        replica = Replica(name, ledger, folder, url, f"127.0.0.1:{wires['Temporal'].port}")
        targets.append(ClusterFaults({} if targets else servers, wires, replica, ledger, chance))
    return targets


async def strike(faults, only, until, struck):
    kinds = [(name, fault) for name, fault in faults.kinds().items() if only in name]
    while kinds:
        faults.chance.shuffle(kinds)
        for name, fault in kinds:
            await faults.replica.until_health()
            if time.monotonic() > until:
                return
            await faults.lasting(0, 0.3)
            struck[name] += await fault() is not False


async def soak(host, only, seconds, seed, folder):
    chance, struck = random.Random(seed), Counter()
    async with AsyncExitStack() as stack:
        ledger = stack.enter_context(running_ledger())
        targets = await host(stack, ledger, folder, chance)
        for faults in targets:
            faults.replica.start()
            stack.callback(faults.replica.kill)
        await asyncio.gather(*(faults.replica.until_health() for faults in targets))
        load = Load([faults.replica.url for faults in targets], seed, sessions=16 * len(targets), pause=0.5)
        customers = asyncio.create_task(load.run())
        stack.callback(customers.cancel)
        await asyncio.gather(*(strike(faults, only, time.monotonic() + seconds, struck) for faults in targets))
        load.stopping = True
        await customers
        return struck, await load.audit(ledger)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("host", choices=["embedded", "cluster"])
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="the faults with this in their name")
    options = parser.parse_args()
    folder, succeeded = Path(tempfile.mkdtemp(prefix="turnout-soak-")), False
    try:
        host = embedded if options.host == "embedded" else cluster
        struck, counts = asyncio.run(soak(host, options.only, options.seconds, options.seed, folder))
        for name, times in sorted(struck.items()):
            print(f"{times:5} {name}")
        print(f"{struck.total()} faults: " + ", ".join(f"{count} {name}" for name, count in counts.items()))
        succeeded = passed(counts)
    finally:
        if succeeded:
            shutil.rmtree(folder)
        else:
            print(f"The replicas' logs are in {folder}", file=sys.stderr)
    sys.exit(0 if succeeded else 1)


if __name__ == "__main__":
    main()
