"""The words of a message with their places, and the words that never name an item."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import regex

from turnout.language import cues
from turnout.language.arabizi import read_arabizi
from turnout.language.en.pointing import Pointing
from turnout.language.packs import heard
from turnout.language.text import COMMAS, SENTENCE_ENDS
from turnout.language.words import FUNCTION_WORDS, words

Span: TypeAlias = tuple[int, int]

WORDS = heard(Pointing)
IDLE = cues.FILLERS | FUNCTION_WORDS | WORDS.fillers | WORDS.determiners
PAUSES = SENTENCE_ENDS | frozenset(COMMAS)
MEASURE = regex.compile(r"(\d+)([a-z]{1,3})")  # As in "20gb", which an item may spell "20 GB".

_TOKEN = regex.compile(r"(?V1)[\p{Latin}\d]+(?:[-:/._][\p{Latin}\d]+)*|[[\p{L}\p{M}]--\p{Latin}]+|[^\w\s'’]|\n")


class Token(NamedTuple):
    word: str
    """Normalised. For a punctuation mark, the mark."""
    start: int
    end: int
    typed: str
    """In the script that it was written in."""


def tokens_of(text: str) -> Iterator[Token]:
    """Arabizi is given as Arabic."""
    readings = read_arabizi(text)
    for found in _TOKEN.finditer(text):
        typed = key_of(found[0]) or found[0]
        reading = next((one for one in readings if one.start < found.end() and found.start() < one.end), None)
        if reading is None:
            yield Token(typed, found.start(), found.end(), typed)
        elif found.end() >= reading.end:
            yield Token(key_of(reading.text) or typed, reading.start, found.end(), typed)


def key_of(value: object) -> str:
    return " ".join(words(str(value)))


def bare_forms(word: str) -> list[str]:
    """The word, and what is left of it without an attached particle or article."""
    prefixes = (*WORDS.particles, *WORDS.articles)
    return [word, *(word[len(p) :] for p in prefixes if word.startswith(p) and len(word) - len(p) > 1)]
