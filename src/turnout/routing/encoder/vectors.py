"""The vectors of a catalog's texts, each encoded once and then read from the cache."""

import hashlib
import logging
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from turnout.routing.encoder.cache import Cache
from turnout.routing.lexical import Floats

if TYPE_CHECKING:
    from turnout.routing.encoder.inference import Encoder

logger = logging.getLogger(__name__)

LEVELS = 127  # Token vectors are kept in eight bits.
_TEXTS_AT_ONCE = 256  # One write to the cache, and all that an interrupted start loses.
_WORTH_A_NOTICE = 2000  # Texts; about ten seconds of encoding.
_WHOLE, _TOKENS = b"whole and ids", b"tokens"


class Vectors:
    def __init__(self, encoder: "Encoder", cache: Cache) -> None:
        self.encoder = encoder
        self._cache = cache

    def encode_missing(self, texts: Iterable[str]) -> None:
        missing = sorted((text for text in set(texts) if self._cache.get(_key(_WHOLE, text)) is None), key=len)
        if len(missing) > _WORTH_A_NOTICE:
            logger.warning("Encoding %d texts of the catalog. Later starts reuse them.", len(missing))
        for start in range(0, len(missing), _TEXTS_AT_ONCE):
            self._encode(missing[start : start + _TEXTS_AT_ONCE])

    def whole(self, text: str) -> tuple[Floats, NDArray[np.int32]]:
        """The text's own vector, and the ids of its tokens."""
        stored, width = self._read(_WHOLE, text), self.encoder.width
        return np.frombuffer(stored, np.float32, width), np.frombuffer(stored, np.int32, offset=4 * width)

    def tokens(self, texts: Iterable[str]) -> NDArray[np.int8]:
        """A row for each token of these texts, from `-LEVELS` to `LEVELS`."""
        stored = b"".join(self._read(_TOKENS, text) for text in texts)
        return np.frombuffer(stored, np.int8).reshape(-1, self.encoder.width)

    def close(self) -> None:
        self._cache.close()

    def _read(self, part: bytes, text: str) -> bytes:
        key = _key(part, text)
        return self._cache.get(key) or self._encode([text])[key]

    def _encode(self, texts: Sequence[str]) -> dict[bytes, bytes]:
        entries = {}
        for text, tokens in zip(texts, self.encoder.encode(texts), strict=True):
            ids = np.array(self.encoder.tokenize(text), np.int32)
            entries[_key(_WHOLE, text)] = unit(tokens.mean(axis=0)).tobytes() + ids.tobytes()
            entries[_key(_TOKENS, text)] = np.rint(sharpened(tokens) * LEVELS).astype(np.int8).tobytes()
        self._cache.put(entries)
        return entries


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.maximum(np.sqrt(np.square(vectors).sum(axis=-1, keepdims=True)), 1e-9)
    return vectors / lengths


def sharpened(tokens: Floats) -> Floats:
    """The tokens of a text all lean towards its overall sense. This brings out what is each one's own."""
    return unit(tokens - tokens.mean(axis=0) / 2)


def _key(part: bytes, text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16, person=part).digest()
