"""A transcription service with OpenAI's API."""

import asyncio

import httpx2

from turnout.attachments import Attachment
from turnout.catalog.running import TranscriptionConfig
from turnout.channels.protocol import DeliveryError
from turnout.channels.voice.protocol import too_long
from turnout.tools.calls import may_pass
from turnout.tools.connections import unlogged

_SECONDS = 60
_OPUS_RATE = 48_000
# The service tells the format by the file's name.
_SUFFIXES = {"mpeg": "mp3", "mp3": "mp3", "mp4": "m4a", "m4a": "m4a", "wav": "wav", "webm": "webm", "flac": "flac"}


class Service:
    at_once = 8

    def __init__(self, config: TranscriptionConfig, client: httpx2.AsyncClient) -> None:
        self._config, self._client = config, client
        self._url = f"{(config.base_url or '').rstrip('/')}/audio/transcriptions"
        self._headers = {"Authorization": f"Bearer {config.api_key.get_secret_value()}"} if config.api_key else {}

    async def transcribe(self, note: Attachment) -> str:
        config, data = self._config, note.data or b""
        if _opus_seconds(data) > config.max_seconds:
            raise too_long(config.max_seconds)
        suffix = _SUFFIXES.get(note.media_type.partition("/")[2].removeprefix("x-"), "ogg")
        fields = {"model": config.model} | ({"language": config.language} if config.language else {})
        files = {"file": (f"note.{suffix}", data, note.media_type)}
        try:
            with unlogged():
                async with asyncio.timeout(_SECONDS):
                    response = await self._client.post(self._url, data=fields, files=files, headers=self._headers)
        except (httpx2.HTTPError, OSError) as error:
            raise DeliveryError(f"the transcription service gave no answer ({type(error).__name__})") from None
        if (status := response.status_code) != 200:
            raise DeliveryError(f"the transcription service answered {status}", permanent=not may_pass(status))
        try:
            return str(response.json()["text"].strip())
        except (ValueError, KeyError, TypeError, AttributeError):
            raise DeliveryError("the transcription service's answer has no text", permanent=True) from None


def _opus_seconds(data: bytes) -> float:
    """The last page of an Ogg Opus file gives its length in samples (RFC 7845). Other formats count as 0."""
    if not data.startswith(b"OggS") or b"OpusHead" not in data[:64]:
        return 0
    page = data.rfind(b"OggS\0")
    return int.from_bytes(data[page + 6 : page + 14], "little", signed=True) / _OPUS_RATE
