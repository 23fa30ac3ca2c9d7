"""Matches a message to tools by meaning: first as whole texts, then token by token for the best few."""

import hashlib
import logging
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from turnout.routing.encoder.cache import Cache
from turnout.routing.lexical import Floats
from turnout.routing.tool_texts import ToolText

if TYPE_CHECKING:
    from turnout.routing.encoder.inference import Encoder

logger = logging.getLogger(__name__)

_TEXTS_AT_ONCE = 64  # One write to the cache, and all that an interrupted start loses.
_ENCODING_THREADS = min(os.cpu_count() or 1, 4)
_TOOLS_IN_MEMORY = 1024  # Token vectors are large, so the other tools' stay in the cache until they are needed.
_PRIOR_EXAMPLES = 20  # With fewer examples than this, what they have in common is mostly chance.
_LEVELS = 127  # Token vectors are kept in eight bits.
_ONE_THREAD = 1 << 18  # Multiplications; OpenBLAS's own threshold.
_WORTH_A_NOTICE = 2000  # Texts; about ten seconds of encoding.
_NEIGHBOURS = 96  # From 100 on, OpenBLAS would solve with threads.
_RIDGE = 0.1  # Keeps two examples that are nearly the same from getting huge opposite votes.


class _Detail(NamedTuple):
    """What a close look at one tool needs."""

    texts: Floats
    tokens: NDArray[np.int8]
    shares: Floats
    """How much each token counts. They add up to 1."""


class SemanticIndex:
    def __init__(self, documents: Sequence[Sequence[ToolText]], encoder: "Encoder", cache: Cache) -> None:
        self._encoder = encoder
        self._cache = cache
        self._documents = [[p for p in passages if p.kind != "keyword"] for passages in documents]
        self._detail_of = lru_cache(_TOOLS_IN_MEMORY)(self._read_detail)
        self._encode_missing([passage.text for passages in self._documents for passage in passages])

        centres = np.zeros((len(documents), encoder.width), np.float32)
        offsets = [centres[:0]]
        self._holders: Counter[int] = Counter()
        for number, passages in enumerate(self._documents):
            self._holders.update({token for passage in passages for token in encoder.tokenize(passage.text)})
            vectors = self._read_texts(passages)
            centres[number] = np.average(vectors, axis=0, weights=[passage.weight for passage in passages])
            offsets.append(vectors[[passage.kind == "example" for passage in passages]] - centres[number])
        self._projection = _discounting(np.concatenate(offsets))
        self._plain_centres = unit(centres)
        self._centres = unit(centres @ self._projection)

    def match_texts(self, tokens: Floats) -> Floats:
        """The cosine between the message and each tool."""
        return _product(self._centres, self._projected(tokens.mean(axis=0)[None]).T)[:, 0]

    def match_plainly(self, tokens: Floats, tools: Sequence[int]) -> Floats:
        """The cosine in the encoder's own space, which is the same in every catalog."""
        return self._plain_centres[tools] @ unit(tokens.mean(axis=0))

    def match_tokens(self, tokens: Floats, tools: Sequence[int]) -> tuple[Floats, Floats]:
        """For each tool, how well it matches the message's tokens on average, and how well they match its own."""
        _, vectors, shares = zip(*map(self._detail_of, tools), strict=True)
        starts = np.cumsum([0, *map(len, vectors[:-1])])
        said = np.ascontiguousarray(_sharpened(tokens).T / _LEVELS)
        cosines = _product(np.concatenate(vectors), said).T.copy()
        explained = np.maximum.reduceat(cosines, starts, axis=1).mean(axis=0)
        return explained, np.add.reduceat(cosines.max(axis=0) * np.concatenate(shares), starts)

    def vote(self, tokens: Floats, tools: Sequence[int]) -> Floats:
        """Kernel ridge regression on these tools' texts nearest to the message: near 1 for its tool, else near 0."""
        parts = [self._detail_of(tool).texts for tool in tools]
        texts, owners = np.concatenate(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        cosines = _product(texts, self._projected(tokens.mean(axis=0)[None]).T)[:, 0]
        nearest = np.argsort(-cosines, kind="stable")[:_NEIGHBOURS]
        likeness = _kernel(_product(texts[nearest], texts[nearest].T.copy())) + _RIDGE * np.eye(len(nearest))
        votes = np.linalg.solve(likeness, _kernel(cosines[nearest]))
        return np.bincount(owners[nearest], votes, len(parts)).astype(np.float32)

    def _projected(self, vectors: Floats) -> Floats:
        return unit(_product(self._projection.T, vectors.T).T)

    def _read_detail(self, tool: int) -> _Detail:
        passages = self._documents[tool]
        stored = b"".join(self._read(b"tokens", passage.text) for passage in passages)
        tokens = [(token, passage.weight) for passage in passages for token in self._encoder.tokenize(passage.text)]
        # A token that few tools have says more about this one.
        shares = np.array([weight for _, weight in tokens], np.float32)
        shares *= np.log1p([(len(self._documents) + 1) / (self._holders[token] + 1) for token, _ in tokens])
        vectors = np.frombuffer(stored, np.int8).reshape(-1, self._encoder.width)
        return _Detail(self._projected(self._read_texts(passages)), vectors, shares / shares.sum())

    def _read_texts(self, passages: Sequence[ToolText]) -> Floats:
        return np.array([np.frombuffer(self._read(b"whole", passage.text), np.float32) for passage in passages])

    def _read(self, part: bytes, text: str) -> bytes:
        key = _key(part, text)
        if stored := self._cache.get(key):
            return stored
        self._cache.put(entries := self._encode([text]))
        return entries[key]

    def _encode_missing(self, texts: Sequence[str]) -> None:
        missing = sorted((text for text in set(texts) if self._cache.get(_key(b"whole", text)) is None), key=len)
        if len(missing) > _WORTH_A_NOTICE:
            logger.warning("Encoding %d texts of the catalog. Later starts reuse them.", len(missing))
        batches = [missing[start : start + _TEXTS_AT_ONCE] for start in range(0, len(missing), _TEXTS_AT_ONCE)]
        with ThreadPoolExecutor(_ENCODING_THREADS, "turnout-indexer") as pool:
            for entries in pool.map(self._encode, batches):
                self._cache.put(entries)

    def _encode(self, texts: Sequence[str]) -> dict[bytes, bytes]:
        entries = {}
        for text, tokens in zip(texts, self._encoder.encode(texts), strict=True):
            entries[_key(b"whole", text)] = unit(tokens.mean(axis=0)).tobytes()
            entries[_key(b"tokens", text)] = np.rint(_sharpened(tokens) * _LEVELS).astype(np.int8).tobytes()
        return entries


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return vectors / lengths


def _discounting(offsets: Floats) -> Floats:
    """Shrinks the directions in which one tool's examples differ, such as wording and language."""
    width = offsets.shape[1]
    scatter = offsets.T @ offsets * width / (len(offsets) + _PRIOR_EXAMPLES)
    return np.linalg.inv(np.linalg.cholesky(scatter + np.eye(width))).astype(np.float32).T


def _kernel(cosines: Floats) -> Floats:
    return np.exp(2 * (cosines - 1))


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
