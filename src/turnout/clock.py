"""The time, as a value that tests can replace."""

import asyncio
import time
from contextlib import AbstractAsyncContextManager


class Clock:
    def now(self) -> float:
        """Seconds since the Unix epoch."""
        return time.time()

    async def sleep_until(self, moment: float) -> None:
        await asyncio.sleep(moment - self.now())

    def timeout(self, seconds: float) -> AbstractAsyncContextManager[object]:
        return asyncio.timeout(seconds)
