"""What a message says beside the values that it gives."""

from collections.abc import Iterator, Mapping
from typing import Any

from turnout.catalog import Tool
from turnout.conversation.records import Message
from turnout.deciders.plain import schema_of, title_of
from turnout.language.cues import FILLERS
from turnout.language.moments import find_moments
from turnout.language.numbers import find_numbers
from turnout.language.words import stem, stems, words


def own_words(message: Message, tool: Tool, arguments: Mapping[str, Any]) -> list[str]:
    """The words that are neither values for this tool nor fillers. "No, make it 6 pm" has none."""
    letters = list(message.text)
    for moment in find_moments(message.text, message.sent_at):
        letters[moment.start : moment.end] = " " * (moment.end - moment.start)
    for number in find_numbers(message.text):
        letters[number.start : number.end] = " " * (number.end - number.start)
    accounted = {part for text in _spellings(tool, arguments) for part in stems(text)}
    return [
        word
        for word in words("".join(letters))
        if len(word) > 1 and not _is_filler(word) and word.isalpha() and not accounted & _forms(word)
    ]


def takes_any_text(tool: Tool, name: str) -> bool:
    """Whether any words at all would do for this parameter."""
    schema = schema_of(name, tool.input["properties"])
    return "string" in schema.get("type", "string") and not schema.keys() & {"enum", "pattern", "format"}


def _is_filler(word: str) -> bool:
    return word in FILLERS or word.removeprefix("و") in FILLERS


def _forms(word: str) -> set[str]:
    """Its stem, and the stem without a one-letter Arabic preposition: "باسم" is "اسم"."""
    return {stem(word), stem(word[1:])} if word[0] in "بلو" else {stem(word)}


def _spellings(tool: Tool, arguments: Mapping[str, Any]) -> Iterator[str]:
    fields = tool.input["properties"]
    for name, value in arguments.items():
        yield str(value)
        if not name.lower().endswith("id"):  # In `booking_id`, "booking" is also what the requests are about.
            yield title_of(name, fields, "en")
            yield title_of(name, fields, "ar")
        schema = schema_of(name, fields)
        yield str(schema.get("enum", ""))
        for labels in schema.get("x-labels", {}).values():
            yield str(labels)
