"""Delivers the outbox: each session's replies in order, and sessions side by side."""

import asyncio
import contextvars
import logging
import math
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from turnout.catalog.channels import WhatsAppConfig
from turnout.channels.buttons import buttons_of
from turnout.channels.obstacles import Obstacles, one_line
from turnout.channels.outlet import Outlet
from turnout.channels.protocol import Channel, DeliveryError, Reply, TooLateError
from turnout.channels.scheduler import DRAIN_SECONDS, LEASE_SECONDS, POLL_SECONDS
from turnout.channels.splitting import split
from turnout.conversation.events import Event, ReplyDelivered, Said, TurnEnded
from turnout.errors import StorageError
from turnout.storage.journal import Journal
from turnout.storage.outbox import Outbox, Waiting, text_of

log = logging.getLogger(__name__)

SEND_SECONDS = 30
LONGEST_PAUSE = 300
MAX_ATTEMPTS = 300  # About a day, after which WhatsApp would refuse the reply anyway.
_SENDS_AT_ONCE = 64  # For each channel.
_MAX_ID = 256


class Dispatcher:
    def __init__(self, journal: Journal, outbox: Outbox, outlets: Mapping[str, Outlet]) -> None:
        self._journal, self._outbox, self._outlets = journal, outbox, outlets
        self._clock, self._shared = journal.clock, journal.store.database.shared
        self._obstacles = Obstacles(journal, outbox)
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
            await asyncio.sleep(POLL_SECONDS)
            with suppress(StorageError):
                await self.resume()

    async def close(self) -> None:
        """Replies that are due get a moment to go out. The rest wait in the outbox for the next start."""
        self._closing = True
        tasks = [task for task, _ in self._tasks.values()]
        for _, woken in self._tasks.values():
            woken.set()
        if tasks:
            await asyncio.wait(tasks, timeout=DRAIN_SECONDS)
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
                    await asyncio.sleep(POLL_SECONDS)
        finally:
            del self._tasks[session]

    async def _step(self, session: str, woken: asyncio.Event) -> bool:
        """Sends one message, or waits until it is due. False when there is nothing to stay for."""
        waiting = await self._outbox.first(session)
        if waiting is None or waiting.channel not in self._outlets:
            return False
        pause = waiting.due_at - self._clock.now()
        # Nothing puts off a first attempt, apart from another replica's claim: any more is the wall clock's doing.
        if pause > 0 and (waiting.attempts or (self._shared and pause <= LEASE_SECONDS)):
            if self._shared or self._closing:
                return False
            if not await self._stays_first(waiting, pause, woken):
                return True
        await self._attempt(waiting)
        return True

    async def _stays_first(self, waiting: Waiting, seconds: float, woken: asyncio.Event) -> bool:
        """Waits that long, however the wall clock is set meanwhile. False as soon as there is another thing to do."""
        with suppress(TimeoutError):
            async with self._clock.timeout(seconds):
                while await woken.wait():
                    woken.clear()
                    if self._closing or await self._outbox.first(waiting.session) != waiting:
                        return False
        return True

    async def _attempt(self, waiting: Waiting) -> None:
        outlet = self._outlets[waiting.channel]
        if await self._obstacles.sets_aside(waiting, outlet.settings):
            return
        unsent = _parts(waiting, outlet)[waiting.parts_sent :]
        outcome: DeliveryError | str | None = None
        began = self._clock.now()
        if unsent:
            if outlet.pacer:
                await outlet.pacer.wait(unsent[0].chat)
            async with self._slots[waiting.channel]:
                if (claimed := await self._claim(waiting)) is None:
                    return
                waiting, outcome = claimed, await self._send(outlet.channel, unsent[0])
        while True:  # Starting over after a storage error would send the message again.
            try:
                if isinstance(outcome, DeliveryError):
                    return await self._failed(waiting, outcome, began)
                return await self._sent(waiting, outcome, last=len(unsent) <= 1)
            except StorageError as error:
                log.warning("could not record a delivery, and will try again: %s", error)
                await asyncio.sleep(POLL_SECONDS)

    async def _claim(self, waiting: Waiting) -> Waiting | None:
        """None if, during the wait for its turn, the reply was erased or went to another replica."""
        if self._shared:
            return await self._outbox.change(waiting, due_at=self._clock.now() + LEASE_SECONDS)
        current = await self._outbox.first(waiting.session)
        return waiting if current and current.as_read == waiting.as_read else None

    async def _send(self, channel: Channel, reply: Reply) -> DeliveryError | str | None:
        """The failure, or else the platform's id of the message if it gave one."""
        try:
            async with asyncio.timeout(SEND_SECONDS):
                sent = await channel.send(reply)
        except DeliveryError as error:
            return error
        except Exception as error:
            return DeliveryError(f"{type(error).__name__} was raised")  # Its own words could hold a token.
        return sent if isinstance(sent, str) and sent.isprintable() else None

    async def _sent(self, waiting: Waiting, platform_id: str | None, *, last: bool) -> None:
        now = self._clock.now()
        asked = waiting.event.result.confirmation if isinstance(waiting.event, TurnEnded) else None
        if asked and platform_id:
            await self._outbox.marks.set(waiting.session, quotable(platform_id), waiting.reply_id)
        if not last:
            await self._outbox.change(waiting, due_at=now, attempts=0, parts_sent=waiting.parts_sent + 1)
            return
        delivered = ReplyDelivered(at=now, reply_id=waiting.reply_id, confirmation_id=asked.id if asked else None)
        await self._journal.record(waiting.session, delivered)
        await self._outbox.remove(waiting)

    async def _failed(self, waiting: Waiting, failure: DeliveryError, began: float) -> None:
        settings = self._outlets[waiting.channel].settings
        if isinstance(failure, TooLateError) and await self._obstacles.reopens(waiting, settings, since=began):
            return
        attempts, reason = waiting.attempts + 1, one_line(failure.reason)
        if failure.permanent or attempts >= MAX_ATTEMPTS:
            log.warning("%s refused a reply: %s", waiting.channel, reason)
            await self._outbox.refuse(waiting.session, waiting.reply_id, waiting.channel, reason)
            return
        pause = max(min(2**waiting.attempts, LONGEST_PAUSE), failure.retry_after)
        log.warning("a reply on %s will be tried again in %g s: %s", waiting.channel, pause, reason)
        await self._outbox.change(waiting, due_at=self._clock.now() + pause, attempts=attempts)


def quotable(platform_id: str) -> str:
    """The mark under which a confirmation is found when a message quotes it."""
    return f"sent:{platform_id[:_MAX_ID]}"


def _parts(waiting: Waiting, outlet: Outlet) -> list[Reply]:
    event, limit = waiting.event, outlet.channel.max_length
    assert event.address
    plain = last = Reply("", event.address.to, text_of(event))
    if isinstance(event, TurnEnded):
        plain = replace(plain, language=event.language, answers=next(reversed(event.message_ids), None))
        asks = bool(event.result.confirmation) or event.result.status in ("needs_input", "needs_selection")
        last = replace(plain, buttons=buttons_of(event, waiting.reply_id), asks=asks)
    elif event.template:
        last = replace(plain, template=event.template)
        if isinstance(outlet.settings, WhatsAppConfig):  # The text is not sent, so its length does not matter.
            return [replace(last, id=f"{waiting.reply_id}.1")]
    texts = split(plain.text, limit, outlet.max_length_with_buttons if last.buttons else limit)
    return [
        replace(last if number == len(texts) else plain, id=f"{waiting.reply_id}.{number}", text=text)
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
