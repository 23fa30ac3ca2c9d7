"""A replica whose event loop is blocked cannot answer a health check, so a thread says why in the log."""

import asyncio
import logging
import sys
import threading
import traceback
from contextlib import suppress

log = logging.getLogger(__name__)
_TICK_SECONDS = 1
_BLOCKED_TICKS = 4  # By then Temporal gives this replica's work to others.


async def watch_the_loop() -> None:
    loop, watched = asyncio.get_running_loop(), threading.get_ident()
    answered, stopped = threading.Event(), threading.Event()

    def watch() -> None:
        # It counts its own ticks and not the time, so a pause of the whole process is no alarm.
        missed = 0
        while not stopped.wait(_TICK_SECONDS):
            missed = 0 if answered.is_set() else missed + 1
            answered.clear()
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(answered.set)
            if missed == _BLOCKED_TICKS:
                stack = "".join(traceback.format_stack(sys._current_frames()[watched]))
                log.error("this replica is stuck: its event loop is blocked here\n%s", stack)

    threading.Thread(target=watch, name="turnout-watchdog", daemon=True).start()
    try:
        await asyncio.Event().wait()
    finally:
        stopped.set()
