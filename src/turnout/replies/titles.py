"""What to call a tool in front of a person."""

import re
from datetime import UTC, datetime

from turnout.catalog import Tool, in_language
from turnout.catalog.fields import Fields, schema_of, takes_any_text, title_of
from turnout.language import Language
from turnout.language.cues import FILLERS
from turnout.language.detect import detect_language
from turnout.language.field_names import field_name, name_words
from turnout.language.moments import find_moments
from turnout.language.numbers import find_numbers
from turnout.language.phrases import phrase
from turnout.language.words import stems, words
from turnout.replies.plain import capitalized, shorten

_SENTENCE_END = re.compile(r"(?<=\w\w)[.!](?:\s|$)|\n")
_MAX_CHARS = 100
_ANY_DAY = datetime(2000, 1, 1, 12, tzinfo=UTC)  # Only where an example's dates stand matters, not what they are.


def tool_title(tool: Tool, language: Language) -> str:
    """Its title or description. If that is in the other language, an example that names no value stands in."""
    own = _own_title(tool, language)
    # Free text cannot be found in an example, and another request's value must never head a confirmation.
    if detect_language(own) == language or any(takes_any_text(tool, name) for name in tool.input.get("required", ())):
        return own
    for example in tool.examples:
        if not example.arguments and detect_language(example.text) == language:
            opening = _before_values(example.text, tool)
            if len(opening) > 1:
                return phrase("quoted", language, text=shorten(" ".join(opening), _MAX_CHARS))
    return own


def thing_title(name: str, fields: Fields, language: Language) -> str:
    """What to call an argument whose item is shown by its label: `order_id` is then "order"."""
    *thing, last = name_words(name) or [name]
    if thing and last in ("id", "ids") and "x-title" not in schema_of(name, fields):
        return field_name("_".join(thing), language)
    return title_of(name, fields, language)


def suggestion(tool: Tool, language: Language) -> str:
    """A line for a list of what the assistant can do."""
    own = _own_title(tool, language)
    texts = [own, *(example.text for example in tool.examples)]
    return shorten(next((text for text in texts if detect_language(text) == language), own), _MAX_CHARS)


def _own_title(tool: Tool, language: Language) -> str:
    title = in_language(tool.label, language) if tool.label else tool.title
    own = title or _SENTENCE_END.split(tool.description.strip(), maxsplit=1)[0]
    return shorten(own, _MAX_CHARS) or capitalized(field_name(tool.id, "en"))


def _before_values(text: str, tool: Tool) -> list[str]:
    starts = [moment.start for moment in find_moments(text, _ANY_DAY)] + [n.start for n in find_numbers(text)]
    schemas = [schema_of(name, tool.input["properties"]) for name in tool.input["properties"]]
    labels = {part for s in schemas for part in stems(f"{s.get('enum', '')} {s.get('x-labels', '')}")}
    opening = []
    for match in re.finditer(r"\S+", text):
        if match.end() > min(starts, default=len(text)) or re.search(r"\d", match[0]) or labels & set(stems(match[0])):
            break
        opening.append(match[0])
    while opening and FILLERS.issuperset(words(opening[-1])):
        opening.pop()
    return opening
