"""One message, cut into tokens that keep the person's own spelling."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal, TypeVar

import regex

from turnout.catalog.sensitive import is_sensitive
from turnout.extraction.vocabulary import FILLERS, LINKS, WORDS
from turnout.language.amounts import Amount, find_amounts
from turnout.language.ar import morphology as arabic
from turnout.language.arabizi import is_arabizi, read_arabizi
from turnout.language.detect import detect_language
from turnout.language.durations import Duration, find_durations
from turnout.language.moments import Moment, find_moments
from turnout.language.negation import is_correction, is_negated
from turnout.language.numbers import Number, find_numbers
from turnout.language.ranges import Range, find_ranges
from turnout.language.text import SENTENCE_ENDS, normalize
from turnout.language.words import stem

T = TypeVar("T")

URL = r"""(?:https?://|www\.)[^\s<>"'“”«»\u060c]*[^\s<>"'“”«»\u060c.,;:!?\u061f)]"""
_TOKEN = regex.compile(
    URL
    + r"""
    | [\p{Arabic}&&\p{L}][[\p{Arabic}&&\p{L}]\p{M}\u0640]*
    | (?<!\w)(?:\p{Lu}\.){2,}+ | (?<!\w)(?:\p{Lu}|Dr|Mr|Mrs|Ms|St)\.(?=\ \p{Lu})
    | (?:(?<!\S)[~.]?/)? [\w--[\p{Arabic}&&\p{L}]]++
      (?: (?:[-+/@'’&\\] | \.(?!\p{Lu}(?:\p{Ll}|\s)) | (?<=\d)[:,](?=\d)) [\w--[\p{Arabic}&&\p{L}]]++ )*+
    | [^\s\p{Cf}] | \n""",
    regex.VERBOSE | regex.VERSION1,
)
_QUOTED = regex.compile(
    r""""([^"]{1,2000})" | “([^“”]{1,2000})” | «([^«»]{1,2000})» | `([^`]{1,2000})` | (?<=\s)"([^"]{1,2000})$
    | (?<!\w)['‘]((?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,2000}+)['’](?!\w)""",
    regex.VERBOSE,
)
_FOREIGN_DIGIT = regex.compile(r"[^\D0-9]")
_END_CHARS = 1500  # Read at each end of a long text: a request stands before or after what was pasted.
GAP = "⋯"
"""Stands for the unread middle of a long text."""


@dataclass(frozen=True, slots=True)
class Token:
    raw: str
    word: str
    """Normalised."""
    key: str
    """Its stem, without a first letter that may be an Arabic particle."""
    keys: frozenset[str]
    """Every stem that it may have."""
    is_mark: bool
    filler: bool
    """Punctuation, or a word that is never a value by itself."""


@lru_cache(maxsize=1 << 14)
def _token(raw: str) -> Token:
    word = normalize(raw)
    bare = word.removesuffix("'s")
    key = min(stem(bare), stem(arabic.ONE_LETTER_PARTICLES.sub("", bare)), key=len)
    keys = {stem(bare), stem(arabic.ONE_LETTER_PARTICLES.sub("", bare))}
    if bare.endswith("s") and bare.isascii():
        keys.add(stem(bare[:-1]))
    if len(parts := bare.replace("_", "-").split("-")) > 1:
        keys.update(stem(part) for part in ("".join(parts), *parts) if part.isalpha())
    filler = word in FILLERS or word.removeprefix(arabic.AND) in FILLERS
    is_mark = not any(map(str.isalnum, word))
    return Token(raw, word, key, frozenset(keys), is_mark, is_mark or (filler and raw not in WORDS.names_like_fillers))


def _read_as(token: Token, word: str) -> Token:
    read = _token(word)
    return replace(read, raw=token.raw, keys=read.keys | token.keys)


class Passage:
    """A span is a `range` of token positions."""

    def __init__(self, text: str, now: datetime, expecting: Literal["date", "time"] | None = None) -> None:
        self.text, self.now, self.expecting = text, now, expecting
        found = list(_TOKEN.finditer(text))
        self.tokens = [_token(match[0]) for match in found]
        self.starts = [match.start() for match in found]
        self.ends = [match.end() for match in found]
        self._negated: dict[range, bool] = {}
        self._ranges: dict[bool, list[Range]] = {}
        for start, end, reading in read_arabizi(text):
            *articles, last = self.span(start, end)
            for position in articles:
                self.tokens[position] = replace(_token("the"), raw=self.tokens[position].raw)
            if self.ends[last] == end:
                self.tokens[last] = _read_as(self.tokens[last], reading.split()[-1])

    def respelled(self, spell: Callable[[str], str | None]) -> "Passage":
        """The same message, with each word as `spell` reads it."""
        other = copy(self)
        words = (None if token.filler else spell(normalize(token.raw)) for token in self.tokens)
        other.tokens = [
            _read_as(token, word) if word else token for token, word in zip(self.tokens, words, strict=True)
        ]
        return other

    def span(self, start: int, end: int) -> range:
        """The tokens that these characters touch."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def raw(self, span: range) -> str:
        return self.text[self.starts[span.start] : self.ends[span.stop - 1]]

    def word(self, position: int) -> str:
        return self.tokens[position].word if 0 <= position < len(self.tokens) else ""

    def keys(self, position: int) -> frozenset[str]:
        return self.tokens[position].keys if 0 <= position < len(self.tokens) else frozenset()

    def is_filler(self, position: int) -> bool:
        return not 0 <= position < len(self.tokens) or self.tokens[position].filler

    def opens_sentence(self, position: int) -> bool:
        return position == 0 or self.word(position - 1) in SENTENCE_ENDS

    def inside_names(self, proper: list[bool]) -> Iterator[int]:
        """The small words between two proper names, as in "Lord of the Rings"."""
        for position in range(1, len(proper) - 1):
            if proper[position - 1] and self.word(position) in WORDS.inside_names:
                ahead = position + 1 + (self.word(position + 1) == "the")
                if proper[ahead : ahead + 1] == [True]:
                    yield from range(position, ahead)

    def negates(self, span: range) -> bool:
        if span not in self._negated:
            self._negated[span] = is_negated(self.text, self.starts[span.start], self.ends[span.stop - 1])
        return self._negated[span]

    def corrects(self, span: range) -> bool:
        return is_correction(self.text, self.starts[span.start])

    @cached_property
    def numbers(self) -> list[Number]:
        return find_numbers(self.text)

    @cached_property
    def amounts(self) -> list[Amount]:
        def is_timed(number: Number) -> bool:
            return self.expecting is None and self.span(number.start, number.end).start in self.timed

        return find_amounts(self.text, is_timed) if self.numbers else []

    @cached_property
    def long_amounts(self) -> list[range]:
        """Those of several tokens, which a piece of free text could cut."""
        spans = (self.span(amount.start, amount.end) for amount in self.amounts)
        return [span for span in spans if len(span) > 1]

    @cached_property
    def durations(self) -> list[Duration]:
        return find_durations(self.text)

    def ranges(self, *, bare_hours: bool) -> list[Range]:
        if bare_hours not in self._ranges:
            self._ranges[bare_hours] = find_ranges(self.text, self.now, bare_hours=bare_hours)
        return self._ranges[bare_hours]

    @cached_property
    def changes(self) -> bool:
        """Whether it speaks of moving or changing something."""
        return any(token.word in WORDS.changing for token in self.tokens)

    @cached_property
    def moments(self) -> list[Moment]:
        return find_moments(self.text, self.now, expecting=self.expecting)

    @cached_property
    def timed(self) -> set[int]:
        """The tokens that belong to a date or a time."""
        return {position for moment in self.moments for position in self.span(moment.start, moment.end)}

    @cached_property
    def counted(self) -> set[int]:
        """The tokens that belong to a number."""
        return {position for amount in self.amounts for position in self.span(amount.start, amount.end)}

    @cached_property
    def secrets(self) -> set[int]:
        """The tokens that follow words such as "the password is". No parameter may take them."""
        found = set()
        for position, token in enumerate(self.tokens):
            if token.word.isascii() and is_sensitive(f"{self.word(position - 1)}_{token.word}") and not token.filler:
                ahead = range(position + 1, min(position + 5, len(self.tokens)))
                value = next((index for index in ahead if self.word(index) not in LINKS), None)
                if value is not None and self.word(value - 1) in ("is", ":", "=", '"', "'"):
                    found.add(value)
        return found

    @cached_property
    def is_arabic(self) -> bool:
        return detect_language(self.text) == "ar"

    @cached_property
    def has_arabic(self) -> bool:
        return self.is_arabic or is_arabizi(self.text)

    @cached_property
    def quotes(self) -> list[range]:
        spans = (self.span(*match.span(match.lastindex or 0)) for match in _QUOTED.finditer(self.text))
        return [span for span in spans if span]

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each stem occurs."""
        found: dict[str, list[int]] = {}
        for position, token in enumerate(self.tokens):
            for key in token.keys:
                found.setdefault(key, []).append(position)
        return found


def runs(items: Sequence[T]) -> Iterator[tuple[T, range]]:
    """Each stretch of equal items."""
    start = 0
    for item, group in groupby(items):
        stop = start + len(list(group))
        yield item, range(start, stop)
        start = stop


def read_passage(text: str, now: datetime, expecting: Literal["date", "time"] | None = None) -> Passage:
    """Of a long text, only the start and the end are read, so that no message holds up the others."""
    if len(text) > 2 * _END_CHARS:
        start, end = text[:_END_CHARS].rsplit(maxsplit=1)[:-1], text[-_END_CHARS:].split(maxsplit=1)[1:]
        text = " ".join([*start, GAP, *end])
    return _recent_passage(text, now, now.utcoffset(), expecting)


@lru_cache(maxsize=16)
def _recent_passage(
    text: str, now: datetime, offset: timedelta | None, expecting: Literal["date", "time"] | None
) -> Passage:
    """One message is read for several tools. `offset` keeps zones apart, as equal instants are equal keys."""
    return Passage(text, now, expecting)


def western_digits(text: str) -> str:
    return _FOREIGN_DIGIT.sub(lambda digit: normalize(digit[0])[:1] or digit[0], text)


def tokenize(text: str) -> list[Token]:
    return [_token(raw) for raw in _TOKEN.findall(text)]
