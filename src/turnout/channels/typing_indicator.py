"""Shows a chat that an answer is on its way, for as long as its turn runs."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from turnout.channels.outlet import Outlet
from turnout.conversation.events import Event, TurnEnded, TurnStarted
from turnout.storage.journal import Journal

log = logging.getLogger(__name__)

_NOTICEABLE_SECONDS = 0.5  # A quicker turn needs no indicator, and costs the platform no request.


@asynccontextmanager
async def showing_typing(journal: Journal, outlets: Mapping[str, Outlet]) -> AsyncIterator[None]:
    tasks: dict[str, asyncio.Task[None]] = {}

    def hear(session: str, events: list[Event]) -> None:
        starts = any(isinstance(event, TurnStarted) for event in events)
        if session in tasks and (starts or not events or any(isinstance(event, TurnEnded) for event in events)):
            tasks.pop(session).cancel()
        outlet = outlets.get(session.partition(":")[0])
        if starts and outlet and hasattr(outlet.channel, "typing"):
            tasks[session] = asyncio.create_task(show(session, outlet), context=contextvars.Context())

    async def show(session: str, outlet: Outlet) -> None:
        try:
            await asyncio.sleep(_NOTICEABLE_SECONDS)
            # The state is read each time, since the turn may end on another replica.
            while (turn := (state := await journal.state(session)).turn) and not state.settings.paused:
                if (address := turn.origin.address) and turn.notes:
                    async with asyncio.timeout(outlet.typing_seconds):
                        await outlet.channel.typing(address.to, turn.notes[-1].id)  # type: ignore[attr-defined]
                await asyncio.sleep(outlet.typing_seconds)
        except Exception as error:  # The answer itself does not depend on it.
            log.info("could not show that an answer is coming (%s)", type(error).__name__)
        tasks.pop(session, None)

    journal.listeners.append(hear)
    try:
        yield
    finally:
        journal.listeners.remove(hear)
        for task in tasks.values():
            task.cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)
