"""One message, cut into tokens that keep the person's own spelling."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Literal

import regex

from turnout.deciders.extraction.vocabulary import FILLERS
from turnout.language.detect import detect_language
from turnout.language.moments import Moment, find_moments
from turnout.language.negation import is_correction, is_negated
from turnout.language.numbers import Number, find_numbers
from turnout.language.text import normalize
from turnout.language.words import stem

_TOKEN = regex.compile(
    r"""(?:https?://|www\.)[^\s<>"'“”«»،]*[^\s<>"'“”«»،.,;:!?؟)]
    | [\p{Arabic}&&\p{L}][[\p{Arabic}&&\p{L}]\p{M}ـ]*
    | (?:(?<!\S)[~.]?/)? [\w--[\p{Arabic}&&\p{L}]]++
      (?: (?:[-+/@'’&\\] | \.(?!\p{Lu}(?:\p{Ll}|\s)) | (?<=\d)[:,](?=\d)) [\w--[\p{Arabic}&&\p{L}]]++ )*+
    | [^\s\p{Cf}] | \n""",
    regex.VERBOSE | regex.VERSION1,
)
_QUOTED = regex.compile(
    r""""([^"]{1,2000})" | “([^“”]{1,2000})” | «([^«»]{1,2000})» | `([^`]{1,2000})`
    | (?<!\w)['‘]((?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,2000}+)['’](?!\w)""",
    regex.VERBOSE,
)
_PARTICLE = regex.compile(r"^[وف]?[بلك]?(?=\p{Arabic}{3})")
_NAMES_LIKE_FILLERS = {"علي", "منى"}  # Normalised, they read as "on" and "from me".
SENTENCE_ENDS = frozenset(".!?؟;؛\n")


@dataclass(frozen=True, slots=True)
class Token:
    raw: str
    word: str
    """Normalised."""
    keys: frozenset[str]
    """Its stems, with and without a first letter that may be an Arabic particle."""
    filler: bool
    """Punctuation, or a word that is never a value by itself."""


@lru_cache(maxsize=1 << 14)
def _token(raw: str) -> Token:
    word = normalize(raw)
    bare = word.removesuffix("'s")
    keys = {stem(bare), stem(_PARTICLE.sub("", bare))}
    if "-" in bare:
        keys.update(stem(part) for part in (bare.replace("-", ""), *bare.split("-")) if part.isalpha())
    filler = word in FILLERS or (word.startswith("و") and word[1:] in FILLERS) or not any(map(str.isalnum, word))
    return Token(raw, word, frozenset(keys), filler and raw not in _NAMES_LIKE_FILLERS)


class Passage:
    """A span is a `range` of token positions."""

    def __init__(self, text: str, now: datetime, expecting: Literal["date", "time"] | None = None) -> None:
        self.text, self.now, self.expecting = text, now, expecting
        found = list(_TOKEN.finditer(text))
        self.tokens = [_token(match[0]) for match in found]
        self.starts = [match.start() for match in found]
        self.ends = [match.end() for match in found]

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

    def negates(self, span: range) -> bool:
        return is_negated(self.text, self.starts[span.start], self.ends[span.stop - 1])

    def corrects(self, span: range) -> bool:
        return is_correction(self.text, self.starts[span.start])

    @cached_property
    def numbers(self) -> list[Number]:
        return find_numbers(self.text)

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
        return {position for number in self.numbers for position in self.span(number.start, number.end)}

    @cached_property
    def is_arabic(self) -> bool:
        return detect_language(self.text) == "ar"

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


def tokenize(text: str) -> list[Token]:
    return [_token(raw) for raw in _TOKEN.findall(text)]
