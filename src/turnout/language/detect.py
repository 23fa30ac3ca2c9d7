"""Which language a message is in."""

import re

from turnout.language import Language
from turnout.language.ar import morphology as arabic
from turnout.language.arabizi import read_arabizi
from turnout.language.en import morphology as english
from turnout.language.en.cues import Cues
from turnout.language.packs import heard
from turnout.language.text import normalize

_NOT_PROSE = re.compile(r"[\d@_]|://|\w\.\w\w")  # Ids, "5pm", mentions, addresses and links.
_BORROWED = heard(Cues).borrowed


def detect_language(text: str) -> Language | None:
    """None when the message shows no language, as "B-1042", "17:00" and "👍" do not.

    Arabic speakers borrow English words far more than the reverse, so a third of the words makes a message Arabic.
    """
    in_arabic = in_english = 0
    readings = read_arabizi(text)
    edges = [0, *(edge for reading in readings for edge in (reading.start, reading.end)), len(text)]
    text = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    for chunk in normalize(text).split():
        if not chunk.startswith("@"):
            in_arabic += len(arabic.WORD.findall(chunk))
        if not _NOT_PROSE.search(chunk):
            in_english += any(word not in _BORROWED for word in english.WORD.findall(chunk))
    if in_arabic or len(readings) > 1:  # English speakers borrow a lone "tamam" or "yalla".
        in_arabic += len(readings)
    if in_arabic and 2 * in_arabic >= in_english:
        return "ar"
    return "en" if in_english else None
