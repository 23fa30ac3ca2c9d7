"""Stretches of time with both their ends: "2-4pm", "from 3 to 7 March"."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from itertools import product, takewhile

from turnout.language.grammar import Found, Grammar, Rule, becomes, rewrite
from turnout.language.moments import Moment, as_moment, moment_rules
from turnout.language.symbols import Symbol, read_symbols

_JOINTS = frozenset({"to", "dash", "between"})
_SIDE = 4  # Symbols: "on", a date, "at" and a time.


@dataclass(frozen=True, slots=True)
class Range:
    first: Moment
    last: Moment


def find_ranges(text: str, now: datetime, *, bare_hours: bool = False) -> list[Range]:
    """With `bare_hours`, "from 5 to 7" is read as times of day."""
    symbols = read_symbols(text)
    if not any(symbol.kind in _JOINTS for symbol in symbols):
        return []
    symbols = rewrite(symbols, _GRAMMARS[bare_hours], text, now)
    found = []
    for at in (at for at, symbol in enumerate(symbols) if symbol.kind == "to"):
        before, after = _side(reversed(symbols[max(0, at - _SIDE) : at])), _side(symbols[at + 1 : at + 1 + _SIDE])
        found += [_in_order(before[kind], after[kind]) for kind in before if kind in after]
    return found


def _side(symbols: Iterable[Symbol]) -> dict[str, Symbol]:
    near = takewhile(lambda symbol: any(map(symbol.is_a, ("date", "time", "at", "on", "the"))), symbols)
    return {kind: symbol for symbol in reversed(list(near)) for kind in ("date", "time") if symbol.is_a(kind)}


def _in_order(first: Symbol, last: Symbol) -> Range:
    """Each end may settle the other: "9 to 5" starts in the morning, and "Friday to Monday" ends after it."""
    ends = Range(as_moment(first), as_moment(last))
    if first.doubtful or last.doubtful:
        return ends
    pairs = [pair for pair in product(first.readings, last.readings) if _length(*pair) > 0]
    pairs = pairs or [pair for pair in product(ends.first.either_half, ends.last.either_half) if _length(*pair) > 0]
    pairs.sort(key=lambda pair: _length(*pair))
    if not pairs or (len(pairs) > 1 and _length(*pairs[0]) == _length(*pairs[1])):
        return ends
    return Range(replace(ends.first, value=pairs[0][0]), replace(ends.last, value=pairs[0][1]))


def _length(first: date | time, last: date | time) -> int:
    return minutes_of(last) - minutes_of(first)


def minutes_of(moment: date | time) -> int:
    return moment.hour * 60 + moment.minute if isinstance(moment, time) else moment.toordinal() * 24 * 60


def _with_the_month(found: Found) -> list[Symbol]:
    day = found["day"]
    return [day, found["month"]._replace(start=day.start, end=day.end)]


def _as_an_hour(found: Found) -> list[Symbol]:
    hour = found.symbols[0]
    return [Symbol("cue", "", hour.start, hour.start), hour]


_PIECE = "(the|cue|n|nth|clock|dotted|numeric|meridiem|part|oclock|noon|midnight|weekday|relative|month|of|year)"
_HOUR = "(n|clock|dotted)"
_NO_COUNT = "(?! word|unit|counted|month|of|to|dash)"
_SPELLED_OUT: list[Rule] = [
    (f"(?<= between {_PIECE}{{1,5}}) and (?= {_PIECE})", becomes("to")),
    (f"between (?= {_PIECE}{{1,5}} to)", becomes("from")),
    # "Mar-25" and "25-Mar" are single dates.
    (
        f"(?<= {_PIECE}) (?<! on n) (?! (?<= month) dash n (?! month) | dash month (?! n|nth)) dash (?= {_PIECE})",
        becomes("to"),
    ),
    (
        "weekday.weak (?= to weekday) | (?<= weekday to) weekday.weak",
        lambda found: [found.symbols[0]._replace(kind="weekday.sure")],
    ),
    ("(?<! month the?|cue) (n=day|nth=day) (?= to the? (n|nth) of? month)", _with_the_month),
]
_HOURS: list[Rule] = [
    (f"(?<! cue|month|label) {_HOUR} (?= to cue? {_HOUR} {_NO_COUNT})", _as_an_hour),
]
_GRAMMARS = {bare: Grammar([*_SPELLED_OUT, *(_HOURS if bare else ()), *moment_rules()]) for bare in (False, True)}
