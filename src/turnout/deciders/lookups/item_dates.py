"""The dates and times in a message: those that describe an existing item, and those that it should get."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal

from turnout.deciders.lookups.items import Facts
from turnout.language.cues import spoken
from turnout.language.en.pointing import Pointing
from turnout.language.moments import Moment, find_moments
from turnout.language.packs import heard
from turnout.language.words import words
from turnout.records import Message

_WORDS = heard(Pointing)
_REACH = 40  # Characters on each side of a date that say whose it is.
_MAX_MOMENTS = 16  # More than any request holds; a pasted timetable is read only at its end.
_ANY_DAY = datetime(2000, 1, 1, 12, tzinfo=UTC)
_POSSESSIVE = re.compile(
    r"(?<=[a-z]day)['’]?s\b|(?<=tomorrow)['’]?s\b|(?<=(?:next|last|this) week)['’]?s\b", re.IGNORECASE
)
_LETTERS = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True, slots=True)
class DateHint:
    kind: Literal["date", "time"]
    start: int
    end: int
    values: tuple[date | time, ...] = ()
    """Each reading of it."""
    between: tuple[date, date] | tuple[time, time] | None = None
    """For "last week" or "in the morning": the first value and the last."""
    recurs: Literal["weekday", "day", "anniversary", "month"] | None = None
    """A weekday fits that day of any week, "the 3rd" of any month, and "3 May" or "May" of any year."""
    role: Literal["own", "new"] | None = None
    """Worded as "my Tuesday booking" or "from Tuesday", or else as "to Friday"."""

    def fits(self, known: Facts) -> bool:
        dates = known.dates or ([known.made.date()] if known.made else [])
        return any(map(self._fits, dates if self.kind == "date" else known.times))

    def _fits(self, value: date | time) -> bool:
        if self.between:
            return str(self.between[0]) <= str(value) <= str(self.between[1])
        if not (self.recurs and isinstance(value, date)):
            return value in self.values
        parts = {"weekday": "%w", "day": "%d", "anniversary": "%m%d", "month": "%m"}[self.recurs]
        return any(f"{value:{parts}}" == f"{other:{parts}}" for other in self.values)


def read_hints(message: Message, *, expects_time: bool = False) -> list[DateHint]:
    text = _POSSESSIVE.sub(lambda found: " " * len(found[0]), message.text)
    found = find_moments(text, message.sent_at, expecting="time" if expects_time else None)
    # In "the Thursday one", "one" is no hour.
    moments = [one for one in found if not _WORDS.pronouns.issuperset(words(text[one.start : one.end]))]
    hints: list[DateHint] = []
    for moment in moments[-_MAX_MOMENTS:]:
        hint = _hint(moment, text[moment.start : moment.end], message.sent_at)
        possessive = _POSSESSIVE.match(message.text, moment.end)
        role = "own" if possessive else _role(text, moment)
        adjoins = hints and len(words(text[hints[-1].end : moment.start])) <= 1 and hints[-1].kind != hint.kind
        end = possessive.end() if possessive else hint.end
        hints.append(replace(hint, end=end, role=role or ("new" if adjoins and hints[-1].role == "new" else None)))
    return sorted([*hints, *_months(text, moments)], key=lambda hint: hint.start)


def _hint(moment: Moment, text: str, now: datetime) -> DateHint:
    values = tuple(moment.readings) if moment.value is None else (moment.value,)
    hint = DateHint(moment.kind, moment.start, moment.end, values)
    opening = "".join(words(text)[:1])
    if values and moment.value is None and opening in _WORDS.after | _WORDS.before:
        ends = (time.min, time.max) if moment.kind == "time" else (date.min, date.max)
        between = (values[-1], ends[1]) if opening in _WORDS.after else (ends[0], values[0])
        return replace(hint, between=between)  # type: ignore[arg-type]
    if values:
        return replace(hint, recurs=_recurrence(text, values[0], now))
    for (first, last), pattern in _WORDS.day_parts.items():
        if moment.kind == "time" and pattern.search(spoken(text)):
            return replace(hint, between=(time(first), time(last - 1, 59)))
    for (unit, offset), pattern in _WORDS.periods.items():
        if pattern.search(spoken(text)):
            return replace(hint, between=_period(unit, offset, now.date()))
    return hint


def _period(unit: str, offset: int, today: date) -> tuple[date, date]:
    if unit == "week":  # From Sunday to Sunday, since countries start their weeks on either day.
        monday = today - timedelta(days=today.weekday() - 7 * offset)
        return monday - timedelta(days=1), monday + timedelta(days=6)
    first = (today.replace(day=15) + timedelta(days=30 * offset)).replace(day=1)
    return first, (first + timedelta(days=32)).replace(day=1) - timedelta(days=1)


def _recurrence(said: str, day: date | time, now: datetime) -> Literal["weekday", "day", "anniversary"] | None:
    """By what the same words would mean on the day after."""
    if not isinstance(day, date) or day.year >= date.max.year - 1:
        return None
    day_after = datetime.combine(day + timedelta(days=1), time(12), now.tzinfo)
    for moment in find_moments(said, day_after):
        for later in (value for value in (moment.value, *moment.readings) if isinstance(value, date) and value > day):
            if later - day == timedelta(days=7):
                return "weekday"
            if later.day == day.day:
                return "anniversary" if later.month == day.month else "day"
    return None


def _role(text: str, moment: Moment) -> Literal["own", "new"] | None:
    first = spoken(text[moment.start : moment.end]).partition(" ")[0]
    before = spoken(text[max(moment.start - _REACH, 0) : moment.start]).split()
    lead = next((word for word in reversed(before) if word not in _WORDS.before_a_date), "")
    following = words(text[moment.end : moment.end + _REACH])[:2]
    if first in _WORDS.leading_to or first.startswith(_WORDS.attached_to):
        return "new"
    if lead in _WORDS.owning or _WORDS.pronouns.intersection(following[:1]):
        return "own"
    return "new" if lead in _WORDS.leading_to or _WORDS.instead.intersection(following[:1]) else None


def _months(text: str, moments: Sequence[Moment]) -> Iterator[DateHint]:
    """A month's name alone is no date for a call, but it describes an item: "my November order"."""
    for word in _LETTERS.finditer(text):
        before = words(text[max(word.start() - _REACH, 0) : word.start()])[-1:]
        is_a_verb = words(word[0])[0] in _WORDS.not_months and _WORDS.before_a_month.isdisjoint(before)
        if is_a_verb or any(one.start <= word.start() < one.end for one in moments):
            continue
        if day := _day_in(word[0]):
            yield DateHint("date", word.start(), word.end(), (day,), recurs="month", role="own")


@lru_cache(maxsize=4096)
def _day_in(month: str) -> date | None:
    dated = f"15 {month}"
    whole = (one.value for one in find_moments(dated, _ANY_DAY) if (one.start, one.end) == (0, len(dated)))
    return next((day for day in whole if isinstance(day, date) and day.day == 15 and day.year < 2002), None)
