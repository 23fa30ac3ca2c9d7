"""The dates and times that a message states."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Literal

from turnout.language import dates, offsets, times
from turnout.language.grammar import Found, Grammar, Rule, becomes, rewrite
from turnout.language.negation import is_negated
from turnout.language.symbols import Symbol, read_symbols
from turnout.language.tokens import word_set

# A message with none of these kinds, as most are, states no date or time.
_TELLING = word_set(
    "relative weekday month hijri feast someday sometime unit n nth year hundreds clock dotted numeric "
    "part noon midnight prayer"
)


@dataclass(frozen=True, slots=True)
class Moment:
    kind: Literal["date", "time"]
    value: date | time | None
    """None when it is stated but vague, impossible or open to two readings, so the right move is to ask."""
    start: int
    end: int
    readings: tuple[date | time, ...] = ()
    """What it may mean, where that can be listed."""
    is_bare: bool = False
    """An hour such as "6", which is taken for the afternoon only because nothing says otherwise."""

    @property
    def either_half(self) -> tuple[date | time, ...]:
        """Its readings, with the morning's for a bare hour."""
        mornings = (one.replace(hour=one.hour % 12) for one in self.readings if self.is_bare and isinstance(one, time))
        return tuple(dict.fromkeys([*self.readings, *mornings]))


def find_moments(text: str, now: datetime, *, expecting: Literal["date", "time"] | None = None) -> list[Moment]:
    """In order, refused and corrected ones included. `now` is when the text was sent, in the person's zone.

    `expecting` says that the assistant just asked for a date or a time, so that a bare "6" may be it.
    """
    symbols = read_symbols(text)
    if _TELLING.isdisjoint(symbol.kind.partition(".")[0] for symbol in symbols):
        return []
    rewritten = rewrite(symbols, _GRAMMARS[expecting], text, now)
    return [as_moment(symbol) for symbol in rewritten if symbol.is_a("date") or symbol.is_a("time")]


def as_moment(symbol: Symbol) -> Moment:
    value = symbol.readings[0] if len(symbol.readings) == 1 and not symbol.doubtful else None
    is_bare = symbol.kind == "time.bare" and len(symbol.text.partition("/")[0]) == 1
    return Moment("date" if symbol.is_a("date") else "time", value, symbol.start, symbol.end, symbol.readings, is_bare)


def _same_day(found: Found) -> list[Symbol] | None:
    """Two names for one day, as in "Tuesday, 2 March", must agree, and may settle each other."""
    if is_negated(found.text, found["one"].start, found["one"].end) and ("comma" in found or "glue" in found):
        return None
    one, other = sorted((found["one"], found["other"]), key=lambda symbol: symbol.kind == "date.weekday")
    if other.kind == "date.weekday" and one.kind != "date.weekday":
        agreed = [day for day in dates.days_of(one) if day.weekday() == int(other.text)]
    else:
        agreed = [day for day in dates.days_of(one) if day in other.readings]
    if agreed:
        return dates.dated(agreed, doubtful=one.doubtful and other.doubtful)
    return dates.dated(dates.days_of(one) + dates.days_of(other), doubtful=True)


def _day_in_earlier_month(found: Found) -> list[Symbol]:
    return dates.same_month(found["earlier"], found.number("date"))


def _alternatives(found: Found) -> list[Symbol]:
    """Whatever differs between the sides of an "or" is open."""
    merged = []
    for kind in ("date", "time"):
        stated = [symbol for symbol in found.symbols if symbol.is_a(kind)]
        if len(stated) > 1:
            readings = tuple(dict.fromkeys(reading for symbol in stated for reading in symbol.readings))
            doubtful = any(symbol.doubtful or not symbol.readings for symbol in stated)
            merged.append(Symbol(kind, "", stated[0].start, stated[-1].end, readings, doubtful))
        else:
            merged += stated
    return sorted(merged, key=lambda symbol: symbol.start)


def _bound(found: Found) -> list[Symbol]:
    return [found["stated"]._replace(doubtful=True, end=0)]


def _either_side_of_midnight(found: Found) -> list[Symbol]:
    stated = dates.days_of(found["date"])
    return dates.dated(stated + [day + timedelta(days=1) for day in stated if day < date.max])


_NOT_MOMENTS: list[Rule] = [
    ("n month (?= counted.street) | (?<= street) n month", becomes("word")),  # 10 May Street
    ("label (n|hundreds|year|dotted|numeric) | (n|nth|hundreds|year|dotted|numeric) counted", becomes("word")),
    ("(?<= the (clock | n (meridiem|oclock))) n.word:1", becomes("word")),  # the 5pm one
    ("(?<= the word{1,2}) n.word:1 (?= to)", becomes("word")),  # move the grooming one to 2pm
    ("(?<= at) n word counted", becomes("word")),  # at 5 Main Street
    ("(?<= named (comma|stop)?) (weekday|month|hijri|part|feast)", becomes("word")),
    ("^ part (comma|stop) (?= word|glue)", becomes("word")),  # Morning! I need a trim.
]

_AGREEMENT: list[Rule] = [
    ("(?<= date.named=earlier (comma|correction|at|time|on){1,6}) date.day=date", _day_in_earlier_month),
    ("(?<! not on?) date=one (comma|mark|glue)? on? date=other", _same_day),
]

_SIDE = "(on? date (comma? at? time)? | at? time (on? date)?)"
_OPEN_CHOICES: list[Rule] = [
    (f"{_SIDE} (comma? or (glue|in|inside|the|at.weak){{0,2}} {_SIDE}){{1,6}}", _alternatives),
    ("date.day dash date | date dash date.day | date.weekday dash date | time dash time", _alternatives),
    ("(after|before|every) (date=stated|time=stated) | (date=stated|time=stated) or later", _bound),
    ("date (?= (comma|at){0,2} time.late) | (?<= time.late on?) date", _either_side_of_midnight),
]


def moment_rules(expecting: str | None = None) -> list[Rule]:
    asked_date, asked_time = expecting == "date", expecting == "time"
    return [
        *_NOT_MOMENTS,
        *(dates.EXPECTED_WEEKDAYS if asked_date else ()),
        *(times.EXPECTED_CLOCKS if asked_time else ()),
        *dates.DATES,
        *offsets.OFFSETS,
        *dates.VAGUE_DATES,
        *times.FACES,
        *times.TIMES,
        *(dates.EXPECTED_DAYS if asked_date else ()),
        *(times.EXPECTED_HOURS if asked_time else ()),
        *times.PARTS_OF_THE_DAY,
        *_AGREEMENT,
        *_OPEN_CHOICES,
    ]


_GRAMMARS = {expecting: Grammar(moment_rules(expecting)) for expecting in (None, "date", "time")}
