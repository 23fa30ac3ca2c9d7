"""The attempts at one call, all within the tool's timeout."""

import random
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from turnout.clock import Clock
from turnout.errors import Code, ToolError
from turnout.tools.calls import Dispatch, TransientError

Send: TypeAlias = Callable[[Dispatch], Awaitable[Any]]

ATTEMPTS = 3  # A person is waiting, so retries are few and quick.
FIRST_PAUSE = 0.2
# An idempotent write that hangs is worth sending again, since the alternative is an unknown outcome.
FIRST_WRITE_SHARE = 2 / 3


async def send_with_retries(send: Send, call: Dispatch, clock: Clock) -> Any:
    timeout = call.target.config.timeout
    deadline = clock.now() + timeout
    is_write = call.tool.effect == "write"
    attempts = 1 if is_write and not call.tool.idempotent else ATTEMPTS
    allowed = timeout * FIRST_WRITE_SHARE if is_write and attempts > 1 else timeout
    attempt = 1
    while True:
        try:
            return await _attempt(send, call, clock, allowed)
        except ToolError as error:
            call.lost |= error.lost
            if attempt == attempts or not isinstance(error, TransientError) or (is_write and call.accepted):
                raise
            pause = error.wait
            if pause is None:
                pause = FIRST_PAUSE * 2 ** (attempt - 1) * random.uniform(0.5, 1)
            spent_all_time = error.code is Code.TOOL_TIMEOUT and not (is_write and attempt == 1)
            if spent_all_time or clock.now() + pause >= deadline:
                raise
        if pause > 0:
            await clock.sleep_until(clock.now() + pause)
        allowed = deadline - clock.now()
        attempt += 1


async def _attempt(send: Send, call: Dispatch, clock: Clock, seconds: float) -> Any:
    call.sent = False
    try:
        async with clock.timeout(seconds):
            return await send(call)
    except TimeoutError:
        message = f"The tool did not answer within {call.target.config.timeout:g} seconds."
        raise TransientError(message, Code.TOOL_TIMEOUT, lost=call.sent, wait=0) from None
