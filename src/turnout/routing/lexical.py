"""Matches a message to tools by its words: BM25 over stems, and a cosine over pieces of words, which forgives typos."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from turnout.language.words import FUNCTION_WORDS, skeleton, stem, words
from turnout.routing.tool_texts import ToolText

Floats: TypeAlias = NDArray[np.floating[Any]]
Tables: TypeAlias = dict[str, NDArray[Any]]

_SATURATION, _LENGTH_PENALTY = 1.2, 0.75  # BM25's usual k1 and b.
_LONGEST_WORD = 24  # What is longer is a code or a key.
_WHOLE = 0.99


def lexical_tables(documents: Sequence[Sequence[ToolText]]) -> Tables:
    size = len(documents)
    counts = _Counts(documents)
    pieces = _Postings(counts, _pieces_of)
    rarity = np.log1p(size / pieces.holders).astype(np.float32)
    rarities = np.repeat(rarity, pieces.holders)
    pieces.weights *= rarities
    pieces.weights *= rarities / np.sqrt(np.bincount(pieces.tools, pieces.weights**2, size))[pieces.tools]
    # They lie end to end, so that a message is matched in one pass over them.
    postings = {"pieces": pieces, "stems": _bm25(counts, stem), "skeletons": _bm25(counts, skeleton)}
    postings["titles"] = _titles(documents)
    return {
        **{name: _packed(table.numbers) for name, table in postings.items()},
        "vocabulary": _packed(counts.vocabulary),
        "squared_rarity": np.square(rarity),
        "tools": np.concatenate([table.tools for table in postings.values()]),
        "weights": np.concatenate([table.weights for table in postings.values()]),
        "holders": np.concatenate([table.holders for table in postings.values()]),
    }


def _packed(terms: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(terms).encode(), np.uint8)


def _unpacked(terms: NDArray[np.uint8]) -> list[str]:
    return terms.tobytes().decode().splitlines()


class LexicalIndex:
    def __init__(self, tables: Tables, size: int) -> None:
        self._size = size
        numbers = count()
        self._pieces, self._stems, self._skeletons, self._titles = (
            dict(zip(_unpacked(tables[name]), numbers, strict=False))
            for name in ("pieces", "stems", "skeletons", "titles")
        )
        self._squared_rarity: list[float] = tables["squared_rarity"].tolist()
        self._tools, self._weights, self._holders = tables["tools"], tables["weights"], tables["holders"]
        self._ends = np.cumsum(self._holders)
        self._vocabulary = tables["vocabulary"]

    def vocabulary(self) -> list[str]:
        return _unpacked(self._vocabulary)

    def rarities(self, said: Iterable[str]) -> list[float]:
        """For each word, more the fewer entries have its stem."""
        numbers = (self._stems.get(stem(word)) for word in said)
        holders = (0 if number is None else self._holders.item(number) for number in numbers)
        return [math.log1p((self._size + 1) / (held + 1)) for held in holders]

    def match(self, said: Sequence[str]) -> dict[str, Floats]:
        """Each measure has a value for every tool, which is 0 where it shares nothing with these normalised words.

        `telling` is `stems` without function words, which tell tools apart but do not show that any is meant.
        `in_title` is above 0 only where the words hold the whole of a title, which a long description would drown.
        """
        content = [word for word in said if word not in FUNCTION_WORDS]
        telling = dict.fromkeys(map(stem, content))
        others = dict.fromkeys(stem(word) for word in said if word in FUNCTION_WORDS)
        skeletons = dict.fromkeys(map(skeleton, content))
        pieces = dict.fromkeys(chain.from_iterable(map(_pieces_of, content)))
        known = _known(self._pieces, pieces)
        by_pieces, by_telling, by_others, by_skeletons, by_titles = self._totals(
            known,
            _known(self._stems, telling),
            _known(self._stems, others),
            _known(self._skeletons, skeletons),
            _known(self._titles, telling),
        )
        # Pieces that no tool has count too, or a message about something else would match by its few familiar ones.
        unknown = (len(pieces) - len(known)) * math.log1p(self._size) ** 2
        length = math.sqrt(sum(self._squared_rarity[piece] for piece in known) + unknown) or 1
        return {
            "stems": (by_telling + by_others) / math.sqrt(len(telling) + len(others) or 1),
            "telling": by_telling / math.sqrt(len(telling) or 1),
            "skeletons": by_skeletons / math.sqrt(len(telling) or 1),
            "pieces": by_pieces / length,
            "in_title": (by_titles > _WHOLE) / np.float32(math.sqrt(len(telling) or 1)),
        }

    def _totals(self, *groups: list[int]) -> Floats:
        """A row for each group of terms, with their summed weights in each tool."""
        numbered = [(term, row * self._size) for row, group in enumerate(groups) for term in group]
        terms, rows = np.array(numbered, np.int64).reshape(-1, 2).T
        holders = self._holders[terms]
        entries = _ranges(self._ends[terms], holders)
        cells = rows.repeat(holders) + self._tools[entries]
        totals = np.bincount(cells, self._weights[entries], len(groups) * self._size)
        return totals.astype(np.float32).reshape(len(groups), self._size)


def _known(numbers: dict[str, int], terms: Iterable[str]) -> list[int]:
    return [numbers[term] for term in terms if term in numbers]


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


def _titles(documents: Sequence[Sequence[ToolText]]) -> "_Postings":
    """The stems of a title share a weight of 1. A title of one word is matched well enough as any other word."""
    titles = [[ToolText("keyword", given.title, 1) for given in texts if given.title] for texts in documents]
    postings = _Postings(_Counts(titles), lambda word: [] if word in FUNCTION_WORDS else [stem(word)])
    sizes = np.bincount(postings.tools)[postings.tools]
    postings.weights = ((sizes > 1) / sizes).astype(np.float32)
    return postings


@lru_cache(maxsize=1 << 14)
def _pieces_of(word: str) -> list[str]:
    if word in FUNCTION_WORDS:
        return []
    padded = f" {word[:_LONGEST_WORD]} "
    return [padded[at : at + size] for size in (3, 4) for at in range(len(padded) - size + 1)]


class _Counts:
    """How much each word weighs in each tool, as three parallel arrays."""

    def __init__(self, documents: Sequence[Sequence[ToolText]]) -> None:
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
        self.numbers: dict[str, int] = {}
        terms = [
            [self.numbers.setdefault(term, len(self.numbers)) for term in terms_of(word)] for word in counts.vocabulary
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


def _ranges(ends: NDArray[np.int64], sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The positions from `end - size` up to `end`, for each pair in turn."""
    positions: NDArray[np.int64] = (ends - sizes.cumsum()).repeat(sizes)
    positions += np.arange(len(positions))
    return positions
