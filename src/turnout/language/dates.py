"""The rules that find dates. Earlier rules take their symbols first."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from turnout.language import days
from turnout.language.grammar import Found, Rewrite, Rule, becomes
from turnout.language.symbols import Symbol

_SMALL_HOURS_END = 5  # Until then, someone who has not slept yet may call the coming day "tomorrow".

_ON = "unit.one:day?"  # Arabic says "day" before a date.
_NO_HOUR = "(?! meridiem | oclock | unit:minute | unit:hour | (and|less) fraction)"
_DAY = f"(n=day {_NO_HOUR} | nth=day)"
_OF = "(of|from|inside|in|dash|or)?"
_YEAR = "((comma|dash|of)? unit:year? year.common=year meridiem:pm?)?"
_ONE_DAY = "((?<! n) the? unit:day | (?<! unit:day|unit:week|after))"  # Not "two days after tomorrow".
_MONTH_NUMBER = f"unit.one:month n=month {_NO_HOUR}"
_RANGE_END = "the? (month=later the? (n|nth) | (n|nth) of? month=later | n | nth) comma? year.common=year"
_SOME_MONTH = f"(unit:month? month {_YEAR} | {_MONTH_NUMBER} | months | the unit:month)"


def dated(readings: Iterable[date], kind: str = "date", text: str = "", *, doubtful: bool = False) -> list[Symbol]:
    return [Symbol(kind, text, readings=tuple(sorted(set(readings))), doubtful=doubtful)]


def days_of(symbol: Symbol) -> list[date]:
    return [reading for reading in symbol.readings if isinstance(reading, date)]


def _period(ahead: int) -> Rewrite:
    def rewrite(found: Found) -> list[Symbol] | None:
        unit = found["unit"].text
        return [Symbol(f"{unit}s", str(ahead))] if unit in ("week", "month", "year") else None

    return rewrite


def _dashed(found: Found) -> list[Symbol]:
    return [Symbol("numeric", f"{found['one'].text}/{found['other'].text}")]


def _numeric(found: Found) -> list[Symbol] | None:
    text, today = found["numeric"].text, found.now.date()
    if text == "24/7" and "on" not in found:
        return None
    first, second, *rest = map(int, re.split(r"\D", text))
    year: int | None
    if first > 99:
        year, orders = first, [(second, rest[0])]
    else:
        year, orders = (rest[0] if rest else None), [(second, first), (first, second)]
    if "era" in found or (year is not None and 1400 <= year < 1500):
        return _hijri_date(today, year + 1400 if year and year < 100 else year, *orders[0])
    if year is None:
        if min(first, second) > 12:
            return None
        return dated(day for order in orders for day in days.upcoming(today, *order))
    return dated(day for order in orders for day in days.exact(year + 2000 if year < 100 else year, *order))


def _hijri(found: Found) -> list[Symbol]:
    return _hijri_date(found.now.date(), found.number("year") or None, found.number("hijri"), found.number("day"))


def _hijri_date(today: date, year: int | None, month: int, day: int) -> list[Symbol]:
    return dated(days.hijri(today, year, month, day), doubtful=days.awaits_the_moon(month, day))


def _day_and_month(found: Found) -> list[Symbol]:
    today, day = found.now.date(), found.number("day")
    if "month" not in found:
        month = days.shift_month(today, found.number("months"))
        return dated(days.exact(month.year, month.month, day), "date.named")
    if "year" in found or "years" in found:
        year = found.number("year", today.year + found.number("years"))
        return dated(days.exact(year, found.number("month"), day), "date.named")
    return dated(days.upcoming(today, found.number("month"), day), "date.named")


def _range_start(found: Found) -> list[Symbol]:
    month = found.number("month")
    year = found.number("year") - (found.number("later", month) < month)
    return dated(days.exact(year, month, found.number("day")), "date.named")


def _place_in_month(found: Found) -> list[Symbol]:
    today = found.now.date()
    first = [days.shift_month(today, found.number("months"))]
    if "month" in found:
        month = found.number("month")
        first = days.exact(found.number("year", today.year + (month < today.month)), month, 1)
    choices = [day for start in first for day in days.month_days(start)]
    if "weekday" in found:
        choices = [day for day in choices if day.weekday() == found.number("weekday")]
    place = len(choices) if "last" in found else found.number("nth", 1)
    return dated(choices[place - 1 : place])


def _in_same_month(found: Found) -> list[Symbol]:
    return same_month(found["date"], found.number("day"))


def same_month(other: Symbol, day: int) -> list[Symbol]:
    return dated(reading for near in days_of(other) for reading in days.exact(near.year, near.month, day))


def _day_alone(found: Found) -> list[Symbol] | None:
    day = found.number("day")
    return dated(days.day_of_month(found.now.date(), day), "date.day", str(day)) if 1 <= day <= 31 else None


def _day_unless_an_hour(found: Found) -> list[Symbol] | None:
    return _day_alone(found) if found.number("day") > 12 else None


def _moved(step: int) -> Rewrite:
    def rewrite(found: Found) -> list[Symbol]:
        links = sum(symbol.kind in ("after", "before") for symbol in found.symbols)
        return [Symbol("relative", str(found.number("relative") + step * links))]

    return rewrite


def _relative(found: Found) -> list[Symbol]:
    ahead = found.number("relative")
    day = found.now.date() + timedelta(days=ahead)
    if ahead > 0 and found.now.hour < _SMALL_HOURS_END:
        return dated([day - timedelta(days=1), day])
    return dated([day])


def _weekday(found: Found) -> list[Symbol]:
    today, weekday = found.now.date(), found.number("weekday")
    upcoming = days.following(today, weekday)
    if "weeks" in found:
        readings = days.weekday_in_week(today, weekday, found.number("weeks"))
        return dated([day for day in readings if day >= today] or readings)
    if "following" in found:
        return dated([upcoming + timedelta(weeks=1)], doubtful=True)
    if "last" in found or "gone" in found:
        return dated([days.following(today - timedelta(days=8), weekday)])
    if "next" in found:
        readings = [upcoming, *days.weekday_in_week(today, weekday, 1)]
    else:
        readings = [upcoming] if "coming" in found else days.bare_weekday(today, weekday)
    return dated(readings, "date.weekday", str(weekday))


def _eve(found: Found) -> list[Symbol]:
    """In Arabic a day's night may be the one before it."""
    readings = [day - timedelta(days=back) for day in days_of(found["date"]) for back in (0, 1)]
    return [*dated(readings), Symbol("part", "night")]


def _sure_weekday(found: Found) -> list[Symbol]:
    return [found["weekday"]._replace(kind="weekday.sure")]


# Before the other rules, when a date was asked for.
EXPECTED_WEEKDAYS: list[Rule] = [("weekday.weak", _sure_weekday)]

DATES: list[Rule] = [
    # sat, sun, may
    ("(?<= on|next|this|last|first|coming|for|to|or|not|unit.one:day) weekday.weak", _sure_weekday),
    ("(?<= ^ (correction comma?){1,2}) weekday.weak (?= glue? mark? $)", _sure_weekday),  # "No, wed"
    ("weekday.weak (?= at) (?! at (word|the|a|glue))", _sure_weekday),
    ("weekday.weak (?= cue|n|nth|the nth|clock|dotted|numeric|part|night|month|next|coming)", _sure_weekday),
    ("weekday.weak | month.weak (?= glue) (?<! (n|nth|of|in) month.weak)", becomes("word")),
    ("relative:0 (?= nth.word)", becomes("unit.one", "day")),  # Before an ordinal, the Arabic "today" is "the day".
    # next week
    ("the? unit following", _period(2)),
    ("the? (next|coming) unit | the? unit coming", _period(1)),
    ("this the? unit | the unit this", _period(0)),
    ("(?<! the) last unit (?! of|inside|from) | the unit gone", _period(-1)),
    # 25/3/2027, 2027-03-25, 15/8/1448 AH
    (f"(?<= on|unit.one:day) n=one dash n=other {_NO_HOUR} (?! month)", _dashed),
    (f"(?<= on)? {_ON} numeric (era | meridiem:pm)?", _numeric),
    # 15 Shaban, Rajab 3rd
    (f"{_ON} the? (?<! cue) {_DAY} {_OF} unit:month? hijri (unit:year? year.hijri=year)? era?", _hijri),
    (f"hijri the? {_DAY} (comma? year.hijri=year)? era?", _hijri),
    # the last day of the month, first Monday of March
    (f"the? (first|last|nth) (unit:day|weekday) {_OF} {_SOME_MONTH}", _place_in_month),
    # April 15th to 22nd April 2023
    (f"(month the? {_DAY} | the? {_DAY} of? month) (?= (to|dash|and) {_RANGE_END})", _range_start),
    # 25 March, March 4th, 11th of this month, "5 month 3"
    (f"{_ON} the? (?<! cue) {_DAY} {_OF} {_SOME_MONTH} (?! the? nth) (of? years)?", _day_and_month),
    (f"(year.common=year comma?)? month (dash|stop)? the? {_DAY} {_YEAR} (of? years)?", _day_and_month),
    (f"months comma? on? (?= the|nth|unit.one:day) {_ON} the? {_DAY}", _day_and_month),
    # 3rd or 4th of March, March 3-5
    (f"(?<! at|cue) the? {_DAY} (?= (or|dash|and) on? date.named=date)", _in_same_month),
    (f"(?<= date.named=date (or|dash|and|to)) the? {_DAY} (?! word) {_YEAR}", _in_same_month),
    # the 3rd, "day 15"
    (f"(?! (?<= after|for|in|within|before) unit.one n.word:1) (?<! n) unit.one:day {_DAY} (?! unit)", _day_alone),
    ("(?<= on) the? nth.digits=day | the? nth.digits=day (?! word|unit|of word)", _day_alone),
    (f"(?<= on|for|to|weekday comma?) the nth=day (?! word|unit|of) | (?<= on) the? {_DAY} (?! word|unit)", _day_alone),
    ("the nth.word=day (?= at (n|clock|dotted|noon|midnight))", _day_alone),
    (f"(?<= weekday the | date.day (or|dash)) the? {_DAY} (?! word|unit)", _day_alone),
    (f"(?<= weekday) {_DAY} (?! word|unit|n|part)", _day_unless_an_hour),
    # the day after tomorrow
    (f"{_ONE_DAY} after{{1,3}} relative:1", _moved(1)),
    (f"{_ONE_DAY} before relative:-1", _moved(-1)),
    (f"{_ON} relative", _relative),
    # Tuesday next week, next Tuesday
    ("this someday.weekend comma? on? weekday | weekday this someday.weekend", _weekday),
    (f"{_ON} weekday comma? {_OF} weeks | weeks comma? on? {_ON} weekday", _weekday),
    (f"(the? (this|next|coming|last))? {_ON} weekday (coming|gone|following|this (?! word|part))?", _weekday),
    ("eve date", _eve),
]

# After the offsets, which also use "week" and "month".
VAGUE_DATES: list[Rule] = [
    (f"((first|last|nth|edge) unit? {_OF})? (weeks|months|years|someday|feast|hijri:9)", becomes("date.period")),
    (f"(first|last|edge|fraction:30) {_OF} (the unit|unit:month? (month|hijri))", becomes("date.period")),
    (f"(in|inside|within|next|this|for|unit:month) (month|hijri) {_YEAR}", becomes("date.period")),
    (f"(in|inside|within) ({_MONTH_NUMBER} | the unit:week)", becomes("date.period")),
    ("the? (next|coming) few unit", becomes("date.period")),
]

# A number that no other rule wanted, when a date was asked for.
EXPECTED_DAYS: list[Rule] = [("(?<! for) the? (nth=day|face.plain=day) (?! word|unit)", _day_alone)]
