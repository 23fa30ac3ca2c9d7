"""Which language a message is in."""

import re

from turnout.language import Language
from turnout.language.text import normalize

_ARABIC_WORD = re.compile(r"[ء-ي]{2,}")
_LATIN_WORD = re.compile(r"[a-z]{2,}")
_NOT_PROSE = re.compile(r"[\d@_]|://|\w\.\w\w")  # Ids, "5pm", mentions, addresses and links.
_SHARED_WORDS = frozenset({"ok", "okay", "am", "pm"})  # Arabic speakers type these too.


def detect_language(text: str) -> Language | None:
    """None when the message shows no language, as "B-1042", "17:00" and "👍" do not.

    Arabic speakers borrow English words far more than the reverse, so a third of the words makes a message Arabic.
    """
    arabic = english = 0
    for chunk in normalize(text).split():
        if not chunk.startswith("@"):
            arabic += len(_ARABIC_WORD.findall(chunk))
        if not _NOT_PROSE.search(chunk):
            english += any(word not in _SHARED_WORDS for word in _LATIN_WORD.findall(chunk))
    if arabic and 2 * arabic >= english:
        return "ar"
    return "en" if english else None
