"""The workflow's one activity: a call to the decider or to tools, and whatever follows it without another."""

import asyncio
import logging
import time
from typing import Any

from temporalio import activity
from temporalio.exceptions import ApplicationError, ApplicationErrorCategory

from turnout.conversation.effects import Finish, Recover, Review, Wait, Write
from turnout.conversation.machine import next_effect
from turnout.conversation.state import State
from turnout.conversation.transcript import Transcript
from turnout.effects.performer import Performer
from turnout.effects.worker import turn_span
from turnout.errors import StorageError
from turnout.hosts.cluster.peers import Peers
from turnout.hosts.cluster.workflow import STEP, Next
from turnout.storage.journal import Journal

log = logging.getLogger(__name__)
HEARTBEAT_SECONDS = 1  # A quarter of WORKER_TIMEOUT, so one late heartbeat loses nothing.
_SHORTEST_TIMER_SECONDS = 1  # Temporal fires no timer sooner, so a shorter quiet time is spent in the step.
_LOOK_AGAIN = Next("unknown")


class Steps:
    def __init__(self, journal: Journal, worker: Performer, peers: Peers) -> None:
        self._journal, self._worker, self._peers = journal, worker, peers
        self._running: set[asyncio.Task[Next]] = set()
        self._writing: set[asyncio.Task[Any] | None] = set()
        self._closing = False
        self.began_at = time.monotonic()
        """When this replica last took a step."""

    @activity.defn(name=STEP)
    async def step(self, epoch: str) -> Next:
        self.began_at = time.monotonic()
        if self._closing:
            return _LOOK_AGAIN
        work = asyncio.create_task(self._advance(epoch))
        self._running.add(work)
        work.add_done_callback(self._forget)
        while not work.done():
            try:
                await asyncio.wait([work], timeout=HEARTBEAT_SECONDS)
            except asyncio.CancelledError:  # Temporal has given this attempt up, or the worker is stopping.
                self._stop(work)
            if not work.done():
                activity.heartbeat()
        if work.cancelled():
            return _LOOK_AGAIN
        if error := work.exception():
            log.error("a session is held up: %s", error, exc_info=None if isinstance(error, StorageError) else error)
            # Temporal stores a failure, and the error's own words could hold anything.
            raise ApplicationError(type(error).__name__, category=ApplicationErrorCategory.BENIGN)
        return work.result()

    async def drain(self) -> None:
        """Lets writes in flight finish. Everything else is safe to do again, and goes to another worker."""
        self._closing = True
        for work in self._running:
            self._stop(work)
        await asyncio.gather(*self._running, return_exceptions=True)

    def _stop(self, work: asyncio.Task[Next]) -> None:
        if work not in self._writing:
            work.cancel()

    def _forget(self, work: asyncio.Task[Next]) -> None:
        self._running.discard(work)
        self._writing.discard(work)

    async def _advance(self, epoch: str) -> Next:
        session = await self._journal.store.busy_session(epoch)
        if session is None:
            return Next(None)
        with self._journal.keeping(session):
            return await self._advance_session(session, epoch)

    async def _advance_session(self, session: str, epoch: str) -> Next:
        state, transcript = await self._journal.view(session)
        if isinstance(effect := next_effect(state), Wait):
            if (delay := self._journal.quiet_time_left(session, state, effect)) <= _SHORTEST_TIMER_SECONDS:
                await asyncio.sleep(delay)
                await self._journal.end_quiet_time(session, state, effect)
            state, transcript = await self._journal.view(session)
        elif isinstance(effect, Recover):
            # Temporal also gives up on a healthy worker that it merely cannot reach. That one may yet record a result.
            await self._peers.until_nobody_makes(effect.call.id)
            state, transcript = await self._journal.view(session)
            if next_effect(state) != effect:
                return _LOOK_AGAIN
        if state.epoch != epoch:  # Erased; a new session of that name has a workflow of its own.
            return Next(None)
        state = await self._perform(session, state, transcript)
        effect = next_effect(state)
        if effect is None:
            return Next(None)
        delay = self._journal.quiet_time_left(session, state, effect) if isinstance(effect, Wait) else 0
        return Next(type(effect).__name__.lower(), delay if delay > _SHORTEST_TIMER_SECONDS else 0)

    async def _perform(self, session: str, state: State, transcript: Transcript) -> State:
        turn, effect = state.turn, next_effect(state)
        if turn is None or effect is None:
            return state
        with turn_span(session, turn):
            if isinstance(effect, Write | Recover):
                self._writing.add(asyncio.current_task())
                with self._peers.making(effect.call.id):
                    await self._worker.perform(session, state, transcript, effect)
            else:
                await self._worker.perform(session, state, transcript, effect)
            while True:
                state, transcript = await self._journal.view(session, refresh=False)
                effect = next_effect(state)
                if not (state.turn and state.turn.id == turn.id and isinstance(effect, Review | Finish)):
                    return state
                await self._worker.perform(session, state, transcript, effect)
