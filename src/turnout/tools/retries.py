"""The attempts at one call, all within the tool's timeout."""

import random
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from turnout.clock import Clock
from turnout.errors import Code, ToolError
from turnout.tools.calls import Dispatch, StatusError, TransientError
from turnout.tools.limits import Throttle

Send: TypeAlias = Callable[[Dispatch], Awaitable[Any]]

ATTEMPTS = 3  # A person is waiting, so retries are few and quick.
FIRST_PAUSE = 0.2
# An idempotent write that hangs is worth sending again, since the alternative is an unknown outcome.
FIRST_WRITE_SHARE = 2 / 3
# A write that is known to have failed is not sent again with less time than this, which would likely end as unknown.
LAST_WRITE_SHARE = 1 / 10


async def send_with_retries(send: Send, call: Dispatch, clock: Clock, throttle: Throttle) -> Any:
    timeout = call.target.config.timeout
    deadline = clock.monotonic() + timeout
    is_write = call.tool.effect == "write"
    allowed = timeout * FIRST_WRITE_SHARE if is_write and call.tool.idempotent else timeout
    attempt = 1
    while True:
        try:
            return await _attempt(send, call, clock, allowed)
        except ToolError as error:
            call.lost |= error.lost
            if attempt == ATTEMPTS or not isinstance(error, TransientError) or not _may_repeat(call, error):
                raise
            pause = error.wait
            if pause is None:
                pause = FIRST_PAUSE * 2 ** (attempt - 1) * random.uniform(0.5, 1)
            spent_all_time = error.code is Code.TOOL_TIMEOUT and not (is_write and attempt == 1)
            last_start = deadline - (timeout * LAST_WRITE_SHARE if is_write and not call.lost else 0)
            if spent_all_time or clock.monotonic() + pause >= last_start:
                raise
            if pause > 0:
                await clock.sleep_until(clock.now() + pause)
            if not await throttle.pace(last_start):
                raise
        allowed = deadline - clock.monotonic()
        attempt += 1


def _may_repeat(call: Dispatch, error: TransientError) -> bool:
    if call.tool.effect == "read":
        return True
    # With 429 a server turns a request away before it does any work, so any write can be sent again.
    return not call.accepted and (call.tool.idempotent or (isinstance(error, StatusError) and error.status == 429))


async def _attempt(send: Send, call: Dispatch, clock: Clock, seconds: float) -> Any:
    call.sent = False
    try:
        async with clock.timeout(seconds):
            return await send(call)
    except TimeoutError:
        message = f"The tool did not answer within {call.target.config.timeout:g} seconds."
        raise TransientError(message, Code.TOOL_TIMEOUT, lost=call.sent, wait=0) from None
