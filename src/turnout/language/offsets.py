"""The rules that count from now or from another date: "in two hours", "a week from Tuesday"."""

from collections.abc import Sequence
from datetime import UTC, timedelta

from turnout.language.dates import dated, days_of
from turnout.language.days import shift_month
from turnout.language.grammar import Found, Rule
from turnout.language.symbols import Symbol

_MINUTES = {"minute": 1, "hour": 60}
_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "year": 12}

_DURATION = """(
    a? fraction of? a? unit
  | ((n|hundreds|decimal|a) (and a? fraction)? unit | unit.one n:1?)
    ((and|less) a? fraction | and? n unit | and unit.one)?
)"""


def amounts_in(symbols: Sequence[Symbol]) -> dict[str, float]:
    """How much of each unit: "an hour and a half" is {"hour": 1.5}."""
    amounts: dict[str, float] = {}
    count, fraction, unit, sign = 0.0, 0.0, "", 1
    for symbol in symbols:
        if symbol.is_a("n") or symbol.kind in ("hundreds", "decimal"):
            count = float(symbol.text)
        elif symbol.is_a("less"):
            sign = -1
        elif symbol.is_a("fraction"):
            fraction = sign * int(symbol.text) / 60
        elif symbol.is_a("unit"):
            unit = symbol.text
            amounts[unit] = count + fraction or 1
            count, fraction = 0.0, 0.0
    amounts[unit] += fraction
    return amounts


def _total(amounts: dict[str, float], sizes: dict[str, int]) -> float:
    return sum(amounts.get(unit, 0) * size for unit, size in sizes.items())


def _offset(found: Found) -> list[Symbol] | None:
    amounts = amounts_in(found.symbols)
    sign = -1 if "ago" in found or "before" in found else 1
    minutes, days, months = (sign * _total(amounts, sizes) for sizes in (_MINUTES, _DAYS, _MONTHS))
    if minutes and "date" in found:
        return None
    if minutes:
        # Through UTC, so that an hour is an hour when the clocks change.
        then = (found.now.astimezone(UTC) + timedelta(days=days, minutes=minutes)).astimezone(found.now.tzinfo)
        return [*dated([then.date()]), Symbol("time", readings=(then.time().replace(second=0, microsecond=0),))]
    if days % 1 or months % 1:
        return dated([])
    origins = days_of(found["date"]) if "date" in found else [found.now.date()]
    try:
        return dated(shift_month(origin, int(months)) + timedelta(days=days) for origin in origins)
    except (ValueError, OverflowError):
        return dated([])


def _vague(found: Found) -> list[Symbol]:
    return [Symbol("time" if found["unit"].text in _MINUTES else "date.period")]


OFFSETS: list[Rule] = [
    ("(in|after|within) a? (few of? | n (or|dash|to) n) unit | a? few of? unit from now", _vague),
    (f"within the? next? {_DURATION} | {_DURATION} later", _vague),
    ("(in|after) ((n|a)? unit or (n unit? | unit.one) | n unit n.word (?! meridiem|part|and|less|oclock))", _vague),
    (f"(in|after)? (?<! for|n|cue) ({_DURATION} | the? unit) (from|after|before) on? date", _offset),
    ("a unit:week on date", _offset),
    ("(?<= date) unit:week (?! word)", _vague),
    (f"(in|after) at.weak? {_DURATION} (from now)? | before {_DURATION} | {_DURATION} (from now | ago)", _offset),
]
