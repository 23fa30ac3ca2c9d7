"""How Turnout's own tools are described to a model."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic_ai.tools import ToolDefinition

FIND_TOOLS, RECALL, HAND_OFF = "find_tools", "recall", "hand_off"

_DESCRIPTIONS = {
    FIND_TOOLS: "Find more tools. You have been shown only some. Search before you say that something cannot be done.",
    RECALL: "Read what was left out of this conversation for its length: the rest of a result, or earlier turns. "
    "Use it before you ask the person for something again.",
    HAND_OFF: "Pass the conversation to a member of staff, when the person asks for one or needs what you cannot do. "
    "The application tells them.",
}
_ARGUMENTS: dict[str, dict[str, Any]] = {
    FIND_TOOLS: {"query": {"type": "string", "description": "What the tool should do, in a few words."}},
    RECALL: {
        "result": {"type": "string", "description": "The name of a result that was cut. Left out, the conversation."},
        "words": {"type": "string", "description": "Gives only the passages with these words."},
        "offset": {"type": "integer", "description": "The character to start from."},
    },
    HAND_OFF: {},
}


@cache
def definition(kind: str, name: str) -> ToolDefinition:
    schema = {"type": "object", "properties": _ARGUMENTS[kind]} | (
        {"required": ["query"]} if kind == FIND_TOOLS else {}
    )
    return ToolDefinition(name=name, description=_DESCRIPTIONS[kind], parameters_json_schema=schema, strict=False)


def found_result(names: Sequence[str]) -> dict[str, Any]:
    note = "You can call these now. They are the nearest, and may not fit." if names else "No tool was found."
    return {"tools": list(names), "note": note}
