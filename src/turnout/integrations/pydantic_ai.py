"""A Pydantic AI toolset that offers only the tools that fit the conversation."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from turnout.errors import needs_extra
from turnout.models.names import tool_name
from turnout.routing.route import PastTurn
from turnout.routing.router import Router

with needs_extra("models", "The Pydantic AI toolset"):
    from pydantic_ai import RunContext
    from pydantic_ai.messages import ModelMessage, TextContent, ToolCallPart, UserPromptPart
    from pydantic_ai.models.test import TestModel
    from pydantic_ai.toolsets import AbstractToolset, ToolsetTool, WrapperToolset
    from pydantic_ai.usage import RunUsage

__all__ = ["RoutedToolset", "catalog_of"]


@dataclass
class RoutedToolset(WrapperToolset[Any]):
    """Offers those of `wrapped`'s tools that `router` finds for the person's latest message.

    The agent still makes the calls itself, so Turnout's guard and inbox take no part.
    """

    router: Router
    permitted: Callable[[RunContext[Any]], Iterable[str]] | None = None
    """Gives the services or tools that this run may use. It is asked at every step."""
    _routed: dict[object, list[str]] = field(default_factory=dict, repr=False)

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return replace(self, wrapped=await self.wrapped.for_run(ctx), _routed={})

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        tools = await super().get_tools(ctx)
        names = (name for tool_id in await self._route(ctx) for name in (tool_id, tool_name(tool_id)))
        return {name: tools[name] for name in sorted(names) if name in tools}

    async def _route(self, ctx: RunContext[Any]) -> list[str]:
        turns = list(self._turns(ctx.messages))
        prompt = _text(ctx.prompt or "")
        if ctx.run_step == 0 or not turns:  # The prompt has not joined the messages yet.
            turns += [PastTurn("user", prompt)] if prompt else []
        latest = max((place for place, turn in enumerate(turns) if turn.role == "user"), default=None)
        if latest is None:
            return []
        permitted = None if self.permitted is None else frozenset(self.permitted(ctx))
        # Steps that follow the same message share one routing, which may have cost a model call.
        key = (latest, turns[latest].text, permitted)
        if key not in self._routed:
            route = await self.router.route(turns[latest].text, history=turns[:latest], permitted=permitted)
            self._routed[key] = [candidate.tool.id for candidate in route.candidates]
        return self._routed[key]

    def _turns(self, messages: Sequence[ModelMessage]) -> Iterator[PastTurn]:
        known = self.router.catalog.tools
        for part in (part for message in messages for part in message.parts):
            if isinstance(part, UserPromptPart):
                yield PastTurn("user", _text(part.content))
            elif isinstance(part, ToolCallPart):
                tool = known.get(part.tool_name) or known.get(part.tool_name.replace("__", "."))
                if tool is not None:
                    yield PastTurn("assistant", "", tool.id, (tool.service,))


async def catalog_of(toolset: AbstractToolset[Any], **routing: Any) -> dict[str, Any]:
    """A configuration for `Router.open` that lists a toolset's tools. `routing` is its `routing` section."""
    async with toolset:
        # Listing needs a run's context, though there is no run and nothing is asked of its model.
        listed = await toolset.get_tools(RunContext(deps=None, model=TestModel(), usage=RunUsage()))
    tools = {
        name: {"description": tool.tool_def.description or name, "input": tool.tool_def.parameters_json_schema}
        for name, tool in listed.items()
    }
    literal = json.loads(json.dumps(tools).replace("${", "$${"))  # A description is no place for a variable.
    return {"version": 1, "routing": routing, "services": {"default": {"always_on": True, "tools": literal}}}


def _text(content: str | Sequence[Any]) -> str:
    parts = [content] if isinstance(content, str) else content
    texts = (part.content if isinstance(part, TextContent) else part for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str))
