"""The one way in which a session changes: advance the state machine, and commit what it says."""

import asyncio
import math
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Self, TypeAlias

from turnout.catalog.privacy import PrivacyConfig
from turnout.clock import Clock
from turnout.conversation.effects import Wait
from turnout.conversation.events import CallFinished, CallSettled, Event
from turnout.conversation.machine import advance
from turnout.conversation.state import State
from turnout.conversation.transcript import Transcript
from turnout.errors import StorageError
from turnout.storage.database import Statement
from turnout.storage.store import Store, decode_event

FollowUp: TypeAlias = Callable[[State, Transcript], Awaitable[Event | None]]

_CACHED_SESSIONS = 512  # Beyond those in use. Others cost no memory, and three reads when they next speak.
_LONGEST_CATCH_UP = 500  # Further behind than this many events, reading the recent turns afresh is cheaper.
_ROUNDING_SECONDS = 1e-5  # Adding a fraction of a second to a timestamp rounds.
_ORDINARY_CHARS = 8_000  # A commit with no large text or result in it is smaller.
_KEPT_BULK_CHARS = 64_000  # Of the larger ones, for an idle session. Parsed, JSON takes about five times its length.


@dataclass(slots=True)
class _Cached:
    """While it is held in a `with` block it stays in the cache, so a session never has two locks or two states."""

    shared: bool
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    holders: int = 0
    state: State | None = None
    transcript: Transcript | None = None
    bulk: int = 0
    uncommitted: dict[int, Event] = field(default_factory=dict)
    quiet: tuple[float, float] = (0, 0)
    """The end of the latest quiet time: as the state has it, and by the monotonic clock."""

    def __enter__(self) -> Self:
        self.holders += 1
        return self

    def __exit__(self, *_: object) -> None:
        self.holders -= 1
        if self.bulk > _KEPT_BULK_CHARS and not self.needed:
            self.transcript, self.bulk = None, 0

    @property
    def needed(self) -> bool:
        """Among replicas, the rest of a busy session's turn may well run elsewhere."""
        return bool(self.holders or (self.state and self.state.busy and not self.shared))

    def weigh(self, chars: int) -> None:
        if chars > _ORDINARY_CHARS:
            self.bulk += chars


class Journal:
    """Commits are conditional on the state that they started from, so the cache may be stale but is never wrong."""

    def __init__(
        self,
        store: Store,
        clock: Clock,
        history_turns: int,
        *,
        privacy: PrivacyConfig | None = None,
        cached_sessions: int = _CACHED_SESSIONS,
    ) -> None:
        self.store, self.clock, self.cached_sessions = store, clock, cached_sessions
        self.privacy = privacy or PrivacyConfig()
        self.masks = self.privacy.masks
        self.listeners: list[Callable[[str, list[Event]], None]] = []
        """Told of each commit that this process makes. An erasure has no events."""
        self.state_listeners: list[Callable[[State], None]] = []
        self._history_turns, self._shared = history_turns, store.database.shared
        self._cache: OrderedDict[str, _Cached] = OrderedDict()
        self._watchers: dict[str, dict[asyncio.Event, Callable[[State], bool] | None]] = {}

    async def state(self, session: str, *, refresh: bool = True) -> State:
        """Its `seq` is 0 if there is no such session. Without `refresh`, other replicas' commits may be missing."""
        with self._cached(session) as cached:
            if cached.state and not (refresh and self._shared):
                return cached.state
            async with cached.lock:
                return await self._current(session, cached, refresh)

    async def view(self, session: str, *, refresh: bool = True) -> tuple[State, Transcript]:
        """The transcript matches the state only until the caller's next `await`."""
        with self._cached(session) as cached:
            async with cached.lock:
                state = await self._current(session, cached, refresh)
                return state, await self._transcript(session, cached, state)

    def keeping(self, session: str) -> AbstractContextManager[object]:
        """Meanwhile the session stays in memory, however large it is."""
        return self._cached(session)

    def recent(self, session: str) -> Transcript | None:
        """What this process happens to hold of the session."""
        cached = self._cache.get(session)
        return cached.transcript if cached else None

    async def event(self, session: str, seq: int) -> Event | None:
        """A follow-up also finds the events that it will be committed with."""
        cached = self._cache.get(session)
        return (cached and cached.uncommitted.get(seq)) or await self.store.event(session, seq)

    async def record(self, session: str, event: Event | None, *, then: FollowUp | None = None) -> list[Event]:
        """The events that were stored: none if the session has moved past this one. None only lets time pass.

        `then` sees the session as `event` leaves it, and may add an event to the same commit. It runs under the
        session's lock, and again if the state was stale.
        """

        async def same(_: State) -> Event | None:
            return event

        stored = await self.update(session, same, refresh=False, then=then)
        if not stored and isinstance(event, CallFinished) and event.fingerprint and event.outcome in ("ok", "failed"):
            await self.store.settle_erased(event.call_id)  # If erasing took this write for unknown, it is so no more.
        return stored

    async def update(
        self,
        session: str,
        propose: Callable[[State], Awaitable[Event | None]],
        *,
        refresh: bool = True,
        then: FollowUp | None = None,
        also: Sequence[Statement] = (),
        not_before: float = -math.inf,
    ) -> list[Event]:
        """Like `record`, for an event that depends on the state. `propose` runs again if the state was stale."""
        with self._cached(session) as cached:
            async with cached.lock:
                while True:
                    before = await self._current(session, cached, refresh)
                    event = self.masks.value(await propose(before))
                    after, events = advance(before, event, max(self.clock.now(), not_before))
                    if events:
                        if await self._commit(session, cached, before, after, events, then, also):
                            return events
                    elif refresh or not self._shared:
                        return []
                    refresh = True  # A commit checks the state that it came from, but nothing checks a refusal.

    def quiet_time_left(self, session: str, state: State, wait: Wait) -> float:
        """Timed from when this process first sees it, so that a step of the wall clock does not lengthen it."""
        with self._cached(session) as cached:
            left = wait.until - self.clock.now()
            if cached.quiet[0] != wait.until:
                whole = wait.until - max(state.waiting[0].notes, key=lambda note: note.seq).at
                cached.quiet = wait.until, self.clock.monotonic() + min(left, whole)
            return max(cached.quiet[1] - self.clock.monotonic(), 0)

    async def end_quiet_time(self, session: str, state: State, wait: Wait) -> None:
        """Starts the turn that waits, if its time has come by either clock."""

        async def nothing(_: State) -> None:
            return None

        over = self.quiet_time_left(session, state, wait) < _ROUNDING_SECONDS
        await self.update(session, nothing, refresh=False, not_before=wait.until if over else -math.inf)

    async def settle(self, write_id: str, settled: CallSettled) -> bool:
        """False if no such write is unknown."""

        async def if_still_unknown(_: State) -> CallSettled | None:
            return settled if await self.store.session_of_unknown(write_id) else None

        session = await self.store.session_of_unknown(write_id)
        if session and await self.update(session, if_still_unknown):
            return True
        return await self.store.settle_erased(write_id)

    async def erase(
        self, session: str, *, by: str | None = None, scrub: bool = True, only_at: tuple[str, int] | None = None
    ) -> bool:
        """Whether there was such a session. With `only_at`, it stays unless that is its epoch and its last event."""
        with self._cached(session) as cached:
            async with cached.lock:
                erased = False
                while not erased:
                    state = await self._current(session, cached, refresh=True)
                    if only_at not in (None, (state.epoch, state.seq)):
                        return False
                    try:
                        erased = await self.store.erase(session, state, self.clock.now(), by)
                    finally:
                        cached.state = cached.transcript = None
        self._publish(session, [])
        if scrub:
            await self.store.database.scrub()
        return state.seq > 0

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

    async def _commit(
        self,
        session: str,
        cached: _Cached,
        before: State,
        after: State,
        events: list[Event],
        then: FollowUp | None,
        also: Sequence[Statement],
    ) -> bool:
        """Adds the follow-up's events to `events`. False if `before` was stale."""
        stored = 0
        try:
            if then:
                transcript = await self._transcript(session, cached, before)
                cached.uncommitted = dict(enumerate(events, before.seq + 1))
                for event in events:
                    transcript.add(event)
                following = self.masks.value(await then(after, transcript))
                after, more = advance(after, following, self.clock.now())
                events += more
            try:
                stored = await self.store.append(session, before, after, events, also)
            except asyncio.CancelledError:
                # Race: SQLite still makes the commit. A read before it lands would be cached as current for good.
                with suppress(StorageError):
                    stored = int(not self._shared and await self.store.state_once_committed(session) == after)
                raise
        finally:
            cached.uncommitted = {}
            if stored:
                cached.state = after
                cached.weigh(stored)
                if cached.transcript and cached.transcript.seq >= before.seq:
                    for event in events[cached.transcript.seq - before.seq :]:
                        cached.transcript.add(event)
                self._publish(session, events, after)
            else:
                cached.state = None  # Stale, or else the commit may have gone through all the same.
        return bool(stored)

    def _publish(self, session: str, events: list[Event], state: State | None = None) -> None:
        self.announce(session, state)
        for listener in self.listeners:
            listener(session, events)
        if state:
            for state_listener in self.state_listeners:
                state_listener(state)

    async def _current(self, session: str, cached: _Cached, refresh: bool) -> State:
        if cached.state is None or (refresh and self._shared):
            known = cached.state
            cached.state = await self.store.state(session) or State(secrets.token_hex(8))
            if known is None or known.epoch != cached.state.epoch or known.seq > cached.state.seq:
                cached.transcript, cached.bulk = None if cached.state.seq else Transcript(self._history_turns), 0
        return cached.state

    async def _transcript(self, session: str, cached: _Cached, state: State) -> Transcript:
        transcript = cached.transcript
        if transcript is None or state.seq - transcript.seq > _LONGEST_CATCH_UP:
            start = await self.store.start_of_recent(session, self._history_turns) if state.seq else 1
            start = min([start, *(note.seq for note in state.open_notes())])
            transcript, cached.bulk = Transcript(self._history_turns, start - 1), 0
        if transcript.seq < state.seq:
            for _, data in await self.store.encoded_events(session, transcript.seq, state.seq - transcript.seq):
                transcript.add(decode_event(data))
                cached.weigh(len(data))
        cached.transcript = transcript
        return transcript

    def _cached(self, session: str) -> _Cached:
        if session in self._cache:
            self._cache.move_to_end(session)
            return self._cache[session]
        for _ in range(min(len(self._cache) - self.cached_sessions + 1, 2)):
            name, oldest = self._cache.popitem(last=False)
            if oldest.needed:
                self._cache[name] = oldest
        return self._cache.setdefault(session, _Cached(self._shared))
