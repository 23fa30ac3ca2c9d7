"""Numbers in digits or in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from turnout.language.ar.morphology import AND
from turnout.language.en.numerals import Numerals
from turnout.language.en.values import Around
from turnout.language.packs import heard, said
from turnout.language.text import COMMAS, DECIMAL_MARK, THOUSANDS_MARK
from turnout.language.tokens import Lexicon, Token, text_at, tokenize, touches

_PACKS = heard(Numerals)
_CURRENCIES = frozenset(code for code in heard(Around).currencies if len(code) == len("usd"))
_MULTIPLIERS = frozenset(map(int, _PACKS.multipliers))
_ENGLISH = said(Numerals, "en").cardinals
_RUN_TOGETHER = {
    (tens + unit, False): ", ".join(word + _ENGLISH[str(unit)] for word in _ENGLISH[str(tens)].split(","))
    for tens in range(20, 100, 10)
    for unit in range(1, 10)
}
_WORDS = Lexicon(
    {(int(value), False): words for value, words in (_PACKS.cardinals | _PACKS.multipliers).items()}
    | _RUN_TOGETHER
    | {(int(value), True): words for value, words in _PACKS.ordinals.items()},
    particles=True,
)
_SCALES = Lexicon({int(value): words for value, words in _PACKS.scales.items()})
_FRACTIONS = Lexicon({float(Fraction(value)): words for value, words in _PACKS.fractions.items()}, particles=True)
_GROUPING = f"{COMMAS}'{THOUSANDS_MARK}"
# 1'250.50 and 1,25,000; then 1.250,50 and 1.250.000.
_GROUPED = re.compile(rf"[1-9]\d{{0,2}}(?:[{_GROUPING}]\d{{3}})+(?:\.\d+)?|[1-9]\d?(?:,\d\d)+,\d{{3}}(?:\.\d+)?")
_GROUPED_BY_DOTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+,\d\d?|[1-9]\d{0,2}(?:\.000){2,}")
_MOST_GROUPS = 5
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
        reading = _read_whole(tokens, index)
        if reading is None or ends_an_id(tokens, index) or is_pronoun(tokens, index):
            index += 1
            continue
        value, start = reading.value, tokens[index].start
        if text_at(tokens, index - 1) in ("-", "−") and touches(tokens, index) and not touches(tokens, index - 1):
            value, start = -value, tokens[index - 1].start
        elif _follows_a_bare_point(tokens, index):
            value, start = float(f"0.{tokens[index].text}"), tokens[index - 1].start
        found.append(Number(value, start, tokens[reading.stop - 1].end, reading.ordinal))
        index = reading.stop
    return found


def _follows_a_bare_point(tokens: Sequence[Token], index: int) -> bool:
    """ "$.50", unlike "no.50" and "so...50"."""
    before = text_at(tokens, index - 2)
    hangs_on = touches(tokens, index - 1) and (before.isalnum() or before in (".", ")"))
    return (
        text_at(tokens, index - 1) == "." and touches(tokens, index) and not hangs_on and tokens[index].text.isdigit()
    )


def _read_whole(tokens: Sequence[Token], index: int) -> Reading | None:
    """A number in all its parts, which may mix digits and words: "2 thousand 500", "two and a half million"."""
    reading = _read_part(tokens, index)
    while reading and not reading.ordinal:
        rest = _read_rest(tokens, reading)
        if rest is None:
            break
        value = round(rest.value, 9)
        reading = reading._replace(value=int(value) if value == int(value) else value, stop=rest.stop)
    return reading


def _read_part(tokens: Sequence[Token], index: int) -> Reading | None:
    if index >= len(tokens):
        return None
    if (fraction := _FRACTIONS.match(tokens, index)) and _scale_at(tokens, fraction.stop):
        return Reading(fraction.meaning, False, fraction.stop, fraction.particle)
    return _read_groups(tokens, index) or read_digits(tokens, index) or read_words(tokens, index)


def _read_groups(tokens: Sequence[Token], index: int) -> Reading | None:
    stop = index + 1
    while (
        stop - index < 2 * _MOST_GROUPS
        and touches(tokens, stop + 1)
        and touches(tokens, stop)
        and tokens[stop].text in _GROUPING
        and is_digits(tokens[stop + 1].text)
    ):
        stop += 2
    written = "".join(token.text for token in tokens[index:stop]).replace(DECIMAL_MARK, ".")
    if _GROUPED_BY_DOTS.fullmatch(written):
        digits = written.replace(".", "").replace(",", ".")
    elif stop > index + 1 and _GROUPED.fullmatch(written):
        digits = re.sub(f"[{_GROUPING}]", "", written)
    else:
        return None
    return Reading(float(digits) if "." in digits else int(digits), False, stop) if _DIGITS.fullmatch(digits) else None


def _read_rest(tokens: Sequence[Token], so_far: Reading) -> Reading | None:
    """The number with its next part, if one follows."""
    value, _, stop, _ = so_far
    if (scale := _scale_at(tokens, stop)) and 0 < value < max(scale.value, 1000):
        return Reading(value * scale.value, False, scale.stop)
    if text_at(tokens, stop) in _PACKS.point:
        digits, end = "", stop + 1
        while len(digits) < _MOST_GROUPS and (part := _read_part(tokens, end)) and isinstance(part.value, int):
            digits, end = digits + (tokens[end].text if tokens[end].text.isdigit() else str(part.value)), part.stop
        return Reading(value + float(f"0.{digits}"), False, end) if digits else None
    last = _WORDS.match(tokens, stop - 1) or _scale_at(tokens, stop - 1)
    magnitude = 10 ** (len(digits := str(int(value))) - len(digits.rstrip("0"))) if last and value else 1
    if half := added_fraction(tokens, stop):
        # "A million and a half" adds half a million, and "two hundred and a half" a half.
        unit = max(size for size in (1, *_MULTIPLIERS - {100}) if size <= magnitude)
        return Reading(value + half.value * unit, False, half.stop)
    linked = text_at(tokens, stop) in _PACKS.links
    part = _read_part(tokens, stop + linked) if magnitude >= 100 else None
    if part and not part.ordinal and magnitude / 100 < part.value < magnitude and part.particle in ("", AND):
        return Reading(value + part.value, False, part.stop)
    return None


def added_fraction(tokens: Sequence[Token], index: int) -> Reading | None:
    """ "And a half"."""
    linked = text_at(tokens, index) in _PACKS.links
    hit = _FRACTIONS.match(tokens, index + linked)
    return Reading(hit.meaning, False, hit.stop) if hit and (linked or hit.particle == AND) else None


def _scale_at(tokens: Sequence[Token], index: int) -> Reading | None:
    if hit := _SCALES.match(tokens, index):
        return Reading(hit.meaning, False, hit.stop)
    word = _WORDS.match(tokens, index)
    scales = word and not word.particle and word.meaning[0] in _MULTIPLIERS
    return Reading(word.meaning[0], False, word.stop) if word and scales else None


def ends_an_id(tokens: Sequence[Token], index: int) -> bool:
    """Whether these digits hang on Latin letters, as in "A4" and "B-1042"."""
    if not is_digits(tokens[index].text):
        return False
    if hyphen := text_at(tokens, index - 1) in ("-", "_") and touches(tokens, index):
        index -= 1
    before = text_at(tokens, index - 1)
    return touches(tokens, index) and before.isascii() and before.isalpha() and (hyphen or before not in _CURRENCIES)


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
