"""One spelling for text that people write in many ways."""

import re
import unicodedata

from turnout.language.ar.morphology import LETTER_FORMS

QUESTION_MARKS = "?\N{ARABIC QUESTION MARK}"
COMMAS = ",\N{ARABIC COMMA}"
SEMICOLONS = ";\N{ARABIC SEMICOLON}"
DECIMAL_MARK, THOUSANDS_MARK = "\N{ARABIC DECIMAL SEPARATOR}", "\N{ARABIC THOUSANDS SEPARATOR}"
SENTENCE_ENDS = frozenset(f".!\n{QUESTION_MARKS}{SEMICOLONS}")

_WORD = re.compile(r"[^\W_]+")
_LETTERS = str.maketrans(*LETTER_FORMS) | str.maketrans("’‘`", "'''")


class _Folding(dict[int, str]):
    """A table for `str.translate` that works each character out on first sight."""

    def __missing__(self, code: int) -> str:
        kept = []
        for char in unicodedata.normalize("NFKD", chr(code).translate(_LETTERS)).casefold():
            if char.isdecimal():
                kept.append(str(unicodedata.decimal(char)))
            elif char != "\N{ARABIC TATWEEL}" and unicodedata.category(char) not in ("Mn", "Cf"):
                kept.append(char)
        folded = "".join(kept).translate(_LETTERS)
        if code < 0x10000:  # Bounds the table.
            self[code] = folded
        return folded


_FOLDING = _Folding()


def normalize(text: str) -> str:
    """Lower case, Western digits, one form of alef, yeh and teh marbuta; no diacritics, tatweel or direction marks."""
    return text.lower() if text.isascii() and "`" not in text else text.translate(_FOLDING)


def origins(text: str) -> list[int]:
    """For each position in `normalize(text)`, and for its end, the position in `text` that it came from."""
    return [index for index, char in enumerate(text) for _ in _FOLDING[ord(char)]] + [len(text)]


def words(text: str) -> list[str]:
    """Normalised words and numbers, in order."""
    return _WORD.findall(normalize(text))
