"""Matches a message to entries by meaning: first as whole texts, then token by token for the best few."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from turnout.routing.encoded import Embedding
from turnout.routing.encoder.vectors import LEVELS, Vectors, unit
from turnout.routing.lexical import Floats, Tables
from turnout.routing.tool_texts import ToolText

_ENTRIES_IN_MEMORY = 1024  # Token vectors are large, so the others' stay in the cache until they are needed.
_PRIOR_EXAMPLES = 20  # With fewer examples than this, what they have in common is mostly chance.
_ONE_THREAD = 1 << 18  # Multiplications; OpenBLAS's own threshold.
_NEIGHBOURS = 96  # From 100 on, OpenBLAS would solve with threads.
_RIDGE = 0.1  # Keeps two examples that are nearly the same from getting huge opposite votes.


class Detail(NamedTuple):
    """What a close look at one entry needs."""

    texts: Floats
    """A projected vector for each text."""
    tokens: NDArray[np.int8]
    rarity: Floats
    """For each token, from 0 to about 1. One that few entries have says more about this one."""
    shares: Floats
    """How much each token counts. They add up to 1."""


def semantic_tables(entries: Sequence[Sequence[ToolText]], vectors: Vectors) -> Tables:
    entries = [_for_encoder(texts) for texts in entries]
    vectors.encode_missing(given.text for texts in entries for given in texts)
    centres = np.zeros((len(entries), vectors.encoder.width), np.float32)
    offsets, held = [centres[:0]], [np.zeros(0, np.int32)]
    for number, texts in enumerate(entries):
        wholes, ids = zip(*(vectors.whole(given.text) for given in texts), strict=True)
        rows, weights = np.array(wholes), np.array([given.weight for given in texts])
        centres[number] = weights @ rows / weights.sum()
        offsets.append(rows[[given.kind == "example" for given in texts]] - centres[number])
        held.append(np.unique(np.concatenate(ids)))
    projection = _discounting(np.concatenate(offsets))
    return {
        "projection": projection,
        "plain_centres": unit(centres),
        "centres": unit(centres @ projection),
        "token_holders": np.append(np.bincount(np.concatenate(held)), 0),  # The last stands for all higher ids.
    }


class SemanticIndex:
    def __init__(self, tables: Tables, texts_at: Callable[[int], Sequence[ToolText]], vectors: Vectors) -> None:
        self._vectors = vectors
        self._texts_at = texts_at
        self._projection = np.ascontiguousarray(tables["projection"].T)
        self._plain_centres = tables["plain_centres"]
        self._centres = tables["centres"]
        self._holders = tables["token_holders"]
        self.detail = lru_cache(_ENTRIES_IN_MEMORY)(self._read_detail)

    def hold_all(self) -> bool:
        """Reads every entry's detail now, unless they are too many to keep in memory."""
        fits = len(self._centres) <= _ENTRIES_IN_MEMORY
        for entry in range(len(self._centres) if fits else 0):
            self.detail(entry)
        return fits

    def projected(self, vectors: Floats) -> Floats:
        """Rows of whole texts, in the space in which this corpus compares them."""
        return unit(product(self._projection, vectors.T).T)

    def match_texts(self, projected: Floats) -> Floats:
        """The cosine between one projected row and each entry."""
        return product(self._centres, projected.T)[:, 0]

    def nearest_among(self, entries: slice, others: slice) -> Floats:
        """For each of these entries, its cosine with the nearest of the others."""
        cosines: Floats = (self._centres[entries] @ self._centres[others].T).max(axis=1, initial=0)
        return cosines

    def match_plainly(self, message: Embedding, entries: Sequence[int]) -> Floats:
        """The cosine in the encoder's own space, which is the same in every catalog."""
        return self._plain_centres[entries] @ message.whole

    def match_tokens(self, message: Embedding, entries: Sequence[int]) -> tuple[Floats, NDArray[np.int64]]:
        """Cosines, with a row for each of the message's tokens and the entries' tokens end to end; and their starts."""
        vectors = [self.detail(entry).tokens for entry in entries]
        said = np.ascontiguousarray(message.tokens.T / LEVELS)
        return product(np.concatenate(vectors), said).T.copy(), np.cumsum([0, *map(len, vectors[:-1])])

    def vote(self, projected: Floats, entries: Sequence[int]) -> Floats:
        """Kernel ridge regression on these entries' texts nearest to the message: near 1 for its own, else near 0."""
        parts = [self.detail(entry).texts for entry in entries]
        texts, owners = np.concatenate(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        cosines = product(texts, projected.T)[:, 0]
        nearest = np.argsort(-cosines, kind="stable")[:_NEIGHBOURS]
        likeness = _kernel(product(texts[nearest], texts[nearest].T.copy())) + _RIDGE * np.eye(len(nearest))
        votes = np.linalg.solve(likeness, _kernel(cosines[nearest]))
        return np.bincount(owners[nearest], votes, len(parts)).astype(np.float32)

    def rarity(self, ids: NDArray[np.int32]) -> Floats:
        size = len(self._centres) + 1
        rarity: Floats = np.log1p(size / (self._holders.take(ids, mode="clip") + 1)) / np.log1p(size / 2)
        return rarity.astype(np.float32)

    def _read_detail(self, entry: int) -> Detail:
        texts = _for_encoder(self._texts_at(entry))
        wholes, ids = zip(*(self._vectors.whole(given.text) for given in texts), strict=True)
        rarity = self.rarity(np.concatenate(ids))
        shares = rarity * np.repeat(np.array([given.weight for given in texts], np.float32), [*map(len, ids)])
        tokens = self._vectors.tokens(given.text for given in texts)
        return Detail(self.projected(np.array(wholes)), tokens, rarity, shares / shares.sum())


def _for_encoder(texts: Sequence[ToolText]) -> list[ToolText]:
    return [given for given in texts if given.kind != "keyword"]


def _discounting(offsets: Floats) -> Floats:
    """Shrinks the directions in which one tool's examples differ, such as wording and language."""
    width = offsets.shape[1]
    if not len(offsets):
        return np.eye(width, dtype=np.float32)
    scatter = offsets.T @ offsets * width / (len(offsets) + _PRIOR_EXAMPLES)
    return np.linalg.inv(np.linalg.cholesky(scatter + np.eye(width))).astype(np.float32).T


def _kernel(cosines: Floats) -> Floats:
    return np.exp(2 * (cosines - 1))


def product(rows: NDArray[Any], columns: Floats) -> Floats:
    """A matrix product in steps too small for BLAS to use threads, which on a busy machine cost ten times the work."""
    step = max(1, _ONE_THREAD // columns.size)
    parts = [rows[at : at + step].astype(np.float32, copy=False) @ columns for at in range(0, len(rows) or 1, step)]
    return np.concatenate(parts)
