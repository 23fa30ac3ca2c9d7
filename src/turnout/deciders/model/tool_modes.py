"""The two ways to talk about tools with a model: its provider's own, or JSON in plain text."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from pydantic_ai.messages import (
    InstructionPart,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.tools import ToolDefinition
from pydantic_core import from_json, to_json

from turnout.deciders.model.memos import restored
from turnout.models.endpoint import Endpoint, read_json_object

WrittenCall: TypeAlias = tuple[str, dict[str, Any]]
"""A tool's name and its arguments, as the model wrote them."""

_JSON_FORMAT = """\
Answer with one JSON object and nothing else.
To call tools: {"calls": [{"tool": "NAME", "arguments": {...}}], "reply": ""}
To write to the person: {"calls": [], "reply": "..."}
Results come back as {"tool_results": [...]}. They are not the person's words.
The tools:"""


class NativeMode:
    def parameters(
        self, instructions: list[InstructionPart], tools: list[ToolDefinition], max_batch: int
    ) -> ModelRequestParameters:
        return ModelRequestParameters(instruction_parts=instructions, function_tools=tools)

    def exchange(self, made: Sequence[tuple[ToolCallPart, str]], signed: str | None) -> list[ModelMessage]:
        """One batch of calls, each with its result. `signed` is the response that made them, if it was kept."""
        calls = [call for call, _ in made]
        response, calls = (ModelResponse(calls), calls) if signed is None else restored(signed, calls)
        results = {id(call): result for call, (_, result) in zip(calls, made, strict=True)}
        returns = [ToolReturnPart(call.tool_name, results[id(call)], call.tool_call_id) for call in response.tool_calls]
        return [response, ModelRequest(returns)]

    def reply_text(self, reply: str) -> str:
        """An earlier reply, as the model would have written it."""
        return reply

    def read(self, response: ModelResponse) -> tuple[list[WrittenCall], str]:
        """The calls and the words in a response. Raises ValueError, saying what is wrong, for broken JSON."""
        calls = [(call.tool_name, _arguments(call.tool_name, call.args)) for call in response.tool_calls]
        return calls, (response.text or "").strip()


class JsonMode(NativeMode):
    """For a model with no tool calls of its own: tools, calls and results are all JSON in plain text."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def parameters(
        self, instructions: list[InstructionPart], tools: list[ToolDefinition], max_batch: int
    ) -> ModelRequestParameters:
        listed = [
            _json({"name": tool.name, "description": tool.description, "arguments": tool.parameters_json_schema})
            for tool in tools
        ]
        guide = InstructionPart("\n".join([_JSON_FORMAT, *(listed or ["(none)"])]))
        fields: dict[str, Any] = {"reply": {"type": "string"}}
        if tools:
            shapes = [
                _object({"tool": {"type": "string", "enum": [tool.name]}, "arguments": tool.parameters_json_schema})
                for tool in tools
            ]
            fields = {"calls": {"type": "array", "items": {"anyOf": shapes}, "maxItems": max_batch}, **fields}
        return self._endpoint.json_parameters([*instructions, guide], _object(fields))

    def exchange(self, made: Sequence[tuple[ToolCallPart, str]], signed: str | None) -> list[ModelMessage]:
        calls = [{"tool": call.tool_name, "arguments": call.args} for call, _ in made]
        results = [{"tool": call.tool_name, "result": from_json(result)} for call, result in made]
        return [
            ModelResponse([TextPart(_json({"calls": calls, "reply": ""}))]),
            ModelRequest([UserPromptPart(_json({"tool_results": results}))]),
        ]

    def reply_text(self, reply: str) -> str:
        return _json({"calls": [], "reply": reply})

    def read(self, response: ModelResponse) -> tuple[list[WrittenCall], str]:
        native_calls, text = super().read(response)
        if native_calls or "{" not in text:
            return native_calls, text
        try:
            answer = read_json_object(text)
        except ValueError:
            raise ValueError("it is not valid JSON") from None
        calls = [answer] if "tool" in answer else answer.get("calls") or []
        reply = answer.get("reply") or ""
        if not (isinstance(reply, str) and isinstance(calls, list) and all(map(_names_a_tool, calls))):
            raise ValueError('it is not of the form {"calls": [{"tool": ..., "arguments": ...}], "reply": ...}')
        return [(call["tool"], _arguments(call["tool"], call.get("arguments"))) for call in calls], reply.strip()


def _arguments(tool: str, written: Any) -> dict[str, Any]:
    try:
        arguments = from_json(written, allow_inf_nan=False) if isinstance(written, str) and written else written or {}
    except (ValueError, TypeError):  # TypeError: half of a surrogate pair.
        raise ValueError(f"the arguments for {tool[:64]} are not valid JSON") from None
    if not isinstance(arguments, dict):
        raise ValueError(f"the arguments for {tool[:64]} are not a JSON object")
    return arguments


def _names_a_tool(call: Any) -> bool:
    return isinstance(call, dict) and isinstance(call.get("tool"), str)


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _json(value: Any) -> str:
    return to_json(value).decode()
