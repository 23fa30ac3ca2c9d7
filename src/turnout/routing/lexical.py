"""Matches a message to tools by its words: BM25 over stems, and a cosine over pieces of words, which forgives typos."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from turnout.language.words import FUNCTION_WORDS, skeleton, stem, words
from turnout.routing.passages import Passage

Floats: TypeAlias = NDArray[np.floating[Any]]

_SATURATION, _LENGTH_PENALTY = 1.2, 0.75  # BM25's usual k1 and b.
_LONGEST_WORD = 24  # What is longer is a code or a key.


class LexicalIndex:
    def __init__(self, documents: Sequence[Sequence[Passage]]) -> None:
        self._size = size = len(documents)
        counts = _Counts(documents)
        self._stems = _bm25(counts, stem)
        self._skeletons = _bm25(counts, skeleton)
        self._pieces = pieces = _Postings(counts, _pieces_of)
        self._rarity = np.log1p(size / pieces.holders).astype(np.float32)
        rarities = np.repeat(self._rarity, pieces.holders)
        pieces.weights *= rarities
        pieces.weights *= rarities / np.sqrt(np.bincount(pieces.tools, pieces.weights**2, size))[pieces.tools]

    def match(self, said: Sequence[str]) -> dict[str, Floats]:
        """Each measure has a value for every tool, which is 0 where it shares nothing with these normalised words.

        `telling` is `stems` without function words, which tell tools apart but do not show that any is meant.
        """
        content = [word for word in said if word not in FUNCTION_WORDS]
        telling = dict.fromkeys(map(stem, content))
        others = dict.fromkeys(stem(word) for word in said if word in FUNCTION_WORDS)
        by_telling, by_others = (self._stems.total(self._stems.known(stems)) for stems in (telling, others))
        by_skeletons = self._skeletons.total(self._skeletons.known(dict.fromkeys(map(skeleton, content))))

        pieces = dict.fromkeys(chain.from_iterable(map(_pieces_of, content)))
        known = self._pieces.known(pieces)
        # Pieces that no tool has count too, or a message about something else would match by its few familiar ones.
        unknown = (len(pieces) - len(known)) * math.log1p(self._size) ** 2
        length = math.sqrt(float(np.square(self._rarity[known]).sum()) + unknown) or 1
        return {
            "stems": (by_telling + by_others) / math.sqrt(len(telling) + len(others) or 1),
            "telling": by_telling / math.sqrt(len(telling) or 1),
            "skeletons": by_skeletons / math.sqrt(len(telling) or 1),
            "pieces": self._pieces.total(known) / length,
        }


def _bm25(counts: "_Counts", term_of: Callable[[str], str]) -> "_Postings":
    """Scaled so that one term adds less than 1 in a catalog of any size."""
    size = counts.size
    postings = _Postings(counts, lambda word: term_of(word).split())
    rarity = np.log1p((size - postings.holders + 0.5) / (postings.holders + 0.5)) / math.log(2 * size + 2)
    lengths = np.bincount(postings.tools, postings.weights, size)
    damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * lengths * size / (lengths.sum() or 1))
    postings.weights /= postings.weights + damping[postings.tools]
    postings.weights *= np.repeat(rarity, postings.holders)
    return postings


@lru_cache(maxsize=1 << 14)
def _pieces_of(word: str) -> list[str]:
    if word in FUNCTION_WORDS:
        return []
    padded = f" {word[:_LONGEST_WORD]} "
    return [padded[at : at + size] for size in (3, 4) for at in range(len(padded) - size + 1)]


class _Counts:
    """How much each word weighs in each tool, as three parallel arrays."""

    def __init__(self, documents: Sequence[Sequence[Passage]]) -> None:
        self.size = len(documents)
        self.vocabulary: dict[str, int] = {}
        bags = []
        for passages in documents:
            bag: dict[int, float] = defaultdict(float)
            for passage in passages:
                for word in dict.fromkeys(words(passage.text)):
                    bag[self.vocabulary.setdefault(word, len(self.vocabulary))] += passage.weight
            bags.append(bag)
        self.tools = np.repeat(np.arange(self.size), [len(bag) for bag in bags])
        self.words = np.fromiter(chain.from_iterable(bags), np.int64)
        self.weights = np.fromiter(chain.from_iterable(bag.values() for bag in bags), np.float32)


class _Postings:
    """For each term, the tools that hold it and its weight in each, stored end to end."""

    def __init__(self, counts: _Counts, terms_of: Callable[[str], list[str]]) -> None:
        self._size = counts.size
        self._numbers: dict[str, int] = {}
        terms = [
            [self._numbers.setdefault(term, len(self._numbers)) for term in terms_of(word)]
            for word in counts.vocabulary
        ]
        sizes = np.fromiter(map(len, terms), np.int64)
        repeats = sizes[counts.words]
        pairs = np.fromiter(chain.from_iterable(terms), np.int64)[_ranges(np.cumsum(sizes)[counts.words], repeats)]
        pairs = pairs * counts.size + np.repeat(counts.tools, repeats)
        order = pairs.argsort()
        pairs = pairs[order]
        firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
        self.weights: Floats = np.add.reduceat(np.repeat(counts.weights, repeats)[order], firsts)
        self.tools = (pairs[firsts] % counts.size).astype(np.int32)
        self.holders = np.bincount(pairs[firsts] // counts.size)
        self._ends = np.cumsum(self.holders)

    def known(self, terms: Iterable[str]) -> NDArray[np.int64]:
        return np.array([self._numbers[term] for term in terms if term in self._numbers], np.int64)

    def total(self, terms: NDArray[np.int64]) -> Floats:
        if not len(terms):
            return np.zeros(self._size, np.float32)
        entries = _ranges(self._ends[terms], self.holders[terms])
        return np.bincount(self.tools[entries], self.weights[entries], self._size).astype(np.float32)


def _ranges(ends: NDArray[np.int64], sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The positions from `end - size` up to `end`, for each pair in turn."""
    positions: NDArray[np.int64] = (ends - sizes.cumsum()).repeat(sizes)
    positions += np.arange(len(positions))
    return positions
