"""Numbers as a parameter takes them: whole, with their currency and their coins, or open to doubt."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from turnout.language.ar.morphology import PREPOSITIONS
from turnout.language.en.numerals import Numerals
from turnout.language.en.values import Around
from turnout.language.numbers import Number, added_fraction, find_numbers
from turnout.language.packs import by_word, heard
from turnout.language.text import COMMAS, normalize
from turnout.language.tokens import Token, text_at, tokenize

_NUMERALS, _CURRENCIES = heard(Numerals), heard(Around).currencies
_COINS = {word: int(count) for word, count in by_word(_NUMERALS.coins).items()}
_NO_BREAK_SPACES = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
_RANGE_OR_PRODUCT = re.compile(r" ?[-–*x×] ?")
_LEADING_GROUP, _GROUP = re.compile(r"[1-9]\d{0,2}(?:\s\d{3})*"), re.compile(r"(\d{3})(?:\.\d+)?")
_REACH = 24  # Characters read on each side of a number.


@dataclass(frozen=True, slots=True)
class Amount:
    value: int | float | None
    """None when it can be read in more than one way, so the right move is to ask."""
    start: int
    end: int
    parts: tuple[Number, ...]
    """The numbers that it was made of. A list takes these: "4,5" is then no decimal."""
    priced: bool = False
    """A currency or a coin stands beside it."""


def find_amounts(text: str, stands_alone: Callable[[Number], bool] = lambda number: False) -> list[Amount]:
    """In order. A number that `stands_alone`, such as the hour in "for 4,5 pm", is joined to no other."""
    amounts: list[Amount] = []
    may_join = False
    for number in find_numbers(text):
        amount, alone = _with_its_words(text, number), number.ordinal or stands_alone(number)
        if may_join and not alone and (joined := _join(text, amounts[-1], amount)):
            amounts[-1] = joined
        else:
            amounts.append(amount)
        may_join = not alone
    return amounts


def _with_its_words(text: str, number: Number) -> Amount:
    before, after = tokenize(text[max(0, number.start - _REACH) : number.start]), _after(text, number.end)
    previous, following = text_at(before, len(before) - 1), text_at(after, 0)
    amount = Amount(number.value, number.start, number.end, (number,), bool({previous, following} & _CURRENCIES))
    if previous in _NUMERALS.vague and number.value in (100, 1000) and text[number.start].isalpha():
        return replace(amount, value=None)
    if following in _COINS:
        value = number.value / _COINS[following] if _COINS[following] else None
        return replace(amount, value=value, end=number.end + after[0].end, priced=True)
    if following in _CURRENCIES and (half := added_fraction(after, 1)):
        return replace(amount, value=number.value + half.value, end=number.end + after[half.stop - 1].end)
    return amount


def _after(text: str, end: int) -> Sequence[Token]:
    return tokenize(text[end : end + _REACH])


def _join(text: str, first: Amount, second: Amount) -> Amount | None:
    gap = text[first.end : second.start]
    left, right = normalize(text[first.start : first.end]), normalize(text[second.start : second.end])
    whole = Amount(None, first.start, second.end, first.parts + second.parts, first.priced or second.priced)
    if len(gap) > _REACH:
        return None
    between = [token.text for token in tokenize(gap)]
    if first.priced and first.end == first.parts[-1].end and _are_its_coins(text, between, second):
        if first.value is None or second.value is None:
            return whole
        coins = second.value if second.end > second.parts[0].end else second.value / 100
        return replace(whole, value=round(first.value + coins, 9))
    if len(gap) == 1 and gap in COMMAS and left[-1].isdigit() and right[0].isdigit():
        is_decimal = left.isdigit() and right.isdigit() and len(right) <= 2
        return replace(whole, value=float(f"{left}.{right}")) if is_decimal else whole
    if len(gap) == 1 and gap.isspace() and _LEADING_GROUP.fullmatch(left) and (group := _GROUP.fullmatch(right)):
        # "3 250" may be three of something that costs 250. A typeset space, or a group such as 050, leaves no doubt.
        sure = gap in _NO_BREAK_SPACES or group[1].startswith("0")
        digits = "".join(f"{left}{right}".split())
        return replace(whole, value=float(digits) if "." in digits else int(digits)) if sure else whole
    spoken = gap == " " and not (left[0].isdigit() or right[0].isdigit()) and right[0] not in PREPOSITIONS
    is_open = spoken and second.parts[0].value >= 10
    return whole if is_open or (_RANGE_OR_PRODUCT.fullmatch(gap) and right[0].isdigit()) else None


def _are_its_coins(text: str, between: Sequence[str], second: Amount) -> bool:
    """ "20 dollars and 50 cents", and "20 dollars 50" where nothing else is counted."""
    if not _CURRENCIES.union(_NUMERALS.links).issuperset(between):
        return False
    following = text_at(_after(text, second.parts[0].end), 0)
    if following in _COINS:
        return True
    is_short = len(between) == 1 and between[0] in _CURRENCIES and between[0].isalpha()
    return is_short and isinstance(second.value, int) and 10 <= second.value < 100 and following in ("", ".", "to")
