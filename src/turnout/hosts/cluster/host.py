"""The cluster host: wakes sessions through Temporal, and sweeps up those whose wake was lost."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import compress

from turnout.effects.performer import Performer
from turnout.errors import StorageError
from turnout.hosts.chores import doing_chores, keep_running
from turnout.hosts.cluster.peers import Peers
from turnout.hosts.cluster.steps import Steps
from turnout.hosts.cluster.temporal import Temporal, connect
from turnout.hosts.cluster.watchdog import watch_the_loop
from turnout.storage.journal import Journal
from turnout.storage.postgres import DEPLOYMENT, Postgres

_LISTEN_SECONDS = 5  # A replica that cannot hear the others by then starts anyway, and polls.
_SWEEP_SECONDS = 3  # A lost wake delays its message by two of these at most.
_LOOKS_BETWEEN_STARTS = 10  # Sessions also stand still when Temporal is overloaded, and asking again adds to that.
_PROBE_SECONDS = 1  # While Temporal is down, so that its return is noticed soon.
_QUIET_WORKER_SECONDS = 15  # Longer than a takeover needs.
_STARTS_AT_ONCE = 20  # After an outage, the backlog must not flood a server that has just come back.
_SIGN_OFF_SECONDS = 5  # For telling Temporal that this worker has gone. It finds that out by itself otherwise.


class ClusterHost:
    def __init__(self, journal: Journal, temporal: Temporal) -> None:
        self._journal, self._temporal = journal, temporal
        self._some_stand_still = False

    async def wake(self, session: str) -> None:
        """Never fails: the message is stored by now, so the sweeper will find it."""
        with suppress(StorageError):
            state = await self._journal.state(session, refresh=False)
            if state.busy and self._temporal.up:
                await self._temporal.start(state.epoch, signal=True)

    async def troubles(self) -> dict[str, str | None]:
        await self._temporal.probe()
        stuck = self._temporal.worker_trouble
        return {"temporal": self._temporal.trouble} | ({"worker": stuck} if stuck else {})

    async def watch_the_worker(self, steps: Steps) -> None:
        """A worker that takes no step may only be idle, or others may wait for slow models. A trial tells."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            quiet = time.monotonic() - steps.began_at > _QUIET_WORKER_SECONDS
            if self._temporal.up and (self._temporal.worker_trouble or (quiet and self._some_stand_still)):
                await self._temporal.try_the_workers()
                steps.began_at = time.monotonic()

    async def sweep(self) -> None:
        """Makes sure that each busy session which has stood still since the last look has a running workflow."""
        looks: dict[tuple[str, int], int] | None = None  # Until each session's next start.
        while True:
            with suppress(StorageError):
                if await self._temporal.probe():
                    busy = await self._journal.store.progress_of_busy()
                    self._some_stand_still = bool(looks and busy & looks.keys())
                    looks = {one: 0 if looks is None else max(looks.get(one, 2) - 1, 0) for one in busy}
                    started = await self._start([one for one, left in looks.items() if not left])
                    looks |= dict.fromkeys(started, _LOOKS_BETWEEN_STARTS)
                else:
                    looks = None
            await asyncio.sleep(_SWEEP_SECONDS if self._temporal.up else _PROBE_SECONDS)

    async def _start(self, sessions: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """With no signal, a workflow that is only waiting for a slow model gains no history."""
        started: list[tuple[str, int]] = []
        for first in range(0, len(sessions), _STARTS_AT_ONCE):
            batch = sessions[first : first + _STARTS_AT_ONCE]
            running = await asyncio.gather(*(self._temporal.start(epoch, signal=False) for epoch, _ in batch))
            started += compress(batch, running)
        return started


@asynccontextmanager
async def open_cluster(journal: Journal, worker: Performer, address: str) -> AsyncIterator[ClusterHost]:
    database = journal.store.database
    assert isinstance(database, Postgres)
    temporal = await connect(address, await journal.store.setting(DEPLOYMENT))
    host, peers = ClusterHost(journal, temporal), Peers(journal, database)
    steps = Steps(journal, worker, peers)
    chores = {
        "the sweeper": host.sweep,
        "the link to other replicas": peers.run,
        "the watch on the worker": lambda: host.watch_the_worker(steps),
        "the watch on the event loop": watch_the_loop,
    }
    async with doing_chores(journal, host, chores):
        working = asyncio.create_task(keep_running("the Temporal worker", lambda: temporal.work(steps)))
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(peers.listening.wait(), _LISTEN_SECONDS)
            yield host
        finally:
            working.cancel()
            await steps.drain()
            await asyncio.wait([working], timeout=_SIGN_OFF_SECONDS)
            working.cancel()
            await peers.flush()
