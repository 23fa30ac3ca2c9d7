"""The dates and times in a request: those that describe an existing item, and those that it should get."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from turnout.conversation.records import Message
from turnout.language.moments import Moment, find_moments
from turnout.language.negation import is_correction, is_negated
from turnout.language.words import words

_DESCRIBES = frozenset(words("my our from من حجز حجزي الحجز موعد موعدي الموعد طلب طلبي"))
_LEADS_TO = frozenset(words("to until till into إلى ل ليوم للساعة حتى خليه خليها"))
_BETWEEN = frozenset(words("the this next on at يوم الساعة حق"))
_REACH = 40


@dataclass(frozen=True, slots=True)
class Clue:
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


def read_clues(messages: Sequence[Message]) -> tuple[list[Clue], str]:
    """The dates and times that stand after any corrections, and the text without them."""
    clues: list[Clue] = []
    rest = []
    for message in messages:
        text, position, earlier, target = message.text, 0, len(clues), False
        for moment in find_moments(text, message.sent_at):
            rest.append(text[position : moment.start])
            position = moment.end
            values = tuple(moment.readings) if moment.value is None else (moment.value,)
            if not values or is_negated(text, moment.start, moment.end):
                continue
            lead = _lead(text, moment)
            target = lead in _LEADS_TO or (target and lead not in _DESCRIBES)
            # A later message, or "no, sorry", replaces what was said of the same thing.
            replaced = len(clues) if is_correction(text, moment.start) else earlier
            kept = [clue for clue in clues[:replaced] if (clue.kind, clue.target) != (moment.kind, target)]
            clues, earlier = kept + clues[replaced:], min(earlier, len(kept))
            weekday = _bare_weekday(text[moment.start : moment.end], values[0], message.sent_at)
            clues.append(Clue(moment.kind, values, weekday, lead in _DESCRIBES, target))
        rest.append(text[position:])
    return clues, " ".join(rest)


def _lead(text: str, moment: Moment) -> str:
    """The word that introduces a moment."""
    first = "".join(words(text[moment.start : moment.end])[:1])
    if first in _LEADS_TO or first.startswith(("لل", "لب", "لغ")):  # Arabic writes "to" onto the word.
        return "ل"
    before = words(text[max(moment.start - _REACH, 0) : moment.start])
    return next((word for word in reversed(before) if word not in _BETWEEN), "")


def _bare_weekday(said: str, day: date | time, now: datetime) -> int | None:
    """Only a weekday's name, said on the day after, means the day a week later."""
    if not isinstance(day, date) or day.year == date.max.year:
        return None
    day_after = datetime.combine(day + timedelta(days=1), time(12), now.tzinfo)
    later = [value for moment in find_moments(said, day_after) for value in (moment.value, *moment.readings)]
    return day.weekday() if day + timedelta(days=7) in later else None
