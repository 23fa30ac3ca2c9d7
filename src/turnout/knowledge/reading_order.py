"""Turns a line's glyphs, as they stand from left to right, into the order in which they are read.

The PDF libraries either leave Arabic backwards, or reverse the two letters of a ligature and misplace numbers.
"""

import re
import unicodedata
from collections.abc import Sequence

# One letter for each glyph: right to left, left to right, a digit, a separator inside a number, or anything else.
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "9", "AN": "9", "CS": ":"}
_LEFT_TO_RIGHT = re.compile(r"9*L(?:[^R]*[L9])?|9+(?::9+)*|.")
_RIGHT_TO_LEFT = re.compile(r"R(?:[^L]*R)?|.")


def in_reading_order(glyphs: Sequence[str]) -> str:
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(glyph[0]), " ") if glyph else " " for glyph in glyphs)
    if kinds.count("R") * 2 > kinds.count("L"):  # Arabic borrows English words far more than the reverse.
        return _from_the_right(glyphs, kinds)
    runs = (slice(*run.span()) for run in _RIGHT_TO_LEFT.finditer(kinds))
    return "".join(_from_the_right(glyphs[run], kinds[run]) for run in runs)


def _from_the_right(glyphs: Sequence[str], kinds: str) -> str:
    runs = ["".join(glyphs[run.start() : run.end()]) for run in _LEFT_TO_RIGHT.finditer(kinds)]
    return "".join(reversed(runs))


def with_paired_brackets(text: str) -> str:
    """Some programs name a mirrored bracket by its shape, so that a pair reads as `)this(`."""
    for opening, closing in ("()", "[]", "«»"):
        if text.count(opening) == text.count(closing) and text.find(closing) < text.find(opening):
            text = text.translate(str.maketrans(opening + closing, closing + opening))
    return text
