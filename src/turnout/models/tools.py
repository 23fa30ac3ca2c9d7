"""A tool as a model is offered it, and the way back from the model's call."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from pydantic_ai.tools import ToolDefinition

from turnout.catalog import Tool
from turnout.models.names import argument_name, tool_name
from turnout.models.schemas import MAX_DESCRIPTION, accepts_null, described, portable_properties

MAX_TOOLS = 128  # The most that OpenAI takes in one request, and the lowest such limit.
_ANSWER_EXAMPLES = 3  # An answer has no description, so some of its questions say what it is for.


@dataclass(frozen=True, slots=True)
class AdaptedTool:
    tool_id: str
    definition: ToolDefinition
    originals: dict[str, str]
    """Each argument's own name, by the name that the model knows."""
    nullable: frozenset[str]

    def restore(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Models write null for what they were not told. That stays only where the tool takes null."""
        return {
            self.originals.get(name, name): value
            for name, value in arguments.items()
            if value is not None or name in self.nullable or name not in self.originals
        }


_offers: WeakKeyDictionary[Tool, AdaptedTool] = WeakKeyDictionary()


def offer(tool: Tool) -> AdaptedTool:
    if (known := _offers.get(tool)) is None:
        known = _offers[tool] = _adapt(tool)
    return known


def _description(tool: Tool) -> str:
    own = tool.description or tool.title or tool.id
    if tool.kind != "answer":
        return own
    asked = "; ".join(example.text for example in tool.examples[:_ANSWER_EXAMPLES])
    return f"A fixed answer, which the application says word for word, so do not repeat it: {own}. For: {asked}"


def _adapt(tool: Tool) -> AdaptedTool:
    properties, originals, nullable = {}, {}, set()
    for original, schema in portable_properties(tool.input).items():
        name = argument_name(original)
        notes = []
        # A model that must fill a required argument invents it. Left optional, it is left out, and the guard asks.
        if original in tool.depends:
            notes.append("looked up for you from the person's words; give it only if they or a result named it")
        elif original in tool.input.get("required", ()):
            notes.append("required")
        if accepts_null(tool.input["properties"].get(original)):
            notes.append("may be null")
            nullable.add(name)
        properties[name], originals[name] = described(schema, *notes), original
    definition = ToolDefinition(
        name=tool_name(tool.id),
        description=_description(tool)[:MAX_DESCRIPTION],
        parameters_json_schema={"type": "object", "properties": properties},
        strict=False,
    )
    return AdaptedTool(tool.id, definition, originals, frozenset(nullable))
