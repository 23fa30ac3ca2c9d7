"""Turnout's own phrases, filled in."""

from collections.abc import Sequence
from datetime import date

from turnout.language import Language
from turnout.language.en.replies import Replies
from turnout.language.packs import said


def phrase(key: str, language: Language, **values: object) -> str:
    template: str = getattr(said(Replies, language), key)
    return template.format(**values)


def listed(items: Sequence[str], language: Language, conjunction: str = "and") -> str:
    """`a, b and c`, or with the conjunction `or`, `a, b or c`."""
    if len(items) < 2:
        return "".join(items)
    return phrase(f"list_{conjunction}", language, first=phrase("comma", language).join(items[:-1]), last=items[-1])


def weekday(day: date, language: Language) -> str:
    return said(Replies, language).weekdays[day.weekday()]
