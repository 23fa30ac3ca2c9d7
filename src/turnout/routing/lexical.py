"""Matches a message to tools by its words: BM25 over stems, and a cosine over pieces of words, which forgives typos."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from turnout.language.words import FUNCTION_WORDS, stem, words
from turnout.routing.passages import Passage

Floats: TypeAlias = NDArray[np.float32]

_SATURATION, _LENGTH_PENALTY = 1.2, 0.75  # BM25's usual k1 and b.
_LONGEST_WORD = 24  # What is longer is a code or a key.


@dataclass(frozen=True, slots=True)
class WordMatch:
    """Each array has a value for every tool, which is 0 where nothing is shared."""

    stems: Floats
    telling: Floats
    """The same without function words, which tell tools apart but do not show that any is meant."""
    pieces: Floats


class LexicalIndex:
    def __init__(self, documents: Sequence[Sequence[Passage]]) -> None:
        self._size = size = len(documents)
        counts = _Counts(documents)

        self._stems = stems = _Postings(counts, lambda word: [stem(word)])
        rarity = np.log1p((size - stems.holders + 0.5) / (stems.holders + 0.5)) / math.log(2 * size + 2)
        lengths = np.bincount(stems.tools, stems.weights, size)
        damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * lengths * size / (lengths.sum() or 1))
        stems.weights /= stems.weights + damping[stems.tools]
        stems.weights *= np.repeat(rarity, stems.holders)

        self._pieces = pieces = _Postings(counts, _pieces_of)
        self._rarity = np.log1p(size / pieces.holders).astype(np.float32)
        pieces.weights *= np.repeat(self._rarity, pieces.holders)
        pieces.weights /= np.sqrt(np.bincount(pieces.tools, pieces.weights**2, size))[pieces.tools]
        pieces.weights *= np.repeat(self._rarity, pieces.holders)

    def match(self, said: Sequence[str]) -> WordMatch:
        """`said` are the message's normalised words."""
        telling = dict.fromkeys(stem(word) for word in said if word not in FUNCTION_WORDS)
        others = dict.fromkeys(stem(word) for word in said if word in FUNCTION_WORDS)
        by_telling = self._stems.total(self._stems.known(telling), self._size)
        by_others = self._stems.total(self._stems.known(others), self._size)
        pieces = dict.fromkeys(chain.from_iterable(map(_pieces_of, said)))
        known = self._pieces.known(pieces)
        # Pieces that no tool has count too, or a message about something else would match by its few familiar ones.
        unknown = (len(pieces) - len(known)) * math.log1p(self._size) ** 2
        length = math.sqrt(float(np.square(self._rarity[known]).sum()) + unknown) or 1
        return WordMatch(
            stems=(by_telling + by_others) / math.sqrt(len(telling) + len(others) or 1),
            telling=by_telling / math.sqrt(len(telling) or 1),
            pieces=self._pieces.total(known, self._size) / length,
        )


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

    def total(self, terms: NDArray[np.int64], size: int) -> Floats:
        entries = _ranges(self._ends[terms], self.holders[terms])
        return np.bincount(self.tools[entries], self.weights[entries], size).astype(np.float32)


def _ranges(ends: NDArray[np.int64], sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The positions from `end - size` up to `end`, for each pair in turn."""
    positions = (ends - sizes.cumsum()).repeat(sizes)
    positions += np.arange(len(positions))
    return positions
