"""The time, as a value that tests can replace."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import AbstractAsyncContextManager


class Clock:
    def now(self) -> float:
        """Seconds since the Unix epoch."""
        return time.time()

    def monotonic(self) -> float:
        """For durations: it never steps when the wall clock is set."""
        return time.monotonic()

    async def sleep_until(self, moment: float) -> None:
        await asyncio.sleep(moment - self.now())

    def timeout(self, seconds: float) -> AbstractAsyncContextManager[object]:
        return asyncio.timeout(seconds)


def give_way() -> Awaitable[None]:
    """Ends a stage of a turn, so that other busy sessions go through the same stage while the processor has it cached.

    Under load, that is worth about a sixth more turns a second. Alone, a session goes straight on.
    """
    return asyncio.sleep(0)
