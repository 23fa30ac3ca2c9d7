"""The one way to the words and phrases of the language packs.

A topic is a class in `en/NAME.py`. Every other pack has a subclass of the same name in a file of the same name.
"""

import re
from functools import cache, reduce
from importlib import import_module
from itertools import product
from typing import Any, TypeVar, get_args

from turnout.language import Language
from turnout.language.text import normalize, words

LANGUAGES: tuple[Language, ...] = get_args(Language)


class Wording:
    """A topic of things that Turnout says. Every pack gives all of them."""


class Vocabulary:
    """A topic of things that people write. A pack leaves out what its language does not have."""


V = TypeVar("V", bound=Vocabulary)
T = TypeVar("T", bound=Wording | Vocabulary)


def said(topic: type[T], language: Language) -> type[T]:
    """The topic as one language has it."""
    module = import_module(f"{__package__}.{language}.{topic.__module__.rpartition('.')[2]}")
    translated: type[T] = getattr(module, topic.__name__)
    return translated


def heard(topic: type[V]) -> type[V]:
    """The topic in all languages at once, because people mix them in one message."""
    declared: type = topic
    joined: type[V] = _in_all_languages(declared)
    return joined


@cache
def _in_all_languages(topic: type[Vocabulary]) -> Any:
    packs = [vars(said(topic, language)) for language in LANGUAGES]
    names = (name for name in vars(topic) if not name.startswith("_"))
    joined = {name: reduce(_join, (pack[name] for pack in packs if name in pack)) for name in names}
    return type(topic.__name__, (topic,), joined)


def _join(first: Any, second: Any) -> Any:
    if isinstance(first, re.Pattern):
        return re.compile(f"{first.pattern}|{second.pattern}", first.flags)
    if isinstance(first, str):
        return ", ".join(filter(None, (first, second)))
    if isinstance(first, dict):
        return first | {key: _join(first[key], value) if key in first else value for key, value in second.items()}
    return first | second if isinstance(first, frozenset) else first + second


def vocabulary(*lines: str) -> frozenset[str]:
    """Single words, normalised as `words` gives them."""
    return frozenset(word for line in lines for word in words(line))


def spelled(text: str) -> frozenset[str]:
    """Single words and marks, normalised but not cut at an apostrophe."""
    return frozenset(normalize(text).split())


def combined(*listings: str) -> str:
    """More phrases for a listing: each way to take one entry of each of these, in order."""
    return "".join(f", {' '.join(parts)}" for parts in product(*(listing.split(",") for listing in listings)))


def table(text: str) -> dict[str, str]:
    """Entries of the form `key = words`, one a line or with `|` between them. A key may have several."""
    found: dict[str, str] = {}
    for entry in filter(str.strip, re.split(r"[|\n]", text)):
        key, _, listed = entry.strip().partition(" = ")
        found[key] = _join(found.get(key, ""), listed)
    return found


def by_word(listed: dict[str, str]) -> dict[str, str]:
    """A table the other way round: each of its words, with the key that it stands under."""
    return {word: key for key, line in listed.items() for word in words(line)}


def phrases(*alternatives: str) -> re.Pattern[str]:
    """A pattern for any of these whole phrases, to match against `spoken` text. With none, it never matches."""
    return re.compile(rf"\b(?:{normalize('|'.join(alternatives)) or '(?!)'})\b")
