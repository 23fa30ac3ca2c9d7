"""Finds the Arabic word that a word in Latin letters spells."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from turnout.language.ar import morphology as arabic
from turnout.language.en.romanized import Romanized
from turnout.language.packs import by_word, heard
from turnout.language.text import normalize, words
from turnout.language.words import stem

_PACKS = heard(Romanized)
_DOUBLED = re.compile(r"(.)\1+")
_SHORT = re.compile("[aeiou](?![iu])")
# What a reading costs. Arabic leaves short vowels unwritten, so passing over one is nearly free.
_SHORT_VOWEL, _RARE, _AFFIX = 1, 3, 4
_DEAREST = 10  # Past this, a reading explains the word by too many exceptions.
_SHORTEST_BASE = 3  # Letters. Under an affix, a shorter word would match by chance.
_LONGEST = 24  # Letters. No word is longer.

Spelling = tuple[str, str, int]  # Latin letters, Arabic letters, cost.


def _spellings(listed: Mapping[str, str], cost: int) -> list[Spelling]:
    return [(latin.strip(" -"), letter, cost) for letter, forms in listed.items() for latin in forms.split(",")]


_INNER = _spellings(_PACKS.letters, 0) + _spellings(_PACKS.rare_letters, _RARE)
_FIRST = [entry for entry in _INNER if entry[1] not in _PACKS.first_letters] + _spellings(_PACKS.first_letters, 0)
_LAST = _spellings(_PACKS.last_letters, 0)
_LOANS = _spellings(_PACKS.loan_letters, _SHORT_VOWEL)
_ARTICLES = by_word(_PACKS.articles)


class Spellings:
    """The words of some texts, ready to be found by sound. With `loans`, English spellings count: "netflix"."""

    def __init__(self, texts: Iterable[str], *, loans: bool = False) -> None:
        found = {word for text in texts for word in words(text)}
        self.latin = frozenset(word for word in found if word.isascii())
        written = {word for word in found if arabic.WORD.fullmatch(word)}
        bare = {word.removeprefix(arabic.ARTICLE) for word in written}
        self._words = written | {word for word in bare if len(word) >= _SHORTEST_BASE}
        self._bases = {base for word in self._words for base in (word, stem(word)) if len(base) >= _SHORTEST_BASE}
        self._starts = {word[:end] for word in self._words | self._bases for end in range(len(word) + 1)}
        self._loans = _LOANS if loans else []
        self.find = lru_cache(1 << 12)(self._find)

    def _find(self, latin: str, affixes: bool = False) -> str | None:
        """The likeliest word, with its article. With `affixes`, it may also have an ending or a verb's prefix."""
        if len(latin) > _LONGEST or not self._words:
            return None
        readings = [*self._readings(latin, affixes)]
        for spelled, article in _ARTICLES.items():
            if latin.startswith(spelled):
                rest = self._readings(latin[len(spelled) :], affixes)
                readings += [(cost + _RARE, article + word) for cost, word in rest if len(word) >= _SHORTEST_BASE]
        return min(readings)[1] if readings else None

    def _readings(self, latin: str, affixes: bool) -> Iterator[tuple[int, str]]:
        latin = _DOUBLED.sub(r"\1", latin)
        for prefix in ("", *(_PACKS.prefixes if affixes else ())):
            for cost, word in self._walk(latin, prefix, affixes):
                base = word[len(prefix) :]
                if base in (self._bases if prefix else self._words):
                    yield cost + _AFFIX * bool(prefix), word
                elif affixes and any(base.removesuffix(end) in self._bases for end in _PACKS.suffixes):
                    yield cost + _AFFIX * (1 + bool(prefix)), word

    def _walk(self, latin: str, prefix: str, endings: bool) -> Iterator[tuple[int, str]]:
        """Every way to write all of `latin` that stays on the path to some word."""
        waiting, cheapest = [(0, "", 0)], dict[tuple[int, str], int]()
        while waiting:
            at, written, cost = waiting.pop()
            if cost >= cheapest.get((at, written), _DEAREST + 1) or not self._may_open(written, prefix, endings):
                continue
            cheapest[at, written] = cost
            if at == len(latin):
                yield cost, written
            elif written and _SHORT.match(latin, at) and (at + 1 < len(latin) or self._loans):
                waiting.append((at + 1, written, cost + _SHORT_VOWEL))
            for spelled, letters, price in (*(_INNER if written else _FIRST), *self._loans):
                if latin.startswith(spelled, at):
                    waiting.append((at + len(spelled), written + letters, cost + price))
            waiting += [(len(latin), written + end, cost) for spelled, end, _ in _LAST if latin[at:] == spelled]

    def _may_open(self, written: str, prefix: str, endings: bool) -> bool:
        if not written.startswith(prefix):
            return prefix.startswith(written)
        base = written[len(prefix) :]
        return base in self._starts or (endings and (base[:-1] in self._bases or base[:-2] in self._bases))


@lru_cache(maxsize=1 << 12)
def sounds_like(word: str, other: str) -> bool:
    """Whether one of two words is the other in Latin letters, with or without the article."""
    latin, written = sorted((normalize(word), normalize(other)))
    if not latin.isascii() or written.isascii() or len(written) < _SHORTEST_BASE:
        return False
    return Spellings([written], loans=True).find(latin) is not None
