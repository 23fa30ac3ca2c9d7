"""A clock that moves only when a test moves it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from turnout.clock import Clock


class ManualClock(Clock):
    """Pass it as `clock=`. It dates messages, and runs debouncing, confirmation expiry and turn timeouts."""

    def __init__(self, start: str | datetime = "2030-01-01T09:00Z") -> None:
        moment = datetime.fromisoformat(start) if isinstance(start, str) else start
        self._now = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        self._elapsed = 0.0
        self._timeouts: dict[asyncio.Timeout, float] = {}

    def now(self) -> float:
        return self._now

    def monotonic(self) -> float:
        return self._elapsed

    def advance(self, seconds: float) -> None:
        """Going back only sets the wall clock, which no duration notices."""
        self._now += seconds
        self._elapsed += max(seconds, 0)
        self._fire()

    async def sleep_until(self, moment: float) -> None:
        with suppress(TimeoutError):
            async with self.timeout(moment - self._now):
                await asyncio.Event().wait()

    @asynccontextmanager
    async def timeout(self, seconds: float) -> AsyncIterator[None]:
        async with asyncio.timeout(None) as timeout:
            self._timeouts[timeout] = self._elapsed + seconds
            self._fire()
            try:
                yield
            finally:
                self._timeouts.pop(timeout, None)

    def _fire(self) -> None:
        for timeout, due in list(self._timeouts.items()):
            if due <= self._elapsed + 1e-6:  # Adding fractions of a second to a timestamp rounds.
                del self._timeouts[timeout]
                timeout.reschedule(asyncio.get_running_loop().time())
