"""A Pydantic AI toolset that offers only the tools that fit the conversation."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from turnout.catalog import Catalog, Permissions, Tool
from turnout.errors import needs_extra
from turnout.models.names import tool_name
from turnout.routing import offer
from turnout.routing.route import PastTurn
from turnout.routing.router import Router

with needs_extra("models", "The Pydantic AI toolset"):
    from pydantic_ai import RunContext
    from pydantic_ai import Tool as FunctionTool
    from pydantic_ai.messages import ModelMessage, TextContent, ToolCallPart, ToolReturnPart, UserPromptPart
    from pydantic_ai.models.test import TestModel
    from pydantic_ai.toolsets import AbstractToolset, FunctionToolset, ToolsetTool, WrapperToolset
    from pydantic_ai.usage import RunUsage

    from turnout.models.own_tools import FIND_TOOLS, definition, found_result

__all__ = ["RoutedToolset", "catalog_of"]

_FOUND = "found"  # In place of a role: `find_tools` gave the tool whose id is the text.
_FOLLOWED_MESSAGES = 8  # A toolset keeps nothing between runs, so it works out its last offer again from so many.


@dataclass
class RoutedToolset(WrapperToolset[Any]):
    """Offers those of `wrapped`'s tools that `router` finds for the person's latest message.

    The agent still makes the calls itself, so Turnout's guard and inbox take no part.
    """

    router: Router
    permitted: Callable[[RunContext[Any]], Iterable[str]] | None = None
    """Gives the services or tools that this run may use. It is asked at every step."""
    _routed: dict[object, list[str]] = field(default_factory=dict, repr=False)
    _: KW_ONLY
    whole_services: bool = False
    """Offers what Turnout's runtime offers a model: whole services, the one in progress, and `find_tools`."""
    _searches: dict[str, AbstractToolset[Any]] = field(default_factory=dict, repr=False)

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return replace(self, wrapped=await self.wrapped.for_run(ctx), _routed={}, _searches={})

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        tools = await super().get_tools(ctx)
        if not self.whole_services:
            return {name: tools[name] for name in sorted(_names(await self._route(ctx), tools))}
        permissions = self._permissions(ctx)
        offered, named = await self._offer(ctx, permissions)
        own = {}
        if offer.can_find_more(self.router.catalog, permissions, offered, named):

            async def find_tools(query: str) -> dict[str, Any]:
                return found_result(
                    _names(await offer.find_tools(self.router, query, permissions, offered, named), tools)
                )

            about = definition(FIND_TOOLS, f"turnout_{FIND_TOOLS}" if FIND_TOOLS in tools else FIND_TOOLS)
            search = FunctionToolset[Any]([FunctionTool(find_tools, name=about.name, description=about.description)])
            own = await search.get_tools(ctx)
            self._searches[about.name] = search
        return own | {name: tools[name] for name in _names(offered, tools)}

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        return await self._searches.get(name, self.wrapped).call_tool(name, tool_args, ctx, tool)

    async def _offer(self, ctx: RunContext[Any], permissions: Permissions) -> tuple[Sequence[str], set[str]]:
        """The offer, and the services that may be searched even if they are `opt_in`."""
        catalog, turns = self.router.catalog, self._turns_of(ctx)
        starts = [place for place, turn in enumerate(turns) if turn.role == "user"][-_FOLLOWED_MESSAGES:]
        offered: Sequence[str] = ()
        for before, start, end in zip([0, *starts], starts, [*starts[1:], len(turns)], strict=False):
            key = (start, turns[start].text, permissions.tools)
            if key not in self._routed:
                history = [turn for turn in turns[:start] if turn.role != _FOUND]
                route = await self.router.route(
                    turns[start].text, history=history, permitted=permissions, use_model=start == starts[-1]
                )
                called = [turn.tool for turn in reversed(history) if turn.tool]
                just_called = any(turn.role == "assistant" for turn in turns[before:start])
                progress = offer.Progress(offered, (), called, just_called)
                self._routed[key] = list(offer.next_offer(catalog, permissions, route, progress))
            found = [turn.text for turn in turns[start:end] if turn.role == _FOUND and turn.text in permissions.tools]
            offered = list(dict.fromkeys([*self._routed[key], *found]))
        return offered, {catalog.tools[tool_id].service for tool_id in offered}

    def _permissions(self, ctx: RunContext[Any]) -> Permissions:
        catalog = self.router.catalog
        return catalog.everything if self.permitted is None else _granting(catalog, frozenset(self.permitted(ctx)))

    def _turns_of(self, ctx: RunContext[Any]) -> list[PastTurn]:
        turns = list(self._turns(ctx.messages))
        prompt = _text(ctx.prompt or "")
        if prompt and (ctx.run_step == 0 or not turns):  # The prompt has not joined the messages yet.
            turns.append(PastTurn("user", prompt))
        return turns

    async def _route(self, ctx: RunContext[Any]) -> list[str]:
        turns = self._turns_of(ctx)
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
        for part in (part for message in messages for part in message.parts):
            if isinstance(part, UserPromptPart):
                yield PastTurn("user", _text(part.content))
            elif isinstance(part, ToolCallPart):
                if tool := self._known(part.tool_name):
                    yield PastTurn("assistant", "", tool.id, (tool.service,))
            elif isinstance(part, ToolReturnPart) and self.whole_services and part.tool_name.endswith(FIND_TOOLS):
                found = part.content.get("tools") if isinstance(part.content, dict) else None
                for name in found if isinstance(found, list) else ():
                    if tool := self._known(str(name)):
                        yield PastTurn(_FOUND, tool.id)

    def _known(self, name: str) -> Tool | None:
        tools = self.router.catalog.tools
        return tools.get(name) or tools.get(name.replace("__", "."))


def _names(tool_ids: Iterable[str], tools: Collection[str]) -> list[str]:
    """What the wrapped toolset calls these tools."""
    return list(dict.fromkeys(name for each in tool_ids for name in (each, tool_name(each)) if name in tools))


@lru_cache(maxsize=64)
def _granting(catalog: Catalog, names: frozenset[str]) -> Permissions:
    return catalog.granting(names)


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
