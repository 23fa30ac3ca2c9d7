"""What a message says beside the values that it gives."""

from collections.abc import Iterator, Mapping
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.fields import schema_of, title_of
from turnout.language.ar import morphology as arabic
from turnout.language.arabizi import read_arabizi
from turnout.language.cues import FILLERS, wants_changed
from turnout.language.en.fields import Fields
from turnout.language.moments import Moment, find_moments
from turnout.language.numbers import find_numbers
from turnout.language.packs import heard
from turnout.language.words import stem, stems, words
from turnout.records import Message

_EVERYDAY_NAMES = heard(Fields).everyday


def own_words(message: Message, tool: Tool, arguments: Mapping[str, Any]) -> list[str]:
    """The words that are neither values for this tool nor fillers. "No, make it 6 pm" has none."""
    accounted = {part for text in _spellings(tool, arguments) for part in stems(text)}
    return [word for word in plain_words(message) if not accounted & _forms(word)]


def plain_words(message: Message) -> list[str]:
    """The words that are no date, time, number, id or filler."""
    letters = list(message.text)
    for start, end, reading in read_arabizi(message.text):
        letters[start:end] = [reading, *[""] * (end - start - 1)]
    for moment in find_moments(message.text, message.sent_at):
        letters[moment.start : moment.end] = " " * (moment.end - moment.start)
    for number in find_numbers(message.text):
        letters[number.start : number.end] = " " * (number.end - number.start)
    return [word for word in words("".join(letters)) if len(word) > 1 and word.isalpha() and not _is_filler(word)]


def parameters_to_change(text: str, tool: Tool) -> list[str]:
    """The parameters that "change the time" names, if it says nothing else."""
    fields = tool.input["properties"]
    named = []
    for word in wants_changed(text):
        fitting = (name for name in fields if stem(word) in stems(" ".join(_names(name, fields))))
        if (name := next(fitting, None)) is None:
            return []
        named.append(name)
    return named


def _names(name: str, fields: Mapping[str, Any]) -> list[str]:
    """What people call a parameter. An id has no such name: in `booking_id`, "booking" is the whole request."""
    if name.lower().endswith("id"):
        return []
    return [title_of(name, fields, "en"), title_of(name, fields, "ar"), _EVERYDAY_NAMES.get(name.lower(), "")]


def doubtful_moments(message: Message) -> list[Moment]:
    """Dates and times that were stated but not settled. A bare "10" that was asked about is an hour."""
    text, now = message.text, message.sent_at
    moments = find_moments(text, now) or find_moments(text, now, expecting="time")
    return [moment for moment in moments if moment.value is None]


def _is_filler(word: str) -> bool:
    return word in FILLERS or word.removeprefix(arabic.AND) in FILLERS


def _forms(word: str) -> set[str]:
    """Its stem, and the stem without a one-letter Arabic preposition."""
    return {stem(word), stem(word[1:])} if word[0] in arabic.PREPOSITIONS else {stem(word)}


def _spellings(tool: Tool, arguments: Mapping[str, Any]) -> Iterator[str]:
    fields = tool.input["properties"]
    for name, value in arguments.items():
        yield str(value)
        yield from _names(name, fields)
        schema = schema_of(name, fields)
        yield str(schema.get("enum", ""))
        for labels in schema.get("x-labels", {}).values():
            yield str(labels)
