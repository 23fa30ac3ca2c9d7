"""The `handoff` section of the configuration, and the hours in which someone is there to take one."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Annotated, Any

from pydantic import ConfigDict, PositiveInt, RootModel, field_validator

from turnout.catalog.base import Name, Seconds, Section, Text, one_or_more

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_EVERY_DAY = "mon-sun"
_DASH = re.compile(r"\s*[-\N{EN DASH}]\s*")
_TIME = re.compile(r"([01]?\d|2[0-3]|24(?=:00))(?::([0-5]\d))")
_CLOSED = (None, "closed")


class Hours(RootModel[dict[str, str | list[str] | None] | str | list[str]]):
    """A span such as `09:00-17:00` for every day, or spans by day: `{mon-fri: 09:00-17:00, sat: 10:00-14:00}`."""

    model_config = ConfigDict(frozen=True)

    @field_validator("root")
    @classmethod
    def _is_ever_open(cls, hours: Any) -> Any:
        if not list(_spans(hours)):
            raise ValueError("no day has any hours")
        return hours

    def next_open(self, moment: datetime) -> datetime:
        """The moment itself while someone is there, and else the next opening. Hours are read in its zone."""
        openings = []
        for weekday, opens, closes in _spans(self.root):
            # From yesterday on, whose span may run past midnight.
            for offset in range(-1, 8):
                midnight = datetime.combine(moment.date() + timedelta(offset), time(), moment.tzinfo)
                if midnight.weekday() == weekday and moment < midnight + closes:
                    openings.append(max(moment, midnight + opens))
        return min(openings)


def _spans(hours: Any) -> Iterator[tuple[int, timedelta, timedelta]]:
    """Each weekday with a time of opening and of closing, both counted from its midnight."""
    by_day: dict[int, list[str]] = {}
    for days, spans in (hours if isinstance(hours, dict) else {_EVERY_DAY: hours}).items():
        listed = spans if isinstance(spans, list) else [] if spans in _CLOSED else spans.split(",")
        by_day |= dict.fromkeys(_weekdays(days), listed)  # A later line makes an exception to an earlier one.
    for weekday, spans in by_day.items():
        for span in spans:
            ends = [_TIME.fullmatch(end) for end in _DASH.split(span.strip())]
            if len(ends) != 2 or not all(ends):
                raise ValueError(f"{span!r} is not a span of time such as 09:00-17:00")
            opens, closes = (timedelta(hours=int(end[1]), minutes=int(end[2])) for end in ends if end)
            yield weekday, opens, closes if closes > opens else closes + timedelta(1)


def _weekdays(days: str) -> Iterator[int]:
    for part in days.lower().split(","):
        names = _DASH.split(part.strip())
        ends = [n for name in names for n, day in enumerate(_DAYS) if len(name) >= 3 and day.startswith(name)]
        if len(ends) != len(names) or len(ends) > 2:
            raise ValueError(f"{part.strip()!r} is not a day such as sat, or a range such as mon-fri")
        yield from ((ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1))


class HandoffConfig(Section):
    after_misses: PositiveInt | None = None
    """Hand over after this many turns in a row that were not understood. Left out, only when asked to."""
    timeout: Seconds | None = None
    """If no operator has come by then, the assistant takes up again. Left out, the session stays paused."""
    hours: Hours | None = None
    """When operators are there, in the configuration's `timezone`. Left out, always."""
    examples: Annotated[list[Name], one_or_more(str)] = []
    """More messages that ask for a person."""
    reply: Text | None = None
    """What the person is told."""
