"""MCP's tools and results, in Turnout's terms."""

import json
from contextlib import suppress
from typing import Any

from mcp import types

from turnout.catalog.assembly import Found
from turnout.catalog.openapi.schemas import self_contained
from turnout.catalog.services import ToolConfig


def found_tool(service: str, tool: types.Tool) -> Found:
    """Only `readOnlyHint` is believed. Whether a write may be sent twice is for the configuration to say."""
    hints = tool.annotations or types.ToolAnnotations()
    title = tool.title or hints.title
    config = ToolConfig(
        description=(tool.description or "").strip() or title or tool.name,
        title=title,
        input=self_contained(tool.input_schema),
        effect="read" if hints.read_only_hint else "write",
    )
    return Found(service, tool.name, config, mcp_name=tool.name)


def error_text(result: types.CallToolResult) -> str:
    return " ".join(block.text for block in result.content if isinstance(block, types.TextContent))


def questions_in(result: types.InputRequiredResult) -> str:
    requests = (result.input_requests or {}).values()
    return " ".join(request.params.message for request in requests if isinstance(request, types.ElicitRequest))


def result_value(result: types.CallToolResult) -> Any:
    structured = result.structured_content
    if isinstance(structured, dict) and structured.keys() == {"result"}:
        # Structured content had to be an object, so the SDKs wrap every other value in this one.
        return _parsed(structured["result"])
    blocks = [_block_value(block) for block in result.content]
    # Some servers send an empty object beside the text that holds their answer.
    if structured is not None and not (structured == {} and blocks):
        return structured
    return blocks if len(blocks) > 1 else next(iter(blocks), None)


def _block_value(block: types.ContentBlock) -> Any:
    part = block.resource if isinstance(block, types.EmbeddedResource) else block
    if isinstance(part, types.TextContent | types.TextResourceContents):
        return _parsed(part.text)
    return part.model_dump(mode="json", include={"type", "mime_type", "name", "uri"}, exclude_none=True)


def _parsed(value: Any) -> Any:
    """Many servers send JSON as text; `fields`, `reply` and `depends` need its structure."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value
