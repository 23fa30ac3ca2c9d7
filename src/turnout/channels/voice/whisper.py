"""A Whisper model on this machine, in one thread of its own. Needs the `voice` extra."""

import asyncio
import io
import logging
import os
import sys
import threading
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import av
import numpy as np
from faster_whisper import WhisperModel
from numpy.typing import NDArray

from turnout.attachments import Attachment
from turnout.catalog.running import TranscriptionConfig
from turnout.channels.voice.protocol import too_long
from turnout.errors import Code, ConfigError, RequestError
from turnout.language.packs import LANGUAGES

log = logging.getLogger(__name__)

_RATE = 16_000
# FFmpeg also knows playlists, which would have it open the addresses that a note names.
_FORMATS = {"format_whitelist": "ogg,wav,mp3,mov,aac,amr,flac,matroska"}
_LEAST_LOG_PROBABILITY = -1.0  # Whisper's own bar for a failed decoding.
_MOST_COMPRESSION = 2.4  # And for one that repeats itself.
_SURELY_FOREIGN = 0.9  # On a few words Whisper often guesses a language that is only alike.
_NICENESS = 10  # About a tenth of a contested core. At 19 a busy machine would starve the notes.


class Whisper:
    at_once = 1

    def __init__(self, config: TranscriptionConfig, model: WhisperModel, thread: ThreadPoolExecutor) -> None:
        self._config, self._model, self._thread = config, model, thread
        self.closed = False

    async def transcribe(self, note: Attachment) -> str:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._words, note.data or b"")

    def _words(self, data: bytes) -> str:
        sound = _decoded(data, self._config.max_seconds)
        if not sound.size:
            return ""
        # One temperature, so a hard note is not decoded six times. Without the filter, silence becomes "Thank you."
        options = {
            "temperature": 0,
            "vad_filter": True,
            "condition_on_previous_text": False,
            "without_timestamps": True,
        }
        language = self._config.language or self._language_of(sound)
        texts = []
        for segment in self._model.transcribe(sound, language=language, **options)[0]:
            unsure = segment.avg_logprob < _LEAST_LOG_PROBABILITY or segment.compression_ratio > _MOST_COMPRESSION
            if unsure or self.closed:
                return ""  # The rest could mean the opposite without this part.
            texts.append(segment.text.strip())
        return " ".join(texts)

    def _language_of(self, sound: NDArray[np.float32]) -> str:
        if not self._model.model.is_multilingual:
            return "en"
        best, probability, ranked = self._model.detect_language(sound)
        return str(best if probability >= _SURELY_FOREIGN else next(code for code, _ in ranked if code in LANGUAGES))


@asynccontextmanager
async def open_whisper(config: TranscriptionConfig, folder: Path) -> AsyncIterator[Whisper]:
    thread = ThreadPoolExecutor(1, "turnout-voice", initializer=_give_way_to_text)
    try:
        whisper = Whisper(config, await asyncio.wrap_future(thread.submit(_load, config, folder)), thread)
        try:
            yield whisper
        finally:
            whisper.closed = True
    finally:
        thread.shutdown(wait=False, cancel_futures=True)


def _give_way_to_text() -> None:
    """On Linux a thread has a priority of its own, which the model's threads inherit."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


def _load(config: TranscriptionConfig, folder: Path) -> WhisperModel:
    local = folder / Path(config.model).expanduser()
    if not local.is_dir():
        log.info("Loading the Whisper model %s. It is downloaded the first time.", config.model)
    elif missing := [name for name in ("model.bin", "tokenizer.json") if not (local / name).is_file()]:
        raise ConfigError(f"transcription.model: {local} has no {missing[0]}; it must be in CTranslate2's format")
    try:
        threads = max((os.cpu_count() or 2) // 2, 1)
        model = WhisperModel(str(local) if local.is_dir() else config.model, compute_type="int8", cpu_threads=threads)
    except Exception as error:  # The hub's client, CTranslate2 and the tokenizer have no common base for their errors.
        raise ConfigError(f"transcription.model: {config.model!r} cannot be loaded: {error}") from error
    if config.language and config.language not in model.supported_languages:
        raise ConfigError(f"transcription.language: this model has no {config.language!r}; use a code such as en or ar")
    return model


def _decoded(data: bytes, max_seconds: float) -> NDArray[np.float32]:
    """It stops at the limit: a few megabytes of Opus can hold hours."""
    resampler = av.AudioResampler("flt", "mono", _RATE)
    pieces, samples = [np.zeros(0, np.float32)], 0
    try:
        with av.open(io.BytesIO(data), "r", container_options=_FORMATS, metadata_errors="ignore") as container:
            for frame in container.decode(audio=0):
                for resampled in resampler.resample(frame):
                    pieces.append(np.asarray(resampled.to_ndarray()[0], np.float32))
                    samples += resampled.samples
                if samples > max_seconds * _RATE:
                    raise too_long(max_seconds)
    except (av.FFmpegError, IndexError, ValueError):
        raise RequestError("the voice note is not sound that can be decoded", Code.ATTACHMENT_UNREADABLE) from None
    return np.concatenate(pieces)
