"""Changes that count from a known value: "one more", "an hour later", "a day earlier"."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from turnout.extraction.mentions import ENOUGH, Mention, label_after
from turnout.extraction.passage import Passage, read_passage
from turnout.extraction.slots import Slot
from turnout.extraction.times import moved, write
from turnout.extraction.vocabulary import WORDS
from turnout.language import cues
from turnout.language.answers import read_answer
from turnout.records import Message

_DAY = 24 * 60  # Minutes.
_SCORE = 5 * ENOUGH  # Above any reading of the number as a value in itself.


def find_steps(passage: Passage, known: Mapping[Slot, Any]) -> Iterator[Mention]:
    for span, minutes in _in_time(passage):
        kind = "time" if minutes % _DAY else "date"
        slots = [slot for slot in known if slot.kind == kind and not slot.many]
        if len(slots) == 1:  # With a start and an end, it may be either or both.
            with suppress(ValueError, OverflowError):  # Only ISO values can be counted from.
                value = moved(slots[0], str(known[slots[0]]), timedelta(minutes=minutes))
                yield Mention(slots[0], span, None if value is None else write(slots[0], value), _SCORE)
    counts = [slot for slot, value in known.items() if slot.kind == "number" and isinstance(value, int | float)]
    for span, step in _in_number(passage):
        named = [slot for slot in counts if label_after(passage, slot, span)]
        slots = named or (counts if passage.is_filler(span.stop) else [])  # "One more thing" counts something else.
        agrees = read_answer(cues.first_clause(passage.text)) == "yes"
        if slots and not (agrees and step == known[slots[0]]):  # "Yes, two more bags" repeats the request.
            total = known[slots[0]] + step
            is_clear = len(slots) == 1 and total > 0 and slots[0].fits(total)
            yield Mention(slots[0], span, total if is_clear else None, _SCORE)


def steps_in_time(message: Message) -> bool:
    return any(_in_time(read_passage(message.text, message.sent_at, None)))


def steps_in_number(message: Message) -> bool:
    return any(_in_number(read_passage(message.text, message.sent_at, None)))


def _in_time(passage: Passage) -> Iterator[tuple[range, float]]:
    """Each with its minutes, which are negative for an earlier time."""
    if not any(token.word in WORDS.later or token.word in WORDS.earlier for token in passage.tokens):
        return
    lengths = [(passage.span(one.start, one.end), one.counted_in("minute")) for one in passage.durations]
    lengths += [(range(at, at + 1), _DAY) for at, token in enumerate(passage.tokens) if token.word in WORDS.by_a_day]
    for length, minutes in lengths:
        sign, span = _direction(passage, length, WORDS.later, WORDS.earlier)
        if sign and minutes:
            yield span, sign * minutes


def _in_number(passage: Passage) -> Iterator[tuple[range, float]]:
    if not any(token.word in WORDS.more or token.word in WORDS.fewer for token in passage.tokens):
        return
    for amount in passage.amounts:
        sign, span = _direction(passage, passage.span(amount.start, amount.end), WORDS.more, WORDS.fewer)
        if sign and amount.value:
            yield span, sign * amount.value


def _direction(passage: Passage, span: range, up: frozenset[str], down: frozenset[str]) -> tuple[int, range]:
    """1, -1 or 0, by the word after the amount or before it; and the span with that word."""
    before = span.start - 1
    while passage.word(before) in WORDS.before_a_step:
        before -= 1
    for position in (span.stop, before):
        whole = range(min(span.start, position), max(span.stop, position + 1))
        sign = (passage.word(position) in up) - (passage.word(position) in down)
        if sign and passage.word(whole.stop) not in WORDS.than:
            return sign, whole
    return 0, span
