"""Dates and times, written as each parameter wants them."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from turnout.extraction.mentions import Mention, role_of, support
from turnout.extraction.passage import Passage
from turnout.extraction.slots import DATE_LAYOUT, Slot
from turnout.language.moments import Moment

_NEARBY = timedelta(hours=3)  # "No, 9" moves 20:00 to 21:00, but says too little about 15:00.


def find_times(passage: Passage, slot: Slot, known: Any) -> Iterator[Mention]:
    for moment in passage.moments:
        span = passage.span(moment.start, moment.end)
        if moment.kind != slot.kind or not span:
            continue
        value = _nearest(moment, known) or moment.value
        score = 1.5 + 0.6 * support(passage, slot, span)
        if slot.role == "target":
            score -= 0.05  # A lone date is the start, not the end.
        elif slot.role is None and role_of(passage, span) == "target":
            score += 0.4  # "Move it to Friday from Tuesday."
        yield Mention(slot, span, None if value is None else write(slot, value), score)


def _nearest(moment: Moment, known: Any) -> time | None:
    """Of an hour's two readings, the one beside the time that it amends."""
    if moment.kind != "time" or not isinstance(known, str):
        return None
    try:
        old = datetime.combine(date.min, time.fromisoformat(known[:5]))
    except ValueError:
        return None
    readings = [reading for reading in moment.readings if isinstance(reading, time)]
    close = [reading for reading in readings if abs(datetime.combine(date.min, reading) - old) <= _NEARBY]
    return close[0] if len(close) == 1 else None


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
