"""Reads a message as the answer to a question, or as a change to values that are already known."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from turnout.extraction import vocabulary
from turnout.extraction.assignment import Assignment
from turnout.extraction.choices import as_option
from turnout.extraction.mentions import ENOUGH, Mention
from turnout.extraction.passage import Passage, read_passage
from turnout.extraction.slots import Slot
from turnout.extraction.times import write
from turnout.extraction.vocabulary import WORDS
from turnout.language import cues
from turnout.language.answers import objects, read_answer
from turnout.language.moments import find_moments
from turnout.language.numbers import find_numbers
from turnout.language.smalltalk import read_small_talk
from turnout.language.text import COMMAS
from turnout.records import Message

_SHORT = 8  # Tokens. A longer message is more than an answer.
_LONGEST_NAME = 5  # Tokens. More is a sentence.
_HOURS_MOVED = 2  # People who want a much later hour say which half of the day.
_LOOKING_BACK = 3  # Messages in which the hour that was asked about may stand.


def expectation(text: str, asked: Sequence[Slot], values: Mapping[Slot, Any]) -> Literal["date", "time"] | None:
    """What a bare "6" would be."""
    kinds = [slot.kind for slot in asked] or [slot.kind for slot in values if len(text.split()) <= _SHORT]
    if "number" in kinds and (asked or not _is_nearer_the_hour(text, values)):
        return None
    corrects_the_hour = "date" in kinds and cues.corrects(text) and any(slot.kind == "time" for slot in values)
    if "time" in kinds or corrects_the_hour:
        return "time"
    return "date" if "date" in kinds and asked else None


def _is_nearer_the_hour(text: str, values: Mapping[Slot, Any]) -> bool:
    """After "3 bags at 5", "make it 6" moves the hour, and "make it 4" adds a bag."""
    said = [number.value for number in find_numbers(text)]
    hours = [int(value[:2]) % 12 for slot, value in values.items() if slot.kind == "time" and str(value)[:2].isdigit()]
    counts = [value for slot, value in values.items() if slot.kind == "number" and isinstance(value, int | float)]
    if len(said) != 1 or len(hours) != 1 or not counts:
        return False
    moved = abs(said[0] - (hours[0] or 12))
    return 0 < moved <= _HOURS_MOVED and all(abs(said[0] - count) > 2 * moved for count in counts)


def favour(passage: Passage, mention: Mention, asked: Sequence[Slot], values: Mapping[Slot, Any]) -> Mention:
    """A value that was asked for, or that corrects a known one, needs less evidence."""
    slot = mention.slot
    if slot in asked:
        bonus = 0.3 if slot.kind == "text" else 0.8
        if slot.kind != "text" and len(passage.tokens) <= 3 and mention.score > 0:
            bonus = ENOUGH
    elif slot in values and slot.kind != "text":
        bonus = 0.7 if len(passage.tokens) <= _SHORT and mention.score > 0 and not asked else 0.02
    elif slot in values and not str(mention.value).islower() and str(mention.value).isascii():
        bonus = 0.5 if passage.corrects(mention.span) else 0
    else:
        return mention
    return replace(mention, score=mention.score + bonus)


def bare_answers(found: Assignment, asked: Sequence[Slot], common: frozenset[str]) -> Iterator[Mention]:
    """What the message gives with no word to say so: "Dana", "yes", "the second one"."""
    passage = found.passage
    waiting = [slot for slot in asked if slot not in found.chosen]
    if not waiting or not passage.tokens:
        return
    first = waiting[0]
    switch = next((slot for slot in waiting if slot.kind == "boolean"), None)
    if switch and (answer := read_answer(cues.first_clause(passage.text))):
        yield Mention(switch, range(0), as_option(switch, answer == "yes"), ENOUGH)
    if first.kind == "choice" and not found.chosen and len(passage.tokens) <= _SHORT:
        yield from _by_position(passage, first)
    texts = [slot for slot in waiting if slot.kind == "text"]
    # In "Dana, and make it 6" the correction is about the other value.
    if texts and _may_be_a_value(cues.first_clause(passage.text) if found.chosen else passage.text):
        for slot, span in zip(texts, _leftovers(found, texts, common), strict=False):
            value = passage.raw(span)
            if slot.fits(value):
                yield Mention(slot, span, value, ENOUGH)


def widened_answers(found: Assignment, asked: Sequence[Slot], common: frozenset[str]) -> Iterator[Mention]:
    """Text that was asked for takes in the unexplained words beside it: "King Fahd exit 5" is more than its name."""
    passage = found.passage

    def is_unexplained(position: int) -> bool:
        is_read = position in found.taken or position in passage.timed or passage.keys(position) & common
        return not (is_read or passage.is_filler(position))

    for slot in asked:
        if slot.kind == "text" and not slot.many and slot.topic != "id" and slot in found.chosen:
            (mention,) = found.chosen[slot]
            start, stop = mention.span.start, mention.span.stop
            while is_unexplained(start - 1) and not slot.takes_a_name:
                start -= 1
            while is_unexplained(stop) and not (slot.takes_a_name and stop in passage.counted):
                stop += 1
            if mention.value and (span := range(start, stop)) != mention.span and slot.fits(passage.raw(span)):
                yield replace(mention, span=span, value=passage.raw(span))


def settle_hour(passage: Passage, slot: Slot, before: Sequence[Message]) -> Mention | None:
    """After "at 9" and a question, "pm" or "in the evening" picks one of that hour's readings."""
    if not before or len(passage.tokens) > _SHORT or passage.numbers or objects(passage.text):
        return None
    part = " ".join(token.raw for token in passage.tokens if token.word not in vocabulary.LEAD_INS)
    for said in reversed(before[-_LOOKING_BACK:]):
        earlier = read_passage(said.text, said.sent_at, "time")
        for moment in reversed(earlier.moments):
            if moment.kind == "time":
                joined = find_moments(f"{earlier.text[moment.start : moment.end]} {part}", said.sent_at)
                settled = [one.value for one in joined if one.value is not None and one.value in moment.readings]
                is_open = settled and moment.value is None
                return Mention(slot, range(0), write(slot, settled[0]), ENOUGH) if is_open else None
    return None


def whole_answer(passage: Passage, asked: Sequence[Slot], text: str) -> Mention | None:
    """Asked for a note, "bring the forms tomorrow" is that note, and changes no date."""
    if len(asked) != 1 or asked[0].kind != "text" or asked[0].topic not in ("prose", "query") or passage.quotes:
        return None
    text = text.strip()
    if not text or not _may_be_a_value(passage.text) or not asked[0].fits(text):
        return None
    return Mention(asked[0], range(len(passage.tokens)), text, ENOUGH)


def _may_be_a_value(text: str) -> bool:
    refuses = objects(text) or cues.calls_off(text) or cues.after_giving_up(text) is not None
    chats = read_answer(text) or read_small_talk(text) or cues.does_not_know(text)
    named = text.istitle() and text.replace(" ", "").isalpha() and text.split()[0] in WORDS.names_like_fillers
    return not (refuses or chats or (cues.is_question(text) and not named))


def _by_position(passage: Passage, slot: Slot) -> Iterator[Mention]:
    options = slot.schema.get("enum", ())
    ordinals = [number for number in passage.numbers if number.ordinal]
    rest = [token for token in passage.tokens if not token.filler]
    if len(ordinals) == len(rest) == 1 and 1 <= ordinals[0].value <= len(options):
        span = passage.span(ordinals[0].start, ordinals[0].end)
        if not passage.negates(span):
            yield Mention(slot, span, options[int(ordinals[0].value) - 1], ENOUGH)


def _leftovers(found: Assignment, slots: Sequence[Slot], common: frozenset[str]) -> list[range]:
    """The stretches that no other value took, if there are no more of them than slots to fill."""
    passage = found.passage
    stretches: list[list[int]] = [[]]
    for position, token in enumerate(passage.tokens):
        if position in found.taken or (token.word in (*COMMAS, "\n") and len(slots) > 1):
            stretches.append([])
        else:
            stretches[-1].append(position)
    spans = [span for positions in stretches if (span := _trimmed(passage, positions, slots[0]))]
    if len(spans) > len(slots):
        return []
    for slot, span in zip(slots, spans, strict=False):
        tokens = passage.tokens[span.start : span.stop]
        # "Show my bookings" is a new request, not a name.
        strict = _is_name(slot)
        framed = any(token.raw.islower() and token.word in WORDS.requesting for token in tokens)
        if strict and (framed or len(span) > _LONGEST_NAME or all(token.keys & common for token in tokens)):
            return []
        if strict and not passage.raw(span).istitle() and cues.asks_for_something(passage.raw(span)):
            return []
    return spans


def _is_name(slot: Slot) -> bool:
    return slot.topic in ("person", "place", "id") or slot.path[-1].lower() == "name"


def _trimmed(passage: Passage, positions: list[int], slot: Slot) -> range | None:
    """Without the "it's" before a value and the "please" after it."""
    kept = [position for position in positions if not _frames(passage, position, slot)]
    return range(kept[0], kept[-1] + 1) if kept else None


def _frames(passage: Passage, position: int, slot: Slot) -> bool:
    token = passage.tokens[position]
    if _is_name(slot):
        return token.word in vocabulary.LEAD_INS or (token.filler and token.word not in WORDS.requesting)
    return token.word in vocabulary.LEAD_INS or token.is_mark
