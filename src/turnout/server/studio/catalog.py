"""The catalog as Studio shows it. Addresses, paths and bound values may hold secrets, so none is included."""

from collections import Counter
from functools import cached_property
from itertools import islice
from typing import Any

from turnout.catalog import Permissions, Tool
from turnout.evaluation.checks import find_warnings
from turnout.language.detect import detect_language
from turnout.language.text import normalize
from turnout.routing.router import Router
from turnout.server.studio.trying import tools_reached

PAGE = 50
_SHOWN_EXAMPLES = 10
_STARTER_TOOLS, _TRIED_TOOLS, _TRIED_EXAMPLES = 3, 6, 3
_FLAGS = ("always_on", "opt_in", "stateful")


class CatalogView:
    def __init__(self, router: Router) -> None:
        self._catalog, self.router = router.catalog, router
        self._starters: dict[Permissions, list[str]] = {}

    @cached_property
    def warnings(self) -> list[str]:
        return find_warnings(self._catalog, self.router)

    def services(self) -> list[dict[str, Any]]:
        counts = Counter(tool.service for tool in self._catalog.tools.values())
        return [
            {
                "name": name,
                "description": service.description,
                "aliases": service.aliases,
                "requires": service.requires,
                "flags": [flag for flag in _FLAGS if getattr(service, flag)],
                "tools": counts[name],
                "roles": self._roles("services", name),
                "agents": [
                    agent
                    for agent, config in self._catalog.agents.items()
                    if config.services is None or name in config.services
                ],
            }
            for name, service in self._catalog.services.items()
        ]

    def tools(self, search: str, service: str | None, role: str | None, offset: int) -> dict[str, Any]:
        words = set(normalize(search).replace("@", " ").split())
        reached = self._catalog.everything if role is None else self._catalog.permissions([role])
        found = [
            tool
            for tool, text in self._searched.items()
            if service in (None, tool.service) and tool.id in reached.tools and all(word in text for word in words)
        ]
        found.sort(key=lambda tool: not all(word in tool.id.lower() for word in words))
        return {"total": len(found), "tools": [self._described(tool) for tool in found[offset : offset + PAGE]]}

    async def examples(self, permissions: Permissions) -> list[str]:
        """Something to try: of each of the first tools, an example in each language that does reach it."""
        if permissions not in self._starters:
            tools = (tool for tool in self._catalog.tools.values() if tool.examples and tool.id in permissions.tools)
            # One that takes an item from another tool's result has none to take in a new chat.
            tried = sorted(islice(tools, _TRIED_TOOLS), key=lambda tool: bool(tool.depends))
            working = [texts for tool in tried if (texts := await self._working_examples(tool, permissions))]
            self._starters[permissions] = [text for texts in working[:_STARTER_TOOLS] for text in texts]
        return self._starters[permissions]

    async def _working_examples(self, tool: Tool, permissions: Permissions) -> list[str]:
        by_language: dict[str | None, list[str]] = {}
        for example in tool.examples:
            by_language.setdefault(detect_language(example.text), []).append(example.text)
        working = []
        for texts in (texts[:_TRIED_EXAMPLES] for texts in by_language.values()):
            reached = await tools_reached(self.router, texts, permissions)
            working += [text for text, tools in zip(texts, reached, strict=True) if tools == [tool.id]][:1]
        return working

    @cached_property
    def _searched(self) -> dict[Tool, str]:
        def names(tool: Tool) -> list[str]:
            titles = tool.label.values() if isinstance(tool.label, dict) else [tool.label or ""]
            aliases = self._catalog.services[tool.service].aliases
            return [tool.id, tool.service, *aliases, tool.title or "", *titles, tool.description, *tool.keywords]

        return {tool: normalize(" ".join(names(tool))) for tool in self._catalog.tools.values()}

    @cached_property
    def _granted(self) -> dict[str, Permissions]:
        return {role: self._catalog.granting(names) for role, names in (self._catalog.config.roles or {}).items()}

    def _roles(self, kind: str, name: str) -> list[str] | None:
        """None when everyone is permitted."""
        if self._catalog.config.roles is None:
            return None
        return [role for role, granted in self._granted.items() if name in getattr(granted, kind)]

    def _described(self, tool: Tool) -> dict[str, Any]:
        return {
            "id": tool.id,
            "service": tool.service,
            "title": tool.label,
            "kind": tool.kind,
            "description": tool.description,
            "effect": tool.effect,
            "confirm": tool.confirm,
            "idempotent": tool.idempotent,
            "roles": self._roles("tools", tool.id),
            "bound": list(self._catalog.targets[tool.id].bind),
            "input": tool.input,
            "examples": [example.text for example in tool.examples[:_SHOWN_EXAMPLES]],
        }
