"""Makes a stored message readable: fetches its files from the platform, and transcribes its voice notes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import TypeVar

from turnout.attachments import Attachment, checked, too_large
from turnout.catalog.loading import Loaded
from turnout.channels.platform import Platform
from turnout.channels.protocol import Channel, DeliveryError
from turnout.channels.voice.protocol import Transcriber
from turnout.channels.voice.service import Service
from turnout.errors import Code, RequestError, needs_extra
from turnout.storage.attachments import fetch, keep
from turnout.storage.store import Store
from turnout.tools.connections import new_client

log = logging.getLogger(__name__)
T = TypeVar("T")

_FETCH_SECONDS = 60
_FETCHES_AT_ONCE = 8  # Each holds its file in memory.
_PAUSES = (0.5, 2)  # Before the second and the third attempt. The person is waiting.


class ChannelMedia:
    def __init__(
        self, store: Store, channels: Mapping[str, Channel], transcriber: Transcriber | None, max_bytes: int
    ) -> None:
        self._store, self._channels, self._transcriber, self._max_bytes = store, channels, transcriber, max_bytes
        self._fetching = asyncio.Semaphore(_FETCHES_AT_ONCE)
        self._transcribing = asyncio.Semaphore(transcriber.at_once if transcriber else 1)

    async def fetch(self, session: str, epoch: str, channel: str, attachment: Attachment) -> Attachment:
        platform = self._channels.get(channel)
        if not isinstance(platform, Platform):
            raise RequestError("the file is on no channel that is open", Code.ATTACHMENT_UNREADABLE)
        limit = min(self._max_bytes, platform.max_file_bytes)
        if attachment.size > limit:
            raise too_large(limit)

        async def download() -> Attachment:
            async with self._fetching:
                try:
                    async with asyncio.timeout(_FETCH_SECONDS):
                        data = await platform.fetch(attachment.source, limit)
                except TimeoutError:
                    raise DeliveryError(f"the file took over {_FETCH_SECONDS} seconds", permanent=True) from None
                fetched = checked([replace(attachment, source="", data=data)], limit)
                return (await keep(self._store, session, fetched, epoch=epoch))[0]

        return await _with_retries(download)

    async def transcribe(self, session: str, note: Attachment) -> str | None:
        if not (transcriber := self._transcriber):
            return None

        async def listen() -> str:
            async with self._transcribing:
                return await transcriber.transcribe(await fetch(self._store, session, note.id))

        return await _with_retries(listen)


async def _with_retries(attempt: Callable[[], Awaitable[T]]) -> T:
    pauses = list(_PAUSES)
    while True:
        try:
            return await attempt()
        except DeliveryError as error:
            if error.permanent or not pauses:
                log.warning("an attachment could not be read: %s", error.reason)
                raise RequestError(error.reason, Code.ATTACHMENT_UNREADABLE) from None
        await asyncio.sleep(pauses.pop(0))


@asynccontextmanager
async def open_media(loaded: Loaded, store: Store, channels: Mapping[str, Channel]) -> AsyncIterator[ChannelMedia]:
    config = loaded.config.transcription
    transcriber: Transcriber | None = None
    async with AsyncExitStack() as stack:
        if config and config.base_url:
            transcriber = Service(config, await stack.enter_async_context(new_client()))
        elif config:
            with needs_extra("voice", "transcription with a Whisper model on this machine"):
                from turnout.channels.voice.whisper import open_whisper
            transcriber = await stack.enter_async_context(open_whisper(config, loaded.folder))
        yield ChannelMedia(store, channels, transcriber, loaded.config.limits.attachment_bytes)
