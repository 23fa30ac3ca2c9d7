"""Finds the tools that could be routed to, but never called."""

from collections.abc import Iterator
from functools import cache

from turnout.catalog.base import is_http_url
from turnout.catalog.catalog import Catalog
from turnout.catalog.http import PLACEHOLDER
from turnout.catalog.mistakes import suggest


def uncallable(catalog: Catalog) -> Iterator[str]:
    is_address = cache(is_http_url)
    for tool in catalog.tools.values():
        target = catalog.targets[tool.id]
        where, http = f"services.{tool.service}.tools.{tool.id}", target.config.http
        if target.function or target.mcp_name or tool.kind != "action":
            continue
        if http is None:
            yield f"{where}: nothing to call: it has no 'http', so the application must pass a function of this name"
            continue
        if not is_address(target.base_url or ""):
            yield f"services.{tool.service}.base_url: its tools need an address that starts with http:// or https://"
        arguments = [*tool.input["properties"], *target.bind]
        names = {getattr(http.parameters.get(argument), "name", None) or argument for argument in arguments}
        for name in PLACEHOLDER.findall(http.path):
            if name not in names:
                yield f"{where}: no argument fills {{{name}}} in its path{suggest(name, names)}"
