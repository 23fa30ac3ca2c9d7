"""The words of a text, and stems that let two forms of a word meet."""

import re
from functools import lru_cache

from turnout.language.ar import morphology as arabic
from turnout.language.en import morphology as english
from turnout.language.en.common import Common
from turnout.language.packs import heard
from turnout.language.text import words as words

_WORD = re.compile(r"[^\W_]+")
_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SHORTEST_STEM = 3  # Letters. Shorter stems of unrelated words would meet.
_LONG_WORD = 9  # Letters. Few real words of this length differ in one letter.

FUNCTION_WORDS = heard(Common).function_words


def spell_out(name: str) -> str:
    """An identifier as words: `orders.getHTTPStatus` gives "orders get HTTP Status"."""
    return " ".join(_WORD.findall(_CAMEL_JOINT.sub(" ", name)))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A normalised word without its attached particles and common endings. A key to match on, not a real root."""
    if word.isascii():
        return _english_stem(word)
    for prefixes in arabic.PREFIXES:
        fitting = (p for p in prefixes if word.startswith(p) and len(word) - len(p) >= _SHORTEST_STEM)
        word = word.removeprefix(next(fitting, ""))
    return _without_suffixes(word, arabic.SUFFIXES)


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


@lru_cache(maxsize=1 << 16)
def skeleton(word: str) -> str:
    """The firm consonants of a normalised Arabic word, which its broken plural and its verb forms share.

    It is looser than a stem: unrelated words meet too. Other scripts have none.
    """
    if not arabic.LETTER.match(word):
        return ""
    word = arabic.ATTACHED_OBJECT.sub("", word)
    firm = arabic.WEAK_LETTERS.sub("", stem(word))
    if len(firm) < 2:  # What looked like an article was part of the word.
        firm = arabic.WEAK_LETTERS.sub("", word)
    return arabic.FORM_PREFIX.sub("", firm)


def is_typo(word: str, right: str) -> bool:
    """One letter dropped, added or swapped. A wrong letter counts only in long words: "message" is no "massage"."""
    if abs(len(word) - len(right)) > 1:
        return False
    shared = next((index for index, letter in enumerate(word) if letter != right[index : index + 1]), len(word))
    typed, meant = word[shared:], right[shared:]
    if len(word) != len(right):
        return typed[1:] == meant or typed == meant[1:]
    swapped = typed[:2] == meant[1::-1] and typed[2:] == meant[2:]
    return swapped or (len(right) >= _LONG_WORD and typed[1:] == meant[1:])


def _english_stem(word: str) -> str:
    if not word.isalpha():
        return word
    word = _without_suffixes(word, english.SUFFIXES)
    doubled = len(word) > _SHORTEST_STEM and word[-1] == word[-2]  # "cancelled" meets "cancel".
    return word[:-1] if doubled else word


def _without_suffixes(word: str, tables: tuple[tuple[str, ...], ...]) -> str:
    for suffixes in tables:
        fitting = (s for s in suffixes if word.endswith(s) and len(word) - len(s) >= _SHORTEST_STEM)
        word = word.removesuffix(next(fitting, ""))
    return word
