"""Keeps one process's messages within a platform's rates."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from turnout.clock import Clock

_ROUNDING = 1e-3


class Rate(NamedTuple):
    messages: int
    seconds: float
    scope: str = ""
    """What it is counted for."""


class Pacer:
    def __init__(self, clock: Clock, overall: Rate, for_chat: Callable[[str], Sequence[Rate]]) -> None:
        self._clock, self._overall, self._for_chat = clock, overall, for_chat
        self._sent: OrderedDict[Rate, deque[float]] = OrderedDict()
        self._line = asyncio.Lock()

    async def wait(self, chat: str) -> None:
        """Returns when a message to this chat may go, and counts it. A chat that must wait holds up no other."""
        rates = self._for_chat(chat)
        while True:
            await self._until_free(rates)
            async with self._line:
                await self._until_free([self._overall])
                if self._free_at(rates) <= self._clock.monotonic() + _ROUNDING:  # Topics share their group's rates.
                    return self._count([self._overall, *rates])

    async def _until_free(self, rates: Sequence[Rate]) -> None:
        if (pause := self._free_at(rates) - self._clock.monotonic()) > 0:
            await self._clock.sleep_until(self._clock.now() + pause)

    def _free_at(self, rates: Sequence[Rate]) -> float:
        full = (rate for rate in rates if len(self._sent.get(rate, ())) == rate.messages)
        return max((self._sent[rate][0] + rate.seconds for rate in full), default=0)

    def _count(self, rates: Sequence[Rate]) -> None:
        now = self._clock.monotonic()
        for rate in rates:
            self._sent.setdefault(rate, deque(maxlen=rate.messages)).append(now)
            self._sent.move_to_end(rate)
        while self._sent[idlest := next(iter(self._sent))][-1] + idlest.seconds < now:
            del self._sent[idlest]
