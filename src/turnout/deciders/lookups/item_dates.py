"""The dates and times in a request: those that describe an existing item, and those that it should get."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from turnout.language.en.pointing import Pointing
from turnout.language.moments import Moment, find_moments
from turnout.language.negation import is_correction, is_negated, without_negated
from turnout.language.packs import heard
from turnout.language.words import words
from turnout.records import Message

WORDS = heard(Pointing)
_REACH = 40
_MAX_MOMENTS = 16  # More than any request holds; a pasted timetable is read only at its end.


@dataclass(frozen=True, slots=True)
class DateHint:
    kind: str
    values: tuple[date | time, ...]
    """Each reading of it."""
    weekday: int | None = None
    """Set for a bare weekday, which fits that day of any week."""
    describes: bool = False
    """Worded as "my Tuesday booking" or "from Tuesday"."""
    target: bool = False
    """Worded as "to Friday", or following such words."""

    def fits(self, value: date | time) -> bool:
        return value in self.values or (isinstance(value, date) and value.weekday() == self.weekday)


@dataclass(frozen=True, slots=True)
class StatedDates:
    hints: list[DateHint]
    """The dates and times that stand after any corrections."""
    rest: str
    """The text without its dates and times, and without what the person refused."""
    zone: tzinfo | None


def read_dates(messages: Sequence[Message]) -> StatedDates:
    hints: list[DateHint] = []
    rest = []
    for message in messages:
        found = find_moments(message.text, message.sent_at)
        # In "the Thursday one", "one" is no hour.
        moments = [moment for moment in found if message.text[moment.start : moment.end].lower() != "one"]
        edges = [0, *(edge for moment in moments for edge in (moment.start, moment.end)), len(message.text)]
        rest += [message.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        hints = _amended(hints, message, moments[-_MAX_MOMENTS:])
    return StatedDates(hints, without_negated(" ".join(rest)), messages[-1].sent_at.tzinfo)


def _amended(earlier: list[DateHint], message: Message, moments: Sequence[Moment]) -> list[DateHint]:
    """A later message, or "no, sorry", replaces what was said of the same thing."""
    text, target = message.text, False
    own: list[DateHint] = []
    for moment in moments:
        values = tuple(moment.readings) if moment.value is None else (moment.value,)
        if not values or is_negated(text, moment.start, moment.end):
            continue
        lead = _lead(text, moment)
        describes = lead in WORDS.owning or words(text[moment.end : moment.end + _REACH])[:1] == ["one"]
        target = lead in WORDS.leading_to or (target and not describes)
        earlier = [hint for hint in earlier if (hint.kind, hint.target) != (moment.kind, target)]
        if is_correction(text, moment.start):
            own = [hint for hint in own if (hint.kind, hint.target) != (moment.kind, target)]
        weekday = _bare_weekday(text[moment.start : moment.end], values[0], message.sent_at)
        own.append(DateHint(moment.kind, values, weekday, describes, target))
    return earlier + own


def _lead(text: str, moment: Moment) -> str:
    """The word that introduces a moment."""
    first = "".join(words(text[moment.start : moment.end])[:1])
    if first in WORDS.leading_to or first.startswith(WORDS.attached_to):  # Arabic writes "to" onto the word.
        return "to"
    before = words(text[max(moment.start - _REACH, 0) : moment.start])
    return next((word for word in reversed(before) if word not in WORDS.before_a_date), "")


def _bare_weekday(said: str, day: date | time, now: datetime) -> int | None:
    """Only a weekday's name, said on the day after, means the day a week later."""
    if not isinstance(day, date) or day.year == date.max.year:
        return None
    day_after = datetime.combine(day + timedelta(days=1), time(12), now.tzinfo)
    later = [value for moment in find_moments(said, day_after) for value in (moment.value, *moment.readings)]
    return day.weekday() if day + timedelta(days=7) in later else None
