"""Running the application's code without stalling the event loop."""

import asyncio
import contextvars
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


async def run_off_loop(work: Callable[[], Any]) -> Any:
    """Each call has a thread of its own: in a pool, blocked calls would hold up the rest, and the process's exit."""
    future: Future[Any] = Future()

    def run() -> None:
        if not future.set_running_or_notify_cancel():
            return
        try:
            future.set_result(work())
        except (StopIteration, SystemExit) as error:  # The first cannot cross a future; the second would end the loop.
            future.set_exception(RuntimeError(repr(error)))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=[run], name="turnout-tool", daemon=True).start()
    result = await asyncio.wrap_future(future)
    # A lambda or a decorator's plain wrapper may hand back a coroutine.
    return await result if inspect.isawaitable(result) else result
