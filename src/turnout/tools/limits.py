"""One service's limits and its breaker, which keep its trouble away from the others."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from turnout.catalog.services import BreakerConfig, ServiceLimits
from turnout.clock import Clock
from turnout.errors import Code, ToolError
from turnout.tools.calls import Dispatch, StatusError, TransientError

logger = logging.getLogger(__name__)

CONNECTIONS = 512  # Half of a process's usual 1,024 open files, so that one hung service cannot take them all.


class Throttle:
    def __init__(self, limits: ServiceLimits, clock: Clock, *, over_http: bool) -> None:
        most = limits.concurrency or (CONNECTIONS if over_http else None)
        self._places = asyncio.Semaphore(most) if most else None
        self._gap = 1 / limits.per_second if limits.per_second else 0
        self._next_start = 0.0
        self._clock = clock

    @asynccontextmanager
    async def place(self, patience: float) -> AsyncIterator[None]:
        """The wait is not taken from the call's own time: a write that started with none left would end as unknown."""
        deadline = self._clock.monotonic() + patience
        if self._places:
            try:
                async with self._clock.timeout(patience):
                    await self._places.acquire()
            except TimeoutError:
                raise _busy("concurrency") from None
        try:
            if not await self.pace(deadline):
                raise _busy("per_second")
            yield
        finally:
            if self._places:
                self._places.release()

    async def pace(self, deadline: float) -> bool:
        """Waits until a request may start. False, at once, if that would be after the deadline."""
        if not self._gap:
            return True
        now = self._clock.monotonic()
        start = max(now, self._next_start)
        if start > max(now, deadline):
            return False
        self._next_start = start + self._gap
        if start > now:
            await self._clock.sleep_until(self._clock.now() + start - now)
        return True


def _busy(limit: str) -> ToolError:
    return ToolError(f"The call was not sent: its service is too busy (limits.{limit}).", Code.TOOL_TIMEOUT)


class Breaker:
    def __init__(self, service: str, config: BreakerConfig, clock: Clock) -> None:
        self._service, self._config, self._clock = service, config, clock
        self._outages = 0
        self._trial_at: float | None = None
        """None while calls go through."""
        self._trying = False
        self._openings = 0

    def check(self) -> None:
        if self._trial_at is not None and (self._trying or self._clock.monotonic() < self._trial_at):
            message = "The call was not sent: its service is down, and will be tried again shortly (limits.breaker)."
            raise ToolError(message, Code.TOOL_UNREACHABLE)

    @contextmanager
    def watching(self, call: Dispatch) -> Iterator[None]:
        """A call that is cancelled, or that fails before it meets the service, says nothing about the service."""
        self.check()
        is_trial = self._trying = self._trial_at is not None
        openings = self._openings
        is_up = None
        try:
            yield
            is_up = True
        except ToolError as error:
            is_up = False if _is_outage(error) and not call.accepted else call.answered or None
            raise
        finally:
            if is_trial:
                self._trying = False
            # Race: calls that hung before the breaker opened end after it has closed again. They are old news.
            if is_up is not None and openings == self._openings:
                self._note(is_up)

    def _note(self, is_up: bool) -> None:
        self._outages = 0 if is_up else self._outages + 1
        if is_up and self._trial_at is not None:
            logger.warning("The service %s answers again.", self._service)
            self._trial_at = None
        elif self._outages >= self._config.failures:
            if self._trial_at is None:
                logger.warning("The service %s is down; its calls fail at once until a trial works.", self._service)
            self._trial_at = self._clock.monotonic() + self._config.seconds
            self._openings += 1


def _is_outage(error: ToolError) -> bool:
    if isinstance(error, StatusError):
        return 502 <= error.status <= 504
    return isinstance(error, TransientError) and error.code in (Code.TOOL_UNREACHABLE, Code.TOOL_TIMEOUT)
