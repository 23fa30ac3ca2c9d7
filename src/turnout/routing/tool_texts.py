"""The texts that stand for a tool when it is ranked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal

from turnout.catalog import Tool
from turnout.language.dialects import standardize
from turnout.language.en.routing import Routing
from turnout.language.moments import find_moments
from turnout.language.packs import heard
from turnout.language.words import spell_out, words

_MAX_VALUES = 20  # A longer enum lists things such as countries, and says little about what the tool does.
# A description speaks for the whole tool and an example for one wording; parameters often belong to many tools.
_SUMMARY, _KEYWORD, _EXAMPLE, _PARAMETERS = 2.0, 2.0, 1.0, 0.5
_EDGE = 1000  # A longer message has something pasted into it, and its request stands before or after that.
_SPACES = re.compile("  +")
_CONTRACTIONS = {word.replace("'", ""): word for word in heard(Routing).contractions}
_CONTRACTED = re.compile(rf"\b(?a:{'|'.join(_CONTRACTIONS)})\b", re.IGNORECASE)
_ANY_DAY = datetime(2030, 1, 1, 12, tzinfo=UTC)  # Only the places of dates matter here, not their values.


@dataclass(frozen=True, slots=True)
class ToolText:
    kind: Literal["summary", "parameters", "example", "keyword"]
    text: str
    weight: float
    title: str = ""
    """A summary's title or id, if the tool has no examples. Those say better how people ask for it."""


def texts_of(tool: Tool) -> list[ToolText]:
    found = [summary(tool.title or tool.id, tool.description, titled=not tool.examples)]
    if parameters := "; ".join(_parameters(tool.input)):
        found.append(ToolText("parameters", parameters, _PARAMETERS))
    found += [example(given.text) for given in tool.examples]
    found += [ToolText("keyword", standardize(word), _KEYWORD * x) for word, x in tool.keywords.items() if x > 0]
    if tool.title:
        known = set(words(found[0].text))
        found += [ToolText("keyword", word, _EXAMPLE) for word in words(spell_out(tool.id)) if word not in known]
    return found


def source_of(tool: Tool) -> object:
    """All that `texts_of` reads, as plain data."""
    examples = [given.text for given in tool.examples]
    return tool.id, tool.title, tool.description, tool.input["properties"], examples, dict(tool.keywords)


def summary(name: str, description: str, *, titled: bool = False) -> ToolText:
    name = spell_out(name)
    text = description if words(name) == words(description) else f"{name}: {description}"
    return ToolText("summary", standardize(text), _SUMMARY, name if titled else "")


@lru_cache(maxsize=4096)  # It is read for the index, and again when its tool is first looked at closely.
def example(text: str) -> ToolText:
    return ToolText("example", gist(text), _EXAMPLE)


def edges(message: str) -> str:
    return f"{message[:_EDGE]}\n{message[-_EDGE:]}" if len(message) > 2 * _EDGE else message


def gist(message: str) -> str:
    """Without dates and times, which make requests for different tools look alike, and in standard words."""
    message = _CONTRACTED.sub(lambda found: _CONTRACTIONS[found[0].lower()], edges(message))
    kept = []
    position = 0
    for moment in find_moments(message, _ANY_DAY):
        kept.append(message[position : moment.start])
        position = moment.end
    return standardize(_SPACES.sub(" ", " ".join([*kept, message[position:]])).strip())


def _parameters(schema: dict[str, Any]) -> Iterator[str]:
    for name, parameter in schema["properties"].items():
        parts: list[Any] = [spell_out(name)]
        if isinstance(parameter, dict):
            parts += [parameter.get("description"), *_values(parameter), *_values(parameter.get("items"))]
        yield " ".join(part for part in parts if isinstance(part, str) and part)


def _values(schema: Any) -> Iterator[Any]:
    if not isinstance(schema, dict):
        return
    yield from schema.get("enum", [])[:_MAX_VALUES]
    for by_language in schema.get("x-labels", {}).values():
        for labels in by_language.values():
            yield from [labels] if isinstance(labels, str) else labels
