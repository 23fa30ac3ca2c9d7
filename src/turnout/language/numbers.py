"""Numbers in digits or in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from turnout.language.ar.morphology import AND
from turnout.language.en.numerals import Numerals
from turnout.language.packs import heard
from turnout.language.text import DECIMAL_MARK, THOUSANDS_MARK
from turnout.language.tokens import Lexicon, Token, text_at, tokenize, touches

_PACKS = heard(Numerals)
_MULTIPLIERS = frozenset(map(int, _PACKS.multipliers))
_WORDS = Lexicon(
    {(int(value), False): words for value, words in (_PACKS.cardinals | _PACKS.multipliers).items()}
    | {(int(value), True): words for value, words in _PACKS.ordinals.items()},
    particles=True,
)
_DIGITS = re.compile(r"\d{1,30}(\.\d{1,30})?")
_SEPARATORS = str.maketrans(DECIMAL_MARK, ".", f",{THOUSANDS_MARK}")


@dataclass(frozen=True, slots=True)
class Number:
    value: int | float
    start: int
    end: int
    ordinal: bool = False


class Reading(NamedTuple):
    value: int | float
    ordinal: bool
    stop: int
    """The index of the token after the number."""
    particle: str = ""


def find_numbers(text: str) -> list[Number]:
    """In order. The digits of an id (B-1042), a clock time or a numeric date are no number."""
    tokens = tokenize(text)
    found = []
    index = 0
    while index < len(tokens):
        reading = read_digits(tokens, index) or read_words(tokens, index)
        if reading is None or ends_an_id(tokens, index) or is_pronoun(tokens, index):
            index += 1
            continue
        value, start = reading.value, tokens[index].start
        if text_at(tokens, index - 1) in ("-", "−") and touches(tokens, index) and not touches(tokens, index - 1):
            value, start = -value, tokens[index - 1].start
        found.append(Number(value, start, tokens[reading.stop - 1].end, reading.ordinal))
        index = reading.stop
    return found


def ends_an_id(tokens: Sequence[Token], index: int) -> bool:
    """Whether these digits hang on Latin letters, as in "A4" and "B-1042"."""
    if not is_digits(tokens[index].text):
        return False
    if text_at(tokens, index - 1) in ("-", "_") and touches(tokens, index):
        index -= 1
    before = text_at(tokens, index - 1)
    return touches(tokens, index) and before.isascii() and before.isalpha()


def is_pronoun(tokens: Sequence[Token], index: int) -> bool:
    return tokens[index].text == "one" and text_at(tokens, index - 1) in _PACKS.pointers


def is_digits(word: str) -> bool:
    """Unlike an Arabizi word that opens with a digit."""
    return word[0].isdigit() and word[-1].isdigit()


def is_numeral(word: str) -> bool:
    return is_digits(word) or _WORDS.may_start(word)


def read_digits(tokens: Sequence[Token], index: int) -> Reading | None:
    digits = _DIGITS.fullmatch(tokens[index].text.translate(_SEPARATORS))
    if digits is None:
        return None
    value = float(digits[0]) if digits[1] else int(digits[0])
    if text_at(tokens, index + 1) in _PACKS.ordinal_suffixes and touches(tokens, index + 1):
        return Reading(value, True, index + 2)
    scale = _WORDS.match(tokens, index + 1)
    if scale and not scale.particle and scale.meaning[0] in _MULTIPLIERS:
        return Reading(round(value * scale.meaning[0]), False, scale.stop)
    return Reading(value, False, index + 1)


def read_words(tokens: Sequence[Token], index: int, *, units_first: bool = True) -> Reading | None:
    """Without `units_first`, the Arabic "five and twenty" stops at five, as it does on a clock."""
    first = _WORDS.match(tokens, index)
    if first is None:
        return None
    (last, ordinal), stop = first.meaning, first.stop
    terms = [last]
    while True:
        linked = text_at(tokens, stop) in _PACKS.links
        hit = _WORDS.match(tokens, stop + (linked or text_at(tokens, stop) == "-"))
        if hit is None or hit.particle not in ("", AND):
            break
        linked = linked or hit.particle == AND
        value, ends_ordinal = hit.meaning
        arabic = not tokens[stop].text.isascii()
        if value in _MULTIPLIERS and not linked and not ordinal:
            if not _multiply(terms, value):
                break
        elif _adds(last, value, linked, arabic, units_first) and (arabic or not ordinal):
            terms.append(value)
        else:
            break
        last, ordinal, stop = value, ordinal or ends_ordinal, hit.stop
    return Reading(sum(terms), ordinal, stop, first.particle)


def _multiply(terms: list[int], multiplier: int) -> bool:
    """Scales the trailing terms that are smaller than the multiplier, if there are any."""
    smaller = 0
    while terms and terms[-1] < multiplier:
        smaller += terms.pop()
    if smaller:
        terms.append(smaller * multiplier)
    return bool(smaller)


def _adds(last: int, value: int, linked: bool, arabic: bool, units_first: bool) -> bool:
    if last >= 100:
        return value < last
    if not arabic:
        return last >= 20 and 0 < value < 10 and not linked
    if linked:
        return units_first and last < 10 and 20 <= value < 100
    return last < 10 and value == 10
