"""Reads which of several options a person chose."""

import re
from collections.abc import Sequence

from turnout.language.en.pointing import Pointing
from turnout.language.numbers import find_numbers
from turnout.language.packs import heard
from turnout.language.text import normalize
from turnout.records import Option

_WORD = re.compile(r"\w+(?:[-:/.]\w+)*")
_WORDS = heard(Pointing)
_ARTICLE = re.compile(rf"^(?:{'|'.join(_WORDS.articles)})(?=\w\w)")
_MAX_CHARS = 300  # An answer to "which one?" is short.


def terms(text: str) -> list[str]:
    """Normalised words without the Arabic article. An id, a date or a time is one word."""
    return [_ARTICLE.sub("", word) for word in _WORD.findall(normalize(text))]


FILLER_WORDS = frozenset(terms(" ".join(_WORDS.fillers)))
_LAST_WORDS = frozenset(terms(" ".join(_WORDS.last)))


def pick(options: Sequence[Option], text: str) -> Option | None:
    """The option that this text names by number, ordinal, label or id, and says nothing more about."""
    said = terms(text)
    same = [option for option in options if said and said in (terms(option.label), terms(option.id))]
    if len(text) > _MAX_CHARS or not options:
        return same[0] if len(same) == 1 else None
    # A small number means a place in the list, even where the ids are numbers too.
    if (placed := _by_place(options, text)) is not None:
        return placed
    if len(same) == 1:
        return same[0]
    meant = set(said) - FILLER_WORDS
    if not meant or "no" in said:
        return None
    named = [option for option in options if meant <= {*terms(option.label), *terms(option.id)}]
    return named[0] if len(named) == 1 else None


def _by_place(options: Sequence[Option], text: str) -> Option | None:
    if (meant := set(terms(text)) - FILLER_WORDS) and meant <= _LAST_WORDS:
        return options[-1]
    numbers = find_numbers(text)
    # In "the second one" and "the massage one", "one" is no number.
    if len(numbers) > 1 or (numbers and "the" in terms(text[: numbers[0].start]) and "number" not in terms(text)):
        numbers = [number for number in numbers if terms(text[number.start : number.end])[0] not in FILLER_WORDS]
    if len(numbers) != 1:
        return None
    [number] = numbers
    rest = terms(f"{text[: number.start]} {text[number.end :]}")
    if not FILLER_WORDS.issuperset(rest) or "at" in rest or number.value not in range(1, len(options) + 1):
        return None
    return options[int(number.value) - 1]
