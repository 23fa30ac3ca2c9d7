"""`limits.messages_per_minute`: one sender's flood stays their own. Each process counts for itself."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from turnout.clock import Clock
from turnout.errors import RateLimited

_MINUTE = 60


@dataclass
class _Recent:
    admitted: OrderedDict[Hashable, float] = field(default_factory=OrderedDict)
    """When each message of the last minute came."""
    told_at: float = -math.inf


class Floods:
    def __init__(self, limit: Callable[[], int | None], clock: Clock) -> None:
        self._limit, self._clock = limit, clock
        self._senders: OrderedDict[str, _Recent] = OrderedDict()
        """In the order of their latest admitted messages."""

    def admit(self, sender: str, key: Hashable) -> None:
        """Raises RateLimited. A refused message does not count, and one `key` counts once."""
        if (limit := self._limit()) is None:
            return
        now = self._clock.monotonic()
        self._forget_senders_before(now - _MINUTE)
        recent = self._senders.setdefault(sender, _Recent())
        admitted = recent.admitted
        while admitted and next(iter(admitted.values())) <= now - _MINUTE:
            admitted.popitem(last=False)
        if key in admitted:
            return
        if len(admitted) >= limit:
            first = now - recent.told_at >= _MINUTE
            if first:
                recent.told_at = now
            message = f"this sender has sent {limit} messages in a minute (limits.messages_per_minute)"
            raise RateLimited(message, retry_after=next(iter(admitted.values())) + _MINUTE - now, first=first)
        admitted[key] = now
        self._senders.move_to_end(sender)

    def _forget_senders_before(self, moment: float) -> None:
        while self._senders and next(reversed(next(iter(self._senders.values())).admitted.values())) <= moment:
            self._senders.popitem(last=False)
