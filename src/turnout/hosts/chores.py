"""What either host does by the clock, with no message to prompt it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeAlias

from turnout.errors import StorageError
from turnout.hosts.deadlines import Deadlines
from turnout.hosts.host import Host
from turnout.storage.erasing import erase_idle
from turnout.storage.journal import Journal

Chore: TypeAlias = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)
_RESTART_SECONDS = 2  # A chore that fails at once must not spin.
_DAY_SECONDS = 86_400
_EXPIRY_SECONDS = 600  # How long a session may outlast `retention_days`, unless a tenth of that is less.


@asynccontextmanager
async def doing_chores(journal: Journal, host: Host, own: Mapping[str, Chore]) -> AsyncIterator[None]:
    """`own` are the host's further chores, by the name that the log gives them."""
    chores = {"the timer": Deadlines(journal, host).run, **own}
    if days := journal.privacy.retention_days:
        chores["erasing idle sessions"] = partial(_expire, journal, days * _DAY_SECONDS)
    tasks = [asyncio.create_task(keep_running(name, chore)) for name, chore in chores.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def keep_running(name: str, chore: Chore) -> None:
    while True:
        try:
            await chore()
        except Exception as error:
            log.error("%s failed, and will start again: %s", name, error, exc_info=not isinstance(error, StorageError))
            await asyncio.sleep(_RESTART_SECONDS)


async def _expire(journal: Journal, seconds: float) -> None:
    clock = journal.clock
    while True:
        again = clock.monotonic() + min(_EXPIRY_SECONDS, seconds / 10)
        if erased := await erase_idle(journal, clock.now() - seconds):
            log.info("erased %d idle sessions (privacy.retention_days)", erased)
        await clock.sleep_until(clock.now() + again - clock.monotonic())
