"""Reads which of several options a person chose."""

import re
from collections.abc import Sequence
from typing import TypeVar

from turnout.language.arabizi import in_arabic
from turnout.language.cues import FILLERS
from turnout.language.en.pointing import Pointing
from turnout.language.numbers import find_numbers
from turnout.language.packs import heard
from turnout.language.text import normalize, words
from turnout.records import Message, Option

T = TypeVar("T")

_WORD = re.compile(r"\w+(?:[-:/.]\w+)*")
_WORDS = heard(Pointing)
_ARTICLE = re.compile(rf"^(?:{'|'.join(_WORDS.articles)})(?=\w\w)")
_MAX_CHARS = 300  # An answer to "which one?" is short.


def terms(text: str) -> list[str]:
    """Normalised words without the Arabic article. An id, a date or a time is one word."""
    return [_ARTICLE.sub("", word) for word in _WORD.findall(normalize(in_arabic(text)))]


FILLER_WORDS = frozenset(terms(" ".join(FILLERS | _WORDS.fillers))) - _WORDS.refusals


def chosen_value(values: Sequence[T], options: Sequence[Option], message: Message) -> T | None:
    """The item of a menu that was pressed, or named by its place, its id or its whole label.

    Any other words are left to the items' own facts, by which "the last one" is the latest.
    """
    said = terms(message.text)
    option = next((option for option in options if option.id == message.reply_to), None)
    if option is None and len(message.text) <= _MAX_CHARS:
        option = _by_place(options, message.text) or _by_whole_name(options, said)
    return values[options.index(option)] if option and len(values) == len(options) else None


def pick(options: Sequence[Option], text: str) -> Option | None:
    """The option that this text names by number, ordinal, label or id, and says nothing more about."""
    said = terms(text)
    if len(text) > _MAX_CHARS or not options:
        return _by_whole_name(options, said)
    # A small number means a place in the list, even where the ids are numbers too.
    if option := _by_place(options, text) or _by_whole_name(options, said):
        return option
    meant = set(said) - FILLER_WORDS
    if meant and _WORDS.latest.search(" ".join([*words(text), "one"])) and len(meant) == 1:
        return options[-1]
    if not meant or "no" in said:
        return None
    named = [option for option in options if meant <= {*terms(option.label), *terms(option.id)}]
    return named[0] if len(named) == 1 else None


def _by_whole_name(options: Sequence[Option], said: Sequence[str]) -> Option | None:
    same = [option for option in options if said and said in (terms(option.label), terms(option.id))]
    return same[0] if len(same) == 1 else None


def _by_place(options: Sequence[Option], text: str) -> Option | None:
    numbers = find_numbers(text)
    # In "the second one" and "the massage one", "one" is no number.
    if len(numbers) > 1 or (numbers and "the" in terms(text[: numbers[0].start]) and "number" not in terms(text)):
        numbers = [number for number in numbers if terms(text[number.start : number.end])[0] not in FILLER_WORDS]
    if len(numbers) != 1:
        return None
    [number] = numbers
    rest = terms(f"{text[: number.start]} {text[number.end :]}")
    if (
        not FILLER_WORDS.issuperset(rest)
        or _WORDS.before_an_hour.intersection(rest)
        or number.value not in range(1, len(options) + 1)
    ):
        return None
    return options[int(number.value) - 1]
