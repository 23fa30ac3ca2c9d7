"""Finds the tools that could be routed to, but never called."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from turnout.catalog.catalog import Catalog
from turnout.catalog.http import PLACEHOLDER
from turnout.catalog.mistakes import suggest


def is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_address and parts.scheme in ("http", "https") and url.isprintable() and " " not in url


def uncallable(catalog: Catalog) -> Iterator[str]:
    for tool in catalog.tools.values():
        target = catalog.targets[tool.id]
        where, http = f"services.{tool.service}.tools.{tool.id}", target.config.http
        if target.function or target.mcp_name:
            continue
        if http is None:
            yield f"{where}: nothing to call: it has no 'http', so the application must pass a function of this name"
            continue
        if not is_http_url(target.base_url or ""):
            yield f"services.{tool.service}.base_url: it has no 'base_url' that starts with http:// or https://"
        arguments = [*tool.input["properties"], *target.bind]
        names = {getattr(http.parameters.get(argument), "name", None) or argument for argument in arguments}
        for name in PLACEHOLDER.findall(http.path):
            if name not in names:
                yield f"{where}: the path has {{{name}}}, but no argument fills {{{name}}}{suggest(name, names)}"
