"""The two tools that an MCP client sees, and asking its user before a write."""

import json
from collections.abc import Callable
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from turnout.conversation.results import Result
from turnout.errors import Code, TurnoutError
from turnout.records import Sender
from turnout.runtime.runtime import Runtime
from turnout.server.mcp.gateway import Gateway

_QUESTION = "confirmation"
_NOTHING_TO_FILL_IN: dict[str, Any] = {"type": "object", "properties": {}}
_CANNOT_ASK = "This write needs the user's confirmation, and this client cannot ask for one (elicitation). Nothing ran."


class FindTools(BaseModel):
    """Search the application's tools for those that fit a task. Use it before call_tool."""

    model_config = ConfigDict(extra="forbid")

    query: str = Field(description="The task in a few words, such as: cancel an order")


class CallTool(BaseModel):
    """Call a tool that find_tools gave. Before a write, the user is asked to confirm it."""

    model_config = ConfigDict(extra="forbid")

    tool: str = Field(description="Its id.")
    arguments: dict[str, Any] | None = Field(None, description="As its input_schema describes them.")


def _listed(name: str, shape: type[BaseModel], *, reads: bool) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=reads)
    return types.Tool(name=name, description=shape.__doc__, input_schema=shape.model_json_schema(), annotations=hints)


_TOOLS = [_listed("find_tools", FindTools, reads=True), _listed("call_tool", CallTool, reads=False)]
_Context = ServerRequestContext[Any]
_Answer = types.CallToolResult | types.InputRequiredResult


def mcp_server(runtime: Runtime, sender: Callable[[], Sender]) -> Server[Any]:
    """`sender` is asked at each request, since a reload can change its roles."""

    async def list_tools(_: _Context, __: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return types.ListToolsResult(tools=_TOOLS)

    async def call_tool(context: _Context, request: types.CallToolRequestParams) -> _Answer:
        gateway, given = Gateway(runtime, sender()), request.arguments or {}
        try:
            if request.name == "find_tools":
                return _answer({"tools": await gateway.find(FindTools.model_validate(given).query)})
            if request.name == "call_tool":
                return await _call(gateway, CallTool.model_validate(given), context, request)
        except ValidationError as error:
            mistakes = (f"{'.'.join(map(str, found['loc']))}: {found['msg']}" for found in error.errors()[:10])
            return _refusal(Code.REQUEST_INVALID, "; ".join(mistakes))
        except TurnoutError as error:
            return _refusal(error.code, error.message)
        raise MCPError(types.INVALID_PARAMS, "There are two tools: find_tools and call_tool.")

    return Server("turnout", version=version("turnout"), on_list_tools=list_tools, on_call_tool=call_tool)


async def _call(gateway: Gateway, call: CallTool, context: _Context, request: types.CallToolRequestParams) -> _Answer:
    arguments = call.arguments or {}
    if session := request.request_state:
        yes = _is_yes((request.input_responses or {}).get(_QUESTION))
    else:
        session, result = await gateway.call(call.tool, arguments)
        if result.confirmation is None:
            return _outcome(result, call.tool)
        form = types.ElicitRequestFormParams(message=result.reply or call.tool, requested_schema=_NOTHING_TO_FILL_IN)
        can_ask = context.session.check_client_capability(
            types.ClientCapabilities(elicitation=types.ElicitationCapability(form=types.FormElicitationCapability()))
        )
        if can_ask and context.protocol_version in MODERN_PROTOCOL_VERSIONS:
            # Here a server sends no requests: the client asks its user, and repeats its call with the answer.
            question = {_QUESTION: types.ElicitRequest(params=form)}
            return types.InputRequiredResult(input_requests=question, request_state=session)
        response = await _elicit(context, form) if can_ask else None
        if response is None:
            await gateway.answer(session, call.tool, arguments, yes=False)
            return _refusal(Code.FORBIDDEN, _CANNOT_ASK)
        yes = _is_yes(response)
    return _outcome(await gateway.answer(session, call.tool, arguments, yes=yes), call.tool, declined=not yes)


async def _elicit(context: _Context, form: types.ElicitRequestFormParams) -> types.ElicitResult | None:
    try:
        return await context.session.elicit_form(form.message, form.requested_schema, context.request_id)
    except MCPError:
        return None


def _is_yes(response: object) -> bool:
    """A client that adds a checkbox of its own may accept with it unticked."""
    if not isinstance(response, types.ElicitResult) or response.action != "accept":
        return False
    return all(value is not False for value in (response.content or {}).values())


def _outcome(result: Result, tool: str, *, declined: bool = False) -> types.CallToolResult:
    if result.error:
        unknown = any(call.outcome == "unknown" for call in result.calls)
        told = {"status": "unknown" if unknown else "error", "error": _stated(asdict(result.error))}
        return _answer(told | _stated({"message": result.reply}), failed=True)
    if result.status == "needs_approval":
        return _answer({"status": result.status, "message": result.reply, "approvals": result.approvals})
    has_run = any(call.outcome == "ok" and call.tool == tool for call in result.calls)  # Not only its lookups.
    if declined and not has_run:
        return _answer({"status": "declined", "message": "The user did not confirm. Nothing ran."}, failed=True)
    if result.status == "completed" and has_run:
        return _answer({"status": result.status, "result": result.output})
    options = [asdict(option) for option in result.options]
    status = result.status if result.status != "completed" else "not_run"
    return _answer(
        _stated({"status": status, "message": result.reply, "missing": result.missing, "options": options}), failed=True
    )


def _stated(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _refusal(code: Code, message: str) -> types.CallToolResult:
    return _answer({"status": "error", "error": {"code": code, "message": message}}, failed=True)


def _answer(content: dict[str, Any], *, failed: bool = False) -> types.CallToolResult:
    text = json.dumps(content, ensure_ascii=False, default=str)
    return types.CallToolResult(
        content=[types.TextContent(text=text)], structured_content=json.loads(text), is_error=failed
    )
