"""Synthesised speech as the platforms carry it: eSpeak NG's voice, in Ogg Opus."""

import ctypes
import io
from functools import cache

import av
import espeakng_loader
import numpy as np

_SYNCHRONOUS, _UTF8, _RATE_PARAMETER = 2, 1, 1
_WORDS_A_MINUTE = 145
_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.c_void_p)


@cache
def _espeak():
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    return library, library.espeak_Initialize(_SYNCHRONOUS, 0, espeakng_loader.get_data_path().encode(), 0)


def spoken(text, voice="en-us"):
    """The note, and its length in seconds."""
    (library, rate), pieces = _espeak(), []

    @_Callback
    def collect(samples, count, _):
        if count:
            pieces.append(np.ctypeslib.as_array(samples, (count,)).copy())
        return 0

    library.espeak_SetSynthCallback(collect)
    assert library.espeak_SetVoiceByName(voice.encode()) == 0
    library.espeak_SetParameter(_RATE_PARAMETER, _WORDS_A_MINUTE, 0)
    library.espeak_Synth(text.encode(), ctypes.c_size_t(len(text.encode()) + 1), 0, 1, 0, _UTF8, None, None)
    pause = np.zeros(rate // 3, np.int16)
    sound = np.concatenate([pause, *pieces, pause])
    return as_opus(sound, rate), len(sound) / rate


def silence(seconds):
    return as_opus(np.zeros(8000 * seconds, np.int16), 8000)


def as_opus(sound, rate):
    written = io.BytesIO()
    with av.open(written, "w", format="ogg") as container:
        stream = container.add_stream("libopus", rate=48_000, layout="mono")
        stream.bit_rate = 24_000
        frame = av.AudioFrame.from_ndarray(sound[None], format="s16", layout="mono")
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return written.getvalue()
