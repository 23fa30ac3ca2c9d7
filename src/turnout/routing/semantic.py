"""Matches a message to tools by meaning: first as whole texts, then token by token for the best few."""

import hashlib
import logging
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from turnout.routing.cache import Cache
from turnout.routing.lexical import Floats
from turnout.routing.passages import Passage

if TYPE_CHECKING:
    from turnout.routing.encoder import Encoder

logger = logging.getLogger(__name__)

_TEXTS_AT_ONCE = 256
_TOOLS_IN_MEMORY = 1024  # Token vectors are large, so the other tools' stay in the cache until they are needed.
_PRIOR_EXAMPLES = 20  # With fewer examples than this, what they have in common is mostly chance.
_LEVELS = 127
_ONE_THREAD = 1 << 18  # Multiplications; OpenBLAS's own threshold.
_WORTH_A_NOTICE = 2000


class SemanticIndex:
    def __init__(self, documents: Sequence[Sequence[Passage]], encoder: "Encoder", cache: Cache) -> None:
        self._encoder = encoder
        self._cache = cache
        self._documents = [[p for p in passages if p.kind != "keyword"] for passages in documents]
        self._tokens_of = lru_cache(_TOOLS_IN_MEMORY)(self._read_tokens)
        self._encode_missing([passage.text for passages in self._documents for passage in passages])

        centres = np.zeros((len(documents), encoder.width), np.float32)
        offsets = [centres[:0]]
        for number, passages in enumerate(self._documents):
            vectors = np.array([np.frombuffer(self._read(b"whole", p.text), np.float32) for p in passages])
            centres[number] = np.average(vectors, axis=0, weights=[passage.weight for passage in passages])
            offsets.append(vectors[[passage.kind == "example" for passage in passages]] - centres[number])
        self._projection = _discounting(np.concatenate(offsets))
        self._plain_centres = unit(centres)
        self._centres = unit(centres @ self._projection)

    def match_texts(self, tokens: Floats) -> Floats:
        """The cosine between the message and each tool."""
        said = unit(_product(self._projection.T, tokens.mean(axis=0)[:, None])[:, 0])
        return _product(self._centres, said[:, None])[:, 0]

    def match_plainly(self, tokens: Floats, tools: Sequence[int]) -> Floats:
        """The cosine in the encoder's own space, which is the same in every catalog."""
        return self._plain_centres[tools] @ unit(tokens.mean(axis=0))

    def match_tokens(self, tokens: Floats, tools: Sequence[int]) -> tuple[Floats, Floats]:
        """For each tool, how well it matches the message's tokens on average, and how well they match its own."""
        vectors, shares = zip(*map(self._tokens_of, tools), strict=True)
        starts = np.cumsum([0, *map(len, vectors[:-1])])
        said = np.ascontiguousarray(_sharpened(tokens).T / _LEVELS)
        cosines = _product(np.concatenate(vectors), said).T.copy()
        explained = np.maximum.reduceat(cosines, starts, axis=1).mean(axis=0)
        return explained, np.add.reduceat(cosines.max(axis=0) * np.concatenate(shares), starts)

    def _read_tokens(self, tool: int) -> tuple[NDArray[np.int8], Floats]:
        passages = self._documents[tool]
        stored = [np.frombuffer(self._read(b"tokens", passage.text), np.int8) for passage in passages]
        parts = [part.reshape(-1, self._encoder.width) for part in stored]
        weights = np.repeat([passage.weight for passage in passages], [len(part) for part in parts])
        return np.concatenate(parts), (weights / weights.sum()).astype(np.float32)

    def _read(self, part: bytes, text: str) -> bytes:
        key = _key(part, text)
        return self._cache.get(key) or self._encode([text])[key]

    def _encode_missing(self, texts: Sequence[str]) -> None:
        missing = sorted((text for text in set(texts) if self._cache.get(_key(b"whole", text)) is None), key=len)
        if len(missing) > _WORTH_A_NOTICE:
            logger.warning("Encoding %d texts of the catalog. Later starts reuse them.", len(missing))
        for start in range(0, len(missing), _TEXTS_AT_ONCE):
            self._encode(missing[start : start + _TEXTS_AT_ONCE])

    def _encode(self, texts: Sequence[str]) -> dict[bytes, bytes]:
        entries = {}
        for text, tokens in zip(texts, self._encoder.encode(texts), strict=True):
            entries[_key(b"whole", text)] = unit(tokens.mean(axis=0)).tobytes()
            entries[_key(b"tokens", text)] = np.rint(_sharpened(tokens) * _LEVELS).astype(np.int8).tobytes()
        self._cache.put(entries)
        return entries


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return vectors / lengths


def _discounting(offsets: Floats) -> Floats:
    """Shrinks the directions in which one tool's examples differ, such as wording and language."""
    width = offsets.shape[1]
    scatter = offsets.T @ offsets * width / (len(offsets) + _PRIOR_EXAMPLES)
    return np.linalg.inv(np.linalg.cholesky(scatter + np.eye(width))).astype(np.float32).T


def _product(rows: NDArray[Any], columns: Floats) -> Floats:
    """A matrix product in steps too small for BLAS to use threads, which on a busy machine cost ten times the work."""
    step = max(1, _ONE_THREAD // columns.size)
    parts = [rows[at : at + step].astype(np.float32, copy=False) @ columns for at in range(0, len(rows) or 1, step)]
    return np.concatenate(parts)


def _sharpened(tokens: Floats) -> Floats:
    """The tokens of a text all lean towards its overall sense. This brings out what is each one's own."""
    return unit(tokens - tokens.mean(axis=0) / 2)


def _key(part: bytes, text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16, person=part).digest()
