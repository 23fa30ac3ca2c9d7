"""Everyday words of the Arabic dialects, and chat spellings, in the standard forms that an encoder knows better."""

import regex

from turnout.language.arabizi import in_arabic
from turnout.language.en.dialects import Dialects
from turnout.language.packs import by_word, heard
from turnout.language.text import normalize

_BY_WORD = by_word(heard(Dialects).standard)
_WORD = regex.compile(r"[\w'’-]+")


def standardize(text: str) -> str:
    """For ranking only: the result keeps the sense, not the grammar."""
    return _WORD.sub(lambda found: _BY_WORD.get(normalize(found[0]), found[0]), in_arabic(text))
