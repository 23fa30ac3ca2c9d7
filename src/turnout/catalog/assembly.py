"""Builds the catalog from what the file declares and what was imported."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from turnout.catalog.base import in_language
from turnout.catalog.catalog import Catalog, Target, Tool
from turnout.catalog.loading import DEFAULT_SERVICE, Loaded, check_tool_count
from turnout.catalog.mistakes import suggest
from turnout.catalog.references import broken_references
from turnout.catalog.services import Binding, ServiceConfig, ToolConfig
from turnout.errors import ConfigError


@dataclass(frozen=True)
class Found:
    """A tool that comes from an OpenAPI file, an MCP server or a Python function."""

    service: str | None
    """None for a function, which joins the service that declares its name, or else `default`."""
    name: str
    config: ToolConfig
    base_url: str | None = None
    """An OpenAPI operation's server, which may be relative or empty."""
    mcp_name: str | None = None
    function: Callable[..., Any] | None = None


def assemble(loaded: Loaded, found: Iterable[Found] = (), warnings: Iterable[str] = ()) -> Catalog:
    config = loaded.config
    services = dict(config.services)
    tools: dict[str, Tool] = {}
    targets: dict[str, Target] = {}
    for tool_id, entry in _entries(loaded, found):
        name = entry.service or DEFAULT_SERVICE
        where = f"{loaded.name}: services.{name}.tools.{tool_id}"
        if tool_id in tools:
            raise ConfigError(f"{where}: the id is already used in the service {tools[tool_id].service!r}")
        check_tool_count(len(tools) + 1, config.limits.tools, loaded.name)
        if name not in services:
            services[name] = ServiceConfig(always_on=True)
        tools[tool_id], targets[tool_id] = _resolve(tool_id, name, services[name], entry, where)
    catalog = Catalog(config, services, tools, targets, tuple(warnings))
    if problems := list(broken_references(catalog)):
        raise ConfigError("\n".join(f"{loaded.name}: {problem}" for problem in problems))
    return catalog


def _entries(loaded: Loaded, found: Iterable[Found]) -> Iterator[tuple[str, Found]]:
    """Each tool with its id. An entry in the file that names an imported tool is laid over it."""
    services = loaded.config.services
    declared = {(name, key): tool for name, service in services.items() for key, tool in service.tools.items()}
    homes = {key: name for (name, key), tool in declared.items() if tool.http is None}
    imported: dict[str, Found] = {}
    for entry in found:
        tool_id = f"{entry.service}.{entry.name}" if entry.service else entry.name
        if tool_id in imported:
            raise ConfigError(f"{loaded.name}: two tools have the id {tool_id!r}")
        service = entry.service or homes.get(tool_id, DEFAULT_SERVICE)
        own = declared.pop((service, entry.name), None) or declared.pop((service, tool_id), None)
        changes = {key: getattr(own, key) for key in own.model_fields_set} if own else {}
        imported[tool_id] = replace(entry, service=service, config=entry.config.model_copy(update=changes))
    for (name, key), tool in declared.items():
        where = f"{loaded.name}: services.{name}.tools.{key}"
        if tool.http is None and (services[name].openapi or services[name].mcp):
            names = [entry.name for entry in imported.values() if entry.service == name]
            raise ConfigError(f"{where}: no imported tool has this name{suggest(key, names)}")
        if "description" not in tool.model_fields_set:
            raise ConfigError(f"{where}.description: is required")
        yield key, Found(name, key, tool)
    yield from imported.items()


def _resolve(tool_id: str, name: str, service: ServiceConfig, entry: Found, where: str) -> tuple[Tool, Target]:
    config = entry.config
    schema = {"type": "object", "properties": {}, **config.input}
    properties, required = schema["properties"], schema.get("required", [])
    if schema["type"] != "object" or not isinstance(properties, dict) or not isinstance(required, list):
        raise ConfigError(f"{where}.input: expected 'type: object', a map of 'properties' and a list of 'required'")
    bind = _bindings(service, entry, properties)
    schema["properties"] = {key: value for key, value in properties.items() if key not in bind}
    if "required" in schema:
        schema["required"] = [key for key in required if key not in bind]
    effect = config.effect or ("read" if config.http and config.http.method in ("GET", "HEAD") else "write")
    tool = Tool(
        id=tool_id,
        service=name,
        description=config.description,
        input=schema,
        title=in_language(config.title, "en") if config.title else None,
        label=config.title,
        examples=tuple(config.examples),
        keywords=config.keywords,
        effect=effect,
        confirm=effect == "write" if config.confirm is None else config.confirm,
        idempotent=config.idempotent,
        depends=config.depends,
        reply=config.reply,
    )
    return tool, Target(config, bind, _base_url(service.base_url, entry.base_url), entry.mcp_name, entry.function)


def _bindings(service: ServiceConfig, entry: Found, properties: Collection[str]) -> dict[str, Binding]:
    config = entry.config
    parameters = config.http.parameters if config.http else {}
    bind = dict(service.bind)
    if entry.function or entry.mcp_name or entry.base_url is not None:
        # An imported tool takes only the service's bindings that it has a parameter for.
        bind = {key: value for key, value in bind.items() if key in properties or key in parameters}
    bind |= config.bind
    # With `customer` bound in the path, a `customer` in the body must not be left to a message.
    namesakes = {key: bind[place.name] for key, place in parameters.items() if place.name and place.name in bind}
    return namesakes | bind


def _base_url(configured: str | None, server: str | None) -> str | None:
    """The service's address replaces a specification's, but a bare origin keeps a relative server's path."""
    if configured and server and server.startswith("/") and configured.rstrip("/").count("/") == 2:
        return configured.rstrip("/") + server
    return configured or server
