"""Everyday words of the Arabic dialects, and chat spellings, in the standard forms that an encoder knows better."""

import regex

from turnout.language.en.dialects import Dialects
from turnout.language.packs import heard
from turnout.language.text import normalize, words

_BY_WORD = {word: standard for standard, listed in heard(Dialects).standard.items() for word in words(listed)}
_WORD = regex.compile(r"[\w'’-]+")


def standardize(text: str) -> str:
    """For ranking only: the result keeps the sense, not the grammar."""
    return _WORD.sub(lambda found: _BY_WORD.get(normalize(found[0]), found[0]), text)
