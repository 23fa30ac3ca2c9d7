"""Keeps dates and telephone numbers in order inside right-to-left text."""

import regex

_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = "\N{LEFT-TO-RIGHT MARK}", "\N{RIGHT-TO-LEFT MARK}"
# A letter, or a mark of ours, sets the direction of the digits after it.
_LETTER_OR_DIGITS = regex.compile(
    rf"(?P<letter>[\p{{L}}{_LEFT_TO_RIGHT}\n])|(?<![\w:/.=-])(?:\+\d+(?:[ -]\d+)*|\d+(?:-\d+)+)(?![:\d])"
)
_ARABIC_LETTER = regex.compile(r"\p{Bidi_Class=AL}")


def in_reading_order(text: str) -> str:
    """After an Arabic letter, Unicode lays 2031-05-02 out as 02-05-2031. Invisible marks around it prevent that."""
    if text.isascii():
        return text
    after_arabic = False

    def marked(found: regex.Match[str]) -> str:
        nonlocal after_arabic
        if found["letter"]:
            after_arabic = bool(_ARABIC_LETTER.match(found[0]))
        elif after_arabic:
            return f"{_LEFT_TO_RIGHT}{found[0]}{_RIGHT_TO_LEFT}"
        return found[0]

    return _LETTER_OR_DIGITS.sub(marked, text)
