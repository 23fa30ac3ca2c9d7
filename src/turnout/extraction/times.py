"""Dates and times, written as each parameter wants them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from turnout.extraction.assignment import Assignment
from turnout.extraction.mentions import ENOUGH, Mention, role_of, support
from turnout.extraction.passage import Passage
from turnout.extraction.slots import DATE_LAYOUT, Slot
from turnout.language.moments import Moment, find_moments
from turnout.language.symbols import read_symbols
from turnout.language.text import normalize

_FAR = timedelta(days=32)  # A weekday or a day of the month comes round before this.
_ANY_DAY = date(2000, 1, 2)
_NEARBY = timedelta(hours=3)  # "No, 9" moves 20:00 to 21:00, but says too little about 15:00.


def find_times(passage: Passage, slot: Slot, known: Any, slots: Sequence[Slot], *, moves: bool) -> Iterator[Mention]:
    """A tool that `moves` something reads "from Tuesday to Friday" as an old day and a new one."""
    roles = {other.role for other in slots if other.kind == slot.kind}
    has_both_ends = slot.role is not None and roles >= {"source", "target"}
    has_a_length = any(other.unit and (other.unit in ("minute", "hour")) == (slot.kind == "time") for other in slots)
    takes_the_start = len(roles) == 1 and known is None and not (moves or passage.changes)
    ranged: set[int] = set()
    for found in (
        passage.ranges(bare_hours=has_both_ends and slot.kind == "time") if has_both_ends or takes_the_start else ()
    ):
        whole = passage.span(found.first.start, found.last.end)
        # With no place for the end, "between 2 and 4" leaves the choice open.
        is_a_choice = not (has_both_ends or has_a_length) and not any(m.end == found.first.end for m in passage.moments)
        if found.first.kind == slot.kind and not is_a_choice:
            ranged.update(whole)
            end = found.last if slot.role == "target" else found.first
            written = None if end.value is None else write(slot, end.value)
            yield Mention(slot, passage.span(end.start, end.end), written, 2.5, shares=True)
    for moment in passage.moments:
        span = passage.span(moment.start, moment.end)
        if moment.kind != slot.kind or not span or not ranged.isdisjoint(span):
            continue
        value = _nearest(moment, known) or moment.value or _yet_to_come(moment, passage)
        score = 1.5 + 0.6 * support(passage, slot, span)
        if slot.role == "target":
            score -= 0.05  # A lone date is the start, not the end.
        elif slot.role is None and role_of(passage, span) == "target":
            score += 0.4  # "Move it to Friday from Tuesday."
        yield Mention(slot, span, None if value is None else write(slot, value), score)


def end_from_length(found: Assignment, known: Mapping[Slot, Any], slots: Sequence[Slot]) -> None:
    """ "From Friday for 3 nights" and "at 5 for two hours" state their end. "For 5 days" may count the last or not."""
    for slot in slots:
        if slot.role != "target" or slot.kind not in ("date", "time") or slot in found.chosen:
            continue
        nights = {"night", "week"} if "check" in slot.name.lower() else {"night"}
        for duration in found.passage.durations:
            span = found.passage.span(duration.start, duration.end)
            counts = duration.amounts.keys() <= (nights if slot.kind == "date" else {"hour", "minute"})
            if counts and found.taken.keys().isdisjoint(span) and (minutes := duration.counted_in("minute")):
                with suppress(ValueError, OverflowError):
                    end = moved(slot, _start_of(slot, found, known), timedelta(minutes=minutes))
                    found.choose(Mention(slot, span, end and write(slot, end), ENOUGH))


def moved(slot: Slot, start: str, length: timedelta) -> date | time | None:
    if slot.kind == "date":
        return date.fromisoformat(start) + length
    end = datetime.combine(_ANY_DAY, time.fromisoformat(start)) + length
    return end.time() if end.date() == _ANY_DAY else None


def put_ends_after_starts(found: Assignment, known: Mapping[Slot, Any]) -> None:
    """An end that falls before its start is counted from the start: "from Friday to Tuesday", "until the 17th"."""
    for slot, (mention, *_) in found.chosen.items():
        if (slot.kind, slot.role) == ("date", "target") and mention.span:
            with suppress(ValueError, TypeError):  # Only ISO dates can be compared.
                start, end = date.fromisoformat(_start_of(slot, found, known)), date.fromisoformat(mention.value)
                if end < start:
                    later = _counted_from(start, end, found.passage.raw(mention.span), found.passage.now)
                    found.chosen[slot] = [replace(mention, value=later and write(slot, later))]


def _counted_from(start: date, end: date, words: str, now: datetime) -> date | None:
    if str(end.year) in normalize(words):
        return end  # Nothing about it was guessed.
    words = words.rpartition("-")[2]  # "fri-tue" is one token.
    if any(symbol.is_a("relative") for symbol in read_symbols(words)):
        return None
    days = (moment.value for moment in find_moments(words, datetime.combine(start, now.timetz()), expecting="date"))
    return next((day for day in days if isinstance(day, date) and timedelta() < day - start < _FAR), None)


def _start_of(end: Slot, found: Assignment, known: Mapping[Slot, Any]) -> str:
    """The value of the one start that this end has, or nothing."""
    values = {**known, **{slot: mentions[0].value for slot, mentions in found.chosen.items()}}
    starts = [value for slot, value in values.items() if (slot.kind, slot.role) == (end.kind, "source")]
    return str(starts[0]) if len(starts) == 1 else ""


def _nearest(moment: Moment, known: Any) -> time | None:
    """Of an hour's two readings, the one beside the time that it amends."""
    if moment.kind != "time" or not isinstance(known, str):
        return None
    try:
        old = datetime.combine(date.min, time.fromisoformat(known[:5]))
    except ValueError:
        return None
    readings = [reading for reading in moment.either_half if isinstance(reading, time)]
    close = [reading for reading in readings if abs(datetime.combine(date.min, reading) - old) <= _NEARBY]
    return close[0] if len(close) == 1 else None


def _yet_to_come(moment: Moment, passage: Passage) -> time | None:
    """At noon, "today at 8" has one reading left."""
    days = {other.value for other in passage.moments if other.kind == "date"}
    coming = [one for one in moment.readings if isinstance(one, time) and one > passage.now.time()]
    is_one_hour = len({one.hour % 12 for one in moment.readings if isinstance(one, time)}) == 1
    is_open = days == {passage.now.date()} and is_one_hour and len(moment.readings) == 2
    return coming[0] if is_open and len(coming) == 1 else None


def write(slot: Slot, value: date | time) -> str | None:
    """None if the schema allows no way of writing it."""
    forms = [f"{value:%H:%M}", f"{value:%H:%M:%S}"] if isinstance(value, time) else [value.isoformat()]
    if slot.format == "date-time":
        return forms[0]
    if "hh:mm:ss" in slot.description.lower():
        forms.reverse()
    if isinstance(value, date) and (layout := DATE_LAYOUT.search(slot.description)):
        forms.insert(0, value.strftime(layout[0].lower().replace("yyyy", "%Y").replace("mm", "%m").replace("dd", "%d")))
    return next(filter(slot.fits, forms), None)


def join_halves(slot: Slot, day: str, clock: str, zone: tzinfo | None) -> str | None:
    try:
        stamp = datetime.fromisoformat(f"{day}T{clock}").replace(tzinfo=zone)
    except ValueError:
        return None
    if slot.schema.get("format") == "date-time":
        return stamp.isoformat()
    description = slot.description.lower()
    separator = " " if "dd hh" in description else "T"
    return stamp.replace(tzinfo=None).isoformat(separator, "seconds" if "mm:ss" in description else "minutes")
