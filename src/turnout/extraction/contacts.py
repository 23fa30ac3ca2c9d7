"""Phone numbers and e-mail addresses, each whole and alone. The text has Western digits and no invisible marks."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import regex

from turnout.extraction.vocabulary import WORDS
from turnout.language.durations import find_durations
from turnout.language.moments import find_moments
from turnout.language.text import words

_DIGIT_RUN = regex.compile(
    r"""(?<![a-z0-9]|[a-z0-9][-:/.]) (?!\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d) | \d\d?[-/.]\d\d?[-/.]\d{4}(?![-.\d]))
    \(?\+?\ ?\(?\d (?:(?:[./]|\)?\ ?-?\ ?\(?)\d){6,40}+""",
    regex.VERBOSE | regex.IGNORECASE,
)
_GROUP = regex.compile(r"\d+")
_EXTENSION = regex.compile(r",? ?(?:ext\.?|extension|x) ?\d{1,6}\b", regex.IGNORECASE)
_SHORTEST, _LONGEST = 7, 15  # Digits. E.164 allows no more.
_WHOLE_ALONE = 9  # Digits with no space among them. A group that follows so many belongs to something else.
_LONGEST_NATIONAL = 11
_REACH = 30  # Characters.

_LETTER = r"[[\p{L}\p{M}0-9]--\p{Arabic}]"
_EMAIL = regex.compile(
    rf"""(?<!{_LETTER}|[_.+%&=-]|{_LETTER}['’]) (?P<user>(?:{_LETTER}|_)(?:{_LETTER}|[_.+%&='’-]){{0,63}}+)
    (?P<at>\ ?@\ ?|\ \(?at\)?\ ) (?P<host>(?:{_LETTER}|-)++(?:(?:\.|\ dot\ )(?:{_LETTER}|-)++)*+)""",
    regex.VERBOSE | regex.VERSION1 | regex.IGNORECASE,
)
_BROKEN_OFF = regex.compile(r"(?:\bdot|\bunderscore|\bdash|\w[_-]| \.) $", regex.IGNORECASE)


class Contact(NamedTuple):
    start: int
    end: int
    spellings: list[str]
    """As it was written, then in plainer forms. Empty when it cannot be read whole."""


def find_emails(text: str) -> Iterator[Contact]:
    for match in _EMAIL.finditer(text):
        host, spelled_out = match["host"].replace(" dot ", "."), "@" not in match["at"]
        if spelled_out and host == match["host"]:
            continue  # "Look at example.com"
        if "." not in host and match["at"] != "@":
            continue  # "Meet @ noon"
        whole = "." in host and not _BROKEN_OFF.search(text, max(0, match.start() - _REACH), match.start())
        yield Contact(*match.span(), [f"{match['user'].replace('’', chr(39))}@{host}"] if whole else [])


def find_phones(text: str, now: datetime) -> Iterator[Contact]:
    position = 0
    while match := _DIGIT_RUN.search(text, position):
        start = match.end() - len(match[0].lstrip())
        ends = [group.end() for group in _GROUP.finditer(text, start, match.end())]
        if len(ends) > 1 and text[ends[-2]] == " " and _opens_another_value(text, ends[-2], ends[-1], now):
            ends.pop()
        end = _end_of_first(text, start, ends)
        written, position = text[start:end], end
        if len(_digits(written)) < _SHORTEST or regex.match(r"[-:/]?[a-z0-9]", text[end : end + 2], regex.IGNORECASE):
            continue
        if written.count("(") > written.count(")"):
            written = written.removeprefix("(")
        if text[end : end + 1] == "+" and written[0].isdigit():  # Right-to-left text shows a leading plus so.
            written = f"+{written}"
        extension = _EXTENSION.match(text, end)
        limit = _LONGEST if written.startswith(("+", "00", "(+")) or written.isdigit() else _LONGEST_NATIONAL + 1
        fits = len(_digits(written).removeprefix("00")) <= limit
        spellings = [written + extension[0]] if extension else _spellings(written)
        yield Contact(start, extension.end() if extension else end, spellings if fits else [])


def _opens_another_value(text: str, start: int, end: int, now: datetime) -> bool:
    """Whether a last group is the 5 of "5 pm" or of "5 times"."""
    rest = text[start + 1 : end + _REACH]
    if end - start > len(" 12"):
        return False
    counts = any(word not in WORDS.courtesies and word in WORDS.counted for word in words(rest)[1:2])
    starts = [found.start for found in find_moments(rest, now)] + [found.start for found in find_durations(rest)]
    return counts or 0 in starts or end - start == len(" 5")


def _end_of_first(text: str, start: int, ends: list[int]) -> int:
    """Where the first number of a run ends: "0555010199 0555010188" is two."""
    spaced = [end for end in ends[:-1] if text[end] in " /"]
    if text[start : ends[-1]].lstrip("(").startswith(("+", "00")):
        return next((end for end in [ends[-1], *spaced[::-1]] if _international(text[start:end])), ends[-1])
    return spaced[0] if spaced and len(_digits(text[start : spaced[0]])) >= _WHOLE_ALONE else ends[-1]


def _spellings(written: str) -> list[str]:
    international = _international(written)
    return [written, *([international] if international else []), regex.sub(r"[ ()./-]", "", written)]


def _international(written: str) -> str | None:
    """In E.164, if the number names its country and has a length that is in use there."""
    import phonenumbers

    try:
        number = phonenumbers.parse(regex.sub(r"^\(?00", "+", written))
    except phonenumbers.NumberParseException:
        return None
    is_whole = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164) if is_whole else None


def _digits(text: str) -> str:
    return "".join(_GROUP.findall(text))
