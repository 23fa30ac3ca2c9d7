"""Delivers the outbox: each session's replies in order, and sessions side by side."""

import asyncio
import contextvars
import logging
import math
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from turnout.channels.buttons import buttons_of
from turnout.channels.pacing import Pacer
from turnout.channels.protocol import Channel, DeliveryError, Reply
from turnout.channels.splitting import split
from turnout.conversation.events import Event, ReplyDelivered, Said, TurnEnded
from turnout.errors import StorageError
from turnout.storage.journal import Journal
from turnout.storage.outbox import Outbox, Waiting, text_of

log = logging.getLogger(__name__)

SEND_SECONDS = 30
LEASE_SECONDS = 45  # Longer than a send, so that only a dead replica's claim runs out.
LONGEST_PAUSE = 300
MAX_ATTEMPTS = 300  # About a day, after which WhatsApp would refuse the reply anyway.
_SENDS_AT_ONCE = 64  # For each channel.
_POLL_SECONDS = 1
_DRAIN_SECONDS = 5
_MAX_REASON = 500


@dataclass(frozen=True)
class Outlet:
    channel: Channel
    max_length_with_buttons: int
    pacer: Pacer | None = None


class Dispatcher:
    def __init__(self, journal: Journal, outbox: Outbox, outlets: Mapping[str, Outlet]) -> None:
        self._journal, self._outbox, self._outlets = journal, outbox, outlets
        self._clock, self._shared = journal.clock, journal.store.database.shared
        self._slots = {name: asyncio.Semaphore(_SENDS_AT_ONCE) for name in outlets}
        self._tasks: dict[str, tuple[asyncio.Task[None], asyncio.Event]] = {}
        self._closing = False

    def hear(self, session: str, events: list[Event]) -> None:
        if any(isinstance(event, TurnEnded | Said) and event.address for event in events):
            self.wake(session)

    def wake(self, session: str) -> None:
        if session in self._tasks:
            self._tasks[session][1].set()
        elif not self._closing:
            woken = asyncio.Event()
            self._tasks[session] = asyncio.create_task(self._run(session, woken), context=contextvars.Context()), woken

    async def resume(self) -> None:
        """Alone, it takes up every waiting reply. Among replicas it takes those that are due, and is called often."""
        for session in await self._outbox.sessions_due(self._outlets, self._clock.now() if self._shared else math.inf):
            self.wake(session)

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(StorageError):
                await self.resume()

    async def close(self) -> None:
        """Replies that are due get a moment to go out. The rest wait in the outbox for the next start."""
        self._closing = True
        tasks = [task for task, _ in self._tasks.values()]
        for _, woken in self._tasks.values():
            woken.set()
        if tasks:
            await asyncio.wait(tasks, timeout=_DRAIN_SECONDS)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, session: str, woken: asyncio.Event) -> None:
        # Race: a reply can be committed while the read that finds none is under way. Its `wake` sets the flag.
        try:
            while True:
                woken.clear()
                try:
                    if not await self._step(session, woken) and not woken.is_set():
                        return
                except Exception as error:
                    unexpected = not isinstance(error, StorageError)
                    log.error("the replies of session %r are held up: %s", session, error, exc_info=unexpected)
                    await asyncio.sleep(_POLL_SECONDS)
        finally:
            del self._tasks[session]

    async def _step(self, session: str, woken: asyncio.Event) -> bool:
        """Sends one message, or waits until it is due. False when there is nothing to stay for."""
        waiting = await self._outbox.first(session)
        if waiting is None or waiting.channel not in self._outlets:
            return False
        if (pause := waiting.due_at - self._clock.now()) <= 0:
            await self._attempt(waiting)
            return True
        if self._shared or self._closing:
            return False
        with suppress(TimeoutError):
            async with self._clock.timeout(pause):
                await woken.wait()
        return True

    async def _attempt(self, waiting: Waiting) -> None:
        outlet = self._outlets[waiting.channel]
        unsent = _parts(waiting, outlet)[waiting.parts_sent :]
        failure = None
        if unsent:
            if outlet.pacer:
                await outlet.pacer.wait(unsent[0].chat)
            async with self._slots[waiting.channel]:
                if (claimed := await self._claim(waiting)) is None:
                    return
                waiting, failure = claimed, await self._send(outlet.channel, unsent[0])
        while True:  # Starting over after a storage error would send the message again.
            try:
                return await (self._failed(waiting, failure) if failure else self._sent(waiting, len(unsent) <= 1))
            except StorageError as error:
                log.warning("could not record a delivery, and will try again: %s", error)
                await asyncio.sleep(_POLL_SECONDS)

    async def _claim(self, waiting: Waiting) -> Waiting | None:
        """None if, during the wait for its turn, the reply was erased or went to another replica."""
        if self._shared:
            return await self._outbox.change(waiting, due_at=self._clock.now() + LEASE_SECONDS)
        current = await self._outbox.first(waiting.session)
        return waiting if current and current.as_read == waiting.as_read else None

    async def _send(self, channel: Channel, reply: Reply) -> DeliveryError | None:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await channel.send(reply)
        except DeliveryError as error:
            return error
        except Exception as error:
            return DeliveryError(f"{type(error).__name__} was raised")  # Its own words could hold a token.
        return None

    async def _sent(self, waiting: Waiting, last: bool) -> None:
        now = self._clock.now()
        if not last:
            await self._outbox.change(waiting, due_at=now, attempts=0, parts_sent=waiting.parts_sent + 1)
            return
        asked = waiting.event.result.confirmation if isinstance(waiting.event, TurnEnded) else None
        delivered = ReplyDelivered(at=now, reply_id=waiting.reply_id, confirmation_id=asked.id if asked else None)
        await self._journal.record(waiting.session, delivered)
        await self._outbox.remove(waiting)

    async def _failed(self, waiting: Waiting, failure: DeliveryError) -> None:
        attempts, reason = waiting.attempts + 1, one_line(failure.reason)
        if failure.permanent or attempts >= MAX_ATTEMPTS:
            log.warning("%s refused a reply: %s", waiting.channel, reason)
            await self._outbox.refuse(waiting.session, waiting.reply_id, waiting.channel, reason)
            return
        pause = max(min(2**waiting.attempts, LONGEST_PAUSE), failure.retry_after)
        log.warning("a reply on %s will be tried again in %g s: %s", waiting.channel, pause, reason)
        await self._outbox.change(waiting, due_at=self._clock.now() + pause, attempts=attempts)


def one_line(reason: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in reason[:_MAX_REASON])


def _parts(waiting: Waiting, outlet: Outlet) -> list[Reply]:
    event, limit = waiting.event, outlet.channel.max_length
    assert event.address
    buttons, language = [], None
    if isinstance(event, TurnEnded):
        buttons, language = buttons_of(event, waiting.reply_id), event.language
    texts = split(text_of(event), limit, outlet.max_length_with_buttons if buttons else limit)
    return [
        Reply(f"{waiting.reply_id}.{number}", event.address.to, text, buttons if number == len(texts) else (), language)
        for number, text in enumerate(texts, 1)
    ]


@asynccontextmanager
async def dispatching(journal: Journal, outbox: Outbox, outlets: Mapping[str, Outlet]) -> AsyncIterator[None]:
    dispatcher = Dispatcher(journal, outbox, outlets)
    journal.listeners.append(dispatcher.hear)
    outbox.listeners.append(dispatcher.wake)
    polling = [asyncio.create_task(dispatcher.poll())] if journal.store.database.shared else []
    try:
        await dispatcher.resume()
        yield
    finally:
        for task in polling:
            task.cancel()
        await asyncio.gather(*polling, return_exceptions=True)
        await dispatcher.close()
