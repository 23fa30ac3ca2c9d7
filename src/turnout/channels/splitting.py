"""Fits text to a platform's lengths. They are counted in UTF-16 code units, the strictest way that any counts."""

import regex

_CHARACTER = regex.compile(r"\X")


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def split(text: str, limit: int, last_limit: int) -> list[str]:
    """Parts of at most `limit`, the last of at most `last_limit`, broken at paragraphs, lines or words."""
    parts = _pieces(text, limit)
    if parts and length(parts[-1]) > last_limit:
        tail = _pieces(parts[-1], last_limit)[-1]
        parts[-1:] = filter(None, [parts[-1].removesuffix(tail).rstrip(), tail])
    return parts


def shorten(text: str, limit: int) -> str:
    return text if length(text) <= limit else text[: _fitting(text, 0, limit - 1)].rstrip() + "…"


def _pieces(text: str, limit: int) -> list[str]:
    text, start, pieces = text.strip(), 0, []
    while start < len(text):
        end = _fitting(text, start, limit)
        if end < len(text):
            breaks = (text.rfind(gap, (start + end) // 2 + 1, end + 1) for gap in ("\n\n", "\n", " "))
            end = next((place for place in breaks if place != -1), end)
        pieces.append(text[start:end].rstrip())
        start = end
        while text[start : start + 1].isspace():
            start += 1
    return pieces


def _fitting(text: str, start: int, limit: int) -> int:
    """Where the longest stretch from `start` ends that fits, and parts no letter from its marks."""
    end, room = start, limit
    for character in _CHARACTER.finditer(text, start, start + limit + 1):
        room -= length(character[0])
        if room < 0:
            break
        end = character.end()
    return end if end > start else start + max(limit // 2, 1)  # One letter under more marks than fit.
