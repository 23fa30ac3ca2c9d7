"""A message as normalised words, numbers and marks, and the look-up of phrases among them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from turnout.language.ar.morphology import PARTICLES
from turnout.language.arabizi import read_arabizi
from turnout.language.text import normalize, origins

T = TypeVar("T")

_TOKEN = re.compile(
    r"""
      \d+(?:-\d+){2,}                               # 2027-03-25
    | \d\d?\ /\ \d\d?\ /\ \d{4}
    | \d{1,3}(?:[,\u066c]\d{3})+(?:[.\u066b]\d+)?(?!\d)  # 1,250.50
    | \d+(?:[.\u066b:/]\d+)*                   # 5.30, 17:00, 25/3
    | [a-z]+(?:'[a-z]+)?
    | [^\W\da-z_]+
    | \S | \n
    """,
    re.VERBOSE,
)
_SHORT = 300  # Characters. Only short texts are cached, which bounds the cache.
_DOUBLED = re.compile(r"([^\W\d])\1+")
_DRAWN_OUT = re.compile(r"([^\W\d])\1\1+")


class Token(NamedTuple):
    text: str
    """Normalised, without apostrophes. `start` and `end` index the raw text."""
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    return list(_tokenize_short(text)) if len(text) <= _SHORT else _tokenize(text)


def _tokenize(text: str) -> list[Token]:
    """An Arabizi word is a token in Arabic, so every rule reads it as it reads Arabic."""
    tokens, position = [], 0
    for start, end, reading in read_arabizi(text):
        tokens += _as_written(text[position:start], position)
        tokens += [Token(word, start, end) for word in reading.split()]
        position = end
    return tokens + _as_written(text[position:], position)


def _as_written(text: str, offset: int) -> list[Token]:
    folded = normalize(text)
    places = range(len(text) + 1) if text.isascii() else origins(text)
    return [
        Token(match[0].replace("'", "") or "'", offset + places[match.start()], offset + places[match.end()])
        for match in _TOKEN.finditer(folded)
    ]


_tokenize_short = lru_cache(maxsize=512)(_tokenize)  # A message is read many times over: for dates, numbers, a yes.


def word_set(listing: str) -> frozenset[str]:
    return frozenset(_listed(listing)) - {"\n"}


def _listed(listing: str) -> list[str]:
    """The tokens of a pack's own words, which hold no Arabizi and need no positions."""
    return [word.replace("'", "") or "'" for word in _TOKEN.findall(normalize(listing))]


def touches(tokens: Sequence[Token], index: int) -> bool:
    """Whether no space lies between this token and the one before it."""
    return 0 < index < len(tokens) and tokens[index - 1].end == tokens[index].start


def text_at(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""


class Hit(NamedTuple, Generic[T]):
    meaning: T
    stop: int
    """The index of the token after the phrase."""
    particle: str


class Lexicon(Generic[T]):
    """Phrases by meaning, each meaning's separated by commas. The longest phrase wins.

    `particles` finds an Arabic word behind an attached "and", "at" or "to". A letter typed three times or more
    counts once, as in "pleeease"; with `stretched`, so does one typed twice, as in "noo".
    """

    def __init__(self, phrases: Mapping[T, str], *, particles: bool = False, stretched: bool = False) -> None:
        self._particles = PARTICLES if particles else {}
        self._repeats = _DOUBLED if stretched else _DRAWN_OUT
        self._by_first_word: dict[str, list[tuple[list[str], T]]] = {}
        for meaning, listing in phrases.items():
            for phrase in listing.split(","):
                first, *rest = map(self._spelling, _listed(" ".join(phrase.split())))
                self._by_first_word.setdefault(first, []).append((rest, meaning))
        for entries in self._by_first_word.values():
            entries.sort(key=lambda entry: -len(entry[0]))

    def match(self, tokens: Sequence[Token], index: int) -> Hit[T] | None:
        if index >= len(tokens):
            return None
        for particle, stem in self._stems(self._spelling(tokens[index].text)):
            for rest, meaning in self._by_first_word.get(stem, ()):
                stop = index + 1 + len(rest)
                if [self._spelling(token.text) for token in tokens[index + 1 : stop]] == rest:
                    return Hit(meaning, stop, particle)
        return None

    def may_start(self, word: str) -> bool:
        return any(stem in self._by_first_word for _, stem in self._stems(self._spelling(word)))

    def read(self, tokens: Sequence[Token]) -> Iterator[tuple[T | None, Token]]:
        """Each phrase as one token with its meaning, and each other token with None."""
        index = 0
        while index < len(tokens):
            hit = self.match(tokens, index)
            stop = hit.stop if hit else index + 1
            yield (hit.meaning if hit else None), tokens[index]._replace(end=tokens[stop - 1].end)
            index = stop

    def _spelling(self, word: str) -> str:
        return _without_repeats(self._repeats, word)

    def _stems(self, word: str) -> Iterator[tuple[str, str]]:
        yield "", word
        if len(word) > 2 and not word.isascii():
            for particle, article in self._particles.items():
                if word.startswith(particle):
                    yield particle, article + word[len(particle) :]


@lru_cache(maxsize=1 << 12)
def _without_repeats(repeats: re.Pattern[str], word: str) -> str:
    return repeats.sub(lambda run: run[1], word)
