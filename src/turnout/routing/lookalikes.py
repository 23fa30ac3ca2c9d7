"""Finds tools that no ranking can tell apart."""

from collections.abc import Iterable, Iterator

from turnout.catalog import Tool
from turnout.language.en.routing import Routing
from turnout.language.packs import heard
from turnout.language.words import FUNCTION_WORDS, spell_out, stem, words

# Imported operations often share their resource's description, and say only in their name what they do to it.
_ACTIONS = heard(Routing).actions


def find_lookalikes(tools: Iterable[Tool]) -> list[tuple[str, str]]:
    """Pairs that are described in the same words, or share an example. Each tool is paired with the first such."""
    first_with: dict[object, str] = {}
    pairs = [(first_with.setdefault(mark, tool.id), tool.id) for tool in tools for mark in _marks(tool)]
    return [(first, later) for first, later in dict.fromkeys(pairs) if first != later]


def _marks(tool: Tool) -> Iterator[object]:
    examples = [example.text for example in tool.examples]
    said = words(" ".join([tool.description, *tool.keywords, *examples]))
    if telling := frozenset(stem(word) for word in said if word not in FUNCTION_WORDS):
        yield telling, _ACTIONS.intersection(words(spell_out(tool.title or tool.id)))
    yield from (tuple(words(example)) for example in examples)
