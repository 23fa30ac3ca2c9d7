"""Readable names for the identifiers that APIs give their fields."""

import re

from turnout.language import Language
from turnout.language.ar import morphology as arabic
from turnout.language.en.fields import Fields
from turnout.language.en.morphology import PLURAL
from turnout.language.packs import said

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")
_ARABIC = said(Fields, "ar").names


def name_words(identifier: str) -> list[str]:
    """`bookingId`, `booking_id` and `Booking-ID` are all `booking`, `id`."""
    return [word.lower() for word in _WORD.findall(identifier)]


def arabic_name(identifier: str) -> str | None:
    words = name_words(identifier)
    if not 0 < len(words) <= 2 or not all(word in _ARABIC for word in words):
        return None
    return _ARABIC[words[0]] if len(words) == 1 else arabic.compound(*(_ARABIC[word] for word in words))


def is_plural(name: str) -> bool:
    """Of an English name: "guests" is, and "address", "status" and "number of guests" are not."""
    words = name_words(name)
    return bool(words) and "of" not in words and PLURAL.fullmatch(words[-1]) is not None


def field_name(identifier: str, language: Language) -> str:
    if language == "ar" and (name := arabic_name(identifier)):
        return name
    return " ".join("ID" if word == "id" else word for word in name_words(identifier)) or identifier
