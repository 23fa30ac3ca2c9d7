"""Lengths of time: "an hour and a half", "2 weeks"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from turnout.language.en.values import Around
from turnout.language.grammar import Found, Grammar, becomes, rewrite
from turnout.language.numbers import find_numbers
from turnout.language.offsets import amounts_in
from turnout.language.packs import by_word, heard
from turnout.language.symbols import Symbol, read_symbols
from turnout.language.text import normalize

_OTHER_UNITS = by_word(heard(Around).other_units)
# A month has no fixed number of days, so there are two scales.
_SCALES = (
    {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "night": 86_400, "week": 604_800},
    {"month": 1, "year": 12},
)
UNITS = tuple(unit for scale in _SCALES for unit in scale)
_ANY_DAY = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Duration:
    amounts: Mapping[str, float]
    """How much of each unit. Empty when it is vague: "a few hours"."""
    start: int
    end: int

    def counted_in(self, unit: str) -> float | None:
        scale = next(scale for scale in _SCALES if unit in scale)
        if not self.amounts or not self.amounts.keys() <= scale.keys():
            return None
        return round(sum(count * scale[name] for name, count in self.amounts.items()) / scale[unit], 9)


def find_durations(text: str) -> list[Duration]:
    """In order. The "two hours" of "in two hours" is among them, though it says when and not how long."""
    symbols = list(_symbols(text))
    if not any(symbol.is_a("unit") for symbol in symbols):
        return []
    return [
        Duration(_unpacked(symbol.text), symbol.start, symbol.end)
        for symbol in rewrite(symbols, _GRAMMAR, text, _ANY_DAY)
        if symbol.kind == "duration"
    ]


def _symbols(text: str) -> Iterator[Symbol]:
    """The calendar's symbols know only the numbers of dates and clocks. Here any number is an `n`."""
    numbers = [number for number in reversed(find_numbers(text)) if not number.ordinal]
    counted = False
    for symbol in read_symbols(text):
        while numbers and numbers[-1].end <= symbol.start:
            numbers.pop()
        if numbers and numbers[-1].start <= symbol.start < symbol.end:
            if symbol.start == numbers[-1].start:
                yield Symbol("n", str(numbers[-1].value), symbol.start, numbers[-1].end)
            counted = True
            continue
        unit = _OTHER_UNITS.get(normalize(text[symbol.start : symbol.end]), "")
        if unit == "two nights":
            yield symbol._replace(kind="n", text="2")
            unit, counted = "night", True
        yield symbol._replace(kind="unit", text=unit) if counted and unit else symbol
        counted = False


def _duration(found: Found) -> list[Symbol]:
    amounts = amounts_in(found.symbols)
    if "minutes" in found:
        amounts["minute"] = float(found["minutes"].text)
    return [Symbol("duration", " ".join(f"{unit}={count}" for unit, count in amounts.items()))]


def _unpacked(text: str) -> dict[str, float]:
    return {unit: float(count) for unit, count in (entry.split("=") for entry in text.split())}


_GRAMMAR = Grammar(
    [
        # "Hour 5" and "day Monday" are how Arabic tells the time, and "twice a week" is a rate.
        ("(?<! n|fraction|for) unit.one (?= weekday|relative|clock|nth|n) (?! n:1)", becomes("word")),
        ("(?<! n|fraction|for|and) unit.one:day (?! n:1|and) | (?<= (n|counted) word?) a unit", becomes("word")),
        ("a? few of? unit | n (or|dash|to) n unit", becomes("duration")),
        ("n unit:hour and? n=minutes (?! unit|counted|meridiem|oclock|word) | n unit.letter n=minutes", _duration),
        (
            """(a? fraction of? a? unit | (n|a) (and a? fraction)? dash? unit | unit.one n:1?)
            ((and|less) a? fraction | (and|comma)? n unit | and unit.one){0,3}""",
            _duration,
        ),
    ]
)
