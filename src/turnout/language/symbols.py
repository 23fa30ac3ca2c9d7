"""A message as the symbols that the date and time rules read, the same for every language and dialect."""

import re
from collections.abc import Sequence
from datetime import date, time
from functools import lru_cache
from typing import NamedTuple

from turnout.language.ar import morphology as arabic
from turnout.language.en.calendar import Calendar
from turnout.language.numbers import ends_an_id, is_digits, is_numeral, is_pronoun, read_digits, read_words
from turnout.language.packs import heard
from turnout.language.text import DECIMAL_MARK
from turnout.language.tokens import Lexicon, Token, text_at, tokenize, touches

_PACKS = heard(Calendar)
MEANINGS = _PACKS.days | _PACKS.months | _PACKS.times | _PACKS.units | _PACKS.links
_WORDS = Lexicon(MEANINGS | _PACKS.others, particles=True)
_DIGIT_SHAPES = {
    "year.hijri": re.compile(r"14\d\d"),
    "year.common": re.compile(r"(19|20)\d\d"),
    "n.digits": re.compile(r"\d\d?"),
    "hundreds": re.compile(r"\d{3,4}"),
    "clock": re.compile(r"\d\d?:\d\d(:\d\d(\.\d{1,6})?)?"),
    "dotted": re.compile(r"\d\d?\.\d\d"),
    "decimal": re.compile(r"\d\d?\.5"),
    "numeric": re.compile(r"\d\d?/\d\d?|\d{4}([/.-])\d\d?\1\d\d?|\d\d?([/.-])\d\d?\2\d{4}|\d\d?([/-])\d\d?\3\d\d"),
}
_PARTICLE_SYMBOLS = {arabic.AND: "and.arabic", arabic.TO: "to", arabic.TO * 2: "to"}


class Symbol(NamedTuple):
    kind: str
    text: str = ""
    start: int = 0
    end: int = 0
    readings: tuple[date | time, ...] = ()
    """What a date or a time may mean."""
    doubtful: bool = False
    """Whether even a lone reading must be asked about."""

    def is_a(self, kind: str) -> bool:
        return self.kind.partition(".")[0] == kind


def read_symbols(text: str) -> list[Symbol]:
    tokens = tokenize(text)
    symbols: list[Symbol] = []
    index = 0
    while index < len(tokens):
        if _is_ordinary(tokens[index].text):
            symbols.append(Symbol("word", "", *tokens[index][1:]))
            index += 1
            continue
        after_cue = bool(symbols) and symbols[-1].kind == "cue"
        names, stop, particle = _read(tokens, index, after_cue)
        start, end = tokens[index].start, tokens[stop - 1].end
        if particle in _PARTICLE_SYMBOLS:
            symbols.append(Symbol(_PARTICLE_SYMBOLS[particle], "", start, start))
        for name in names.split():
            kind, _, value = name.partition(":")
            symbols.append(Symbol(kind, value, start, end))
        index = stop
    return symbols


@lru_cache(maxsize=1 << 14)
def _is_ordinary(word: str) -> bool:
    """Most words are, and need no closer look."""
    return word.isalnum() and not is_numeral(word) and not _WORDS.may_start(word)


def _read(tokens: Sequence[Token], index: int, after_cue: bool) -> tuple[str, int, str]:
    """The symbols that start at this token, the index of the token after them, and their attached particle."""
    word = tokens[index].text
    phrase = _WORDS.match(tokens, index)
    if is_digits(word) and phrase is None:
        return *_read_digits(tokens, index), ""
    number = None if is_pronoun(tokens, index) else read_words(tokens, index, units_first=not after_cue)
    if phrase and not (number and number.stop > phrase.stop):
        return phrase.meaning, phrase.stop, phrase.particle
    if number and number.value < 100:
        return f"{_number_kind(word, number.ordinal)}:{number.value}", number.stop, number.particle
    if number:
        return "word", number.stop, ""
    if word.isalnum():
        return "word", index + 1, ""
    return "comma" if word in ",:\n" else "mark", index + 1, ""


def _number_kind(word: str, ordinal: bool) -> str:
    # Arabic counts hours with feminine ordinals or, in the Maghreb, with the article.
    if word.endswith(arabic.FEMININE) and (ordinal or arabic.ARTICLE in word[:3]):
        return "n.definite"
    return "nth.word" if ordinal else "n.word"


def _read_digits(tokens: Sequence[Token], index: int) -> tuple[str, int]:
    digits = tokens[index].text.replace(DECIMAL_MARK, ".").replace(" ", "")
    if text_at(tokens, index - 1) == "t" and touches(tokens, index) and _DIGIT_SHAPES["clock"].fullmatch(digits):
        return f"clock.exact:{digits}", index + 1
    if ends_an_id(tokens, index) and not _hangs_on_vocabulary(tokens, index):
        return "word", index + 1
    number = read_digits(tokens, index)
    if number and number.ordinal:
        return f"nth.digits:{number.value}" if len(digits) <= 2 else "word", number.stop
    kind = next((kind for kind, shape in _DIGIT_SHAPES.items() if shape.fullmatch(digits)), None)
    return f"{kind}:{digits}" if kind else "word", index + 1


def _hangs_on_vocabulary(tokens: Sequence[Token], index: int) -> bool:
    """Tells "at5pm", "Mar-25" and "17h30" from an id."""
    index -= 2 if tokens[index - 1].text == "-" else 1
    word = _WORDS.match(tokens, index)
    if word is None:
        return False
    return word.meaning.startswith(("at", "month", "weekday", "relative", "meridiem")) or (
        word.meaning == "unit.letter:hour" and touches(tokens, index)
    )
