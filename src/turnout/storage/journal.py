"""The one way in which a session changes: advance the state machine, and commit what it says."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from turnout.clock import Clock
from turnout.conversation.events import Event
from turnout.conversation.machine import advance
from turnout.conversation.state import State
from turnout.conversation.transcript import Transcript
from turnout.storage.store import Store

_CACHED_SESSIONS = 512  # Beyond the busy ones. Others cost no memory, and three reads when they next speak.
_LONGEST_CATCH_UP = 500  # Further behind than this many events, reading the recent turns afresh is cheaper.


@dataclass(slots=True)
class _Cached:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    state: State | None = None
    transcript: Transcript | None = None


class Journal:
    """Commits are conditional on the state that they started from, so the cache may be stale but is never wrong."""

    def __init__(self, store: Store, clock: Clock, history_turns: int) -> None:
        self.store, self.clock = store, clock
        self.listeners: list[Callable[[str, list[Event]], None]] = []
        """Told of each commit that this process makes. An erasure has no events."""
        self._history_turns = history_turns
        self._cache: OrderedDict[str, _Cached] = OrderedDict()
        self._watchers: dict[str, dict[asyncio.Event, Callable[[State], bool] | None]] = {}

    async def state(self, session: str, *, refresh: bool = True) -> State:
        """Its `seq` is 0 if there is no such session. Without `refresh`, other replicas' commits may be missing."""
        cached = self._cached(session)
        if cached.state and not (refresh and self.store.database.shared):
            return cached.state
        async with cached.lock:
            return await self._current(session, cached, refresh)

    async def view(self, session: str, *, refresh: bool = True) -> tuple[State, Transcript]:
        """The transcript matches the state only until the caller's next `await`."""
        cached = self._cached(session)
        async with cached.lock:
            state = await self._current(session, cached, refresh)
            transcript = cached.transcript
            if transcript is None or state.seq - transcript.seq > _LONGEST_CATCH_UP:
                start = await self.store.start_of_recent(session, self._history_turns) if state.seq else 1
                start = min([start, *(note.seq for note in state.open_notes())])
                transcript = Transcript(self._history_turns, start - 1)
            if transcript.seq < state.seq:
                for _, event in await self.store.events(session, transcript.seq, state.seq - transcript.seq):
                    transcript.add(event)
            cached.transcript = transcript
            return state, transcript

    def recent(self, session: str) -> Transcript | None:
        """What this process happens to hold of the session."""
        cached = self._cache.get(session)
        return cached.transcript if cached else None

    async def record(self, session: str, event: Event | None) -> list[Event]:
        """The events that were stored: none if the session has moved past this one. None only lets time pass."""

        async def same(_: State) -> Event | None:
            return event

        return await self.update(session, same, refresh=False)

    async def update(
        self, session: str, propose: Callable[[State], Awaitable[Event | None]], *, refresh: bool = True
    ) -> list[Event]:
        """Like `record`, for an event that depends on the state. `propose` runs again if the state was stale."""
        cached = self._cached(session)
        async with cached.lock:
            while True:
                before = await self._current(session, cached, refresh)
                after, events = advance(before, await propose(before), self.clock.now())
                if not events:
                    if refresh or not self.store.database.shared:
                        return []
                    refresh = True  # A commit checks the state that it came from, but nothing checks a refusal.
                    continue
                try:
                    stored = await self.store.append(session, before, after, events)
                except BaseException:
                    cached.state = None  # The commit may have gone through all the same.
                    raise
                if stored:
                    break
                refresh = True
                if not self.store.database.shared:
                    cached.state = None
            cached.state = after
            if cached.transcript and cached.transcript.seq == before.seq:
                for event in events:
                    cached.transcript.add(event)
        self._publish(session, events, after)
        return events

    async def erase(self, session: str, *, scrub: bool = True) -> bool:
        cached = self._cached(session)
        async with cached.lock:
            try:
                existed = await self.store.erase(session)
            finally:
                cached.state = cached.transcript = None
        self._publish(session, [])
        if scrub:
            await self.store.database.scrub()
        return existed

    @contextmanager
    def watch(self, session: str, until: Callable[[State], bool] | None = None) -> Iterator[asyncio.Event]:
        """A flag that is set when the session changes. A watcher that lags holds up nobody, and buffers nothing.

        Changes that are known not to satisfy `until` are passed over.
        """
        changed = asyncio.Event()
        self._watchers.setdefault(session, {})[changed] = until
        try:
            yield changed
        finally:
            del self._watchers[session][changed]
            if not self._watchers[session]:
                del self._watchers[session]

    def watched(self) -> list[str]:
        return list(self._watchers)

    def announce(self, session: str | None = None, state: State | None = None) -> None:
        """Wakes the watchers of one session, or of all."""
        for watchers in self._watchers.values() if session is None else [self._watchers.get(session, {})]:
            for changed, until in watchers.items():
                if state is None or until is None or until(state):
                    changed.set()

    def _publish(self, session: str, events: list[Event], state: State | None = None) -> None:
        self.announce(session, state)
        for listener in self.listeners:
            listener(session, events)

    async def _current(self, session: str, cached: _Cached, refresh: bool) -> State:
        if cached.state is None or (refresh and self.store.database.shared):
            known = cached.state
            cached.state = await self.store.state(session) or State(secrets.token_hex(8))
            if known is None or known.epoch != cached.state.epoch or known.seq > cached.state.seq:
                cached.transcript = None if cached.state.seq else Transcript(self._history_turns)
        return cached.state

    def _cached(self, session: str) -> _Cached:
        if session in self._cache:
            self._cache.move_to_end(session)
            return self._cache[session]
        for _ in range(min(len(self._cache) - _CACHED_SESSIONS + 1, 2)):
            name, oldest = self._cache.popitem(last=False)
            if oldest.lock.locked() or (oldest.state and oldest.state.busy and not self.store.database.shared):
                self._cache[name] = oldest
        return self._cache.setdefault(session, _Cached())
