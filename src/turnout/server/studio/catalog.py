"""The catalog as Studio shows it. Addresses, paths and bound values may hold secrets, so none is included."""

from collections import Counter
from functools import cached_property
from itertools import islice
from typing import Any

from turnout.catalog import Catalog, Permissions, Tool
from turnout.evaluation.checks import find_warnings
from turnout.language.detect import detect_language
from turnout.language.text import normalize
from turnout.routing.router import Router

PAGE = 50
_SHOWN_EXAMPLES = 10
_STARTER_TOOLS = 3
_FLAGS = ("always_on", "opt_in", "stateful")


class CatalogView:
    def __init__(self, catalog: Catalog, router: Router) -> None:
        self._catalog, self._router = catalog, router

    @cached_property
    def warnings(self) -> list[str]:
        return find_warnings(self._catalog, self._router)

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

    def tools(self, search: str, service: str | None, offset: int) -> dict[str, Any]:
        words = set(normalize(search).split())
        found = [
            tool
            for tool, text in self._searched.items()
            if service in (None, tool.service) and all(word in text for word in words)
        ]
        return {"total": len(found), "tools": [self._described(tool) for tool in found[offset : offset + PAGE]]}

    def examples(self, permissions: Permissions) -> list[str]:
        """Something to try: from each of the first tools that have examples, one in each language."""
        tools = (tool for tool in self._catalog.tools.values() if tool.examples and tool.id in permissions.tools)
        texts: list[str] = []
        for tool in islice(tools, _STARTER_TOOLS):
            first_in: dict[str | None, str] = {}
            for example in tool.examples:
                first_in.setdefault(detect_language(example.text), example.text)
            texts += first_in.values()
        return texts

    @cached_property
    def _searched(self) -> dict[Tool, str]:
        return {
            tool: normalize(" ".join([tool.id, tool.service, tool.title or "", tool.description, *tool.keywords]))
            for tool in self._catalog.tools.values()
        }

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
            "description": tool.description,
            "effect": tool.effect,
            "confirm": tool.confirm,
            "idempotent": tool.idempotent,
            "roles": self._roles("tools", tool.id),
            "bound": list(self._catalog.targets[tool.id].bind),
            "input": tool.input,
            "examples": [example.text for example in tool.examples[:_SHOWN_EXAMPLES]],
        }
