"""Builds the catalog from what the file declares and what was imported."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from turnout.catalog.arguments import NoSuchArgumentError, argument_schema, with_arguments
from turnout.catalog.base import in_language
from turnout.catalog.builtins import SEARCH_DOCUMENTS, answer_tool, documents_tool
from turnout.catalog.catalog import Catalog, Kind, Target, Tool
from turnout.catalog.collector import collector_paused
from turnout.catalog.lessons import with_lessons
from turnout.catalog.loading import DEFAULT_SERVICE, Loaded, check_tool_count
from turnout.catalog.mistakes import suggest
from turnout.catalog.pages import Paging
from turnout.catalog.references import broken_references
from turnout.catalog.sensitive import SENSITIVE, record_ids
from turnout.catalog.services import Binding, Pages, ServiceConfig, ToolConfig
from turnout.errors import ConfigError


@dataclass(frozen=True)
class Found:
    """A tool that comes from an OpenAPI file, an MCP server or a Python function, or that is built in."""

    service: str | None
    """None for a function, which joins the service that declares its name, or else `default`."""
    name: str
    config: ToolConfig
    base_url: str | None = None
    """An OpenAPI operation's server, which may be relative or empty."""
    mcp_name: str | None = None
    function: Callable[..., Any] | None = None
    kind: Kind = "action"
    takes: Collection[str] | None = None
    """Its own parameters, whatever `input` the file lays over them. None for a tool that only the file declares."""
    left_out: bool = False
    """An operation that the service does not choose, though the file has an entry for it."""

    @property
    def id(self) -> str:
        return f"{self.service}.{self.name}" if self.service else self.name


@collector_paused()
def assemble(loaded: Loaded, found: Iterable[Found] = (), warnings: Iterable[str] = ()) -> Catalog:
    config = loaded.config
    services = dict(config.services)
    tools: dict[str, Tool] = {}
    targets: dict[str, Target] = {}
    for tool_id, entry in _entries(loaded, list(found)):
        name = entry.service or DEFAULT_SERVICE
        where = f"{loaded.name}: services.{name}.{'answers' if entry.kind == 'answer' else 'tools'}.{tool_id}"
        if tool_id in tools:
            raise ConfigError(f"{where}: the id is already used in the service {tools[tool_id].service!r}")
        check_tool_count(len(tools) + 1, config.limits.tools, loaded.name)
        if name not in services:
            services[name] = ServiceConfig(always_on=True)
        tools[tool_id], targets[tool_id] = _resolve(tool_id, name, services[name], entry, where)
    catalog = Catalog(config, services, tools, targets, tuple(warnings), loaded.folder)
    if problems := list(broken_references(catalog)):
        raise ConfigError("\n".join(f"{loaded.name}: {problem}" for problem in problems))
    return with_lessons(catalog)


def _entries(loaded: Loaded, found: list[Found]) -> Iterator[tuple[str, Found]]:
    """Each tool with its id. An entry in the file that names an imported tool is laid over it."""
    services = loaded.config.services
    declared = {(name, key): tool for name, service in services.items() for key, tool in service.tools.items()}
    homes = {key: name for (name, key), tool in declared.items() if tool.http is None}
    imported: dict[str, Found] = {}
    for entry in found:
        if entry.id in imported:
            raise ConfigError(f"{loaded.name}: two tools have the id {entry.id!r}")
        service = entry.service or homes.get(entry.id, DEFAULT_SERVICE)
        own = declared.pop((service, entry.name), None) or declared.pop((service, entry.id), None)
        if not entry.left_out:
            imported[entry.id] = _overlaid(entry, service, own)
    with_http = {key for (_, key), tool in declared.items() if tool.http}
    for name, section in services.items():
        tool_id = f"{name}.{SEARCH_DOCUMENTS}"
        if section.documents and tool_id not in imported and tool_id not in with_http:  # The user's own tool wins.
            keys = [key for key in (SEARCH_DOCUMENTS, tool_id) if (name, key) in declared and key not in with_http]
            entry = Found(name, SEARCH_DOCUMENTS, documents_tool(name, section), kind="documents")
            imported[tool_id] = _overlaid(entry, name, declared.pop((name, keys[0])) if keys else None)
    for (name, key), tool in declared.items():
        where = f"{loaded.name}: services.{name}.tools.{key}"
        if tool.http is None and (services[name].openapi or services[name].mcp):
            names = [entry.name for entry in imported.values() if entry.service == name]
            raise ConfigError(f"{where}: no imported tool has this name{suggest(key, names)}")
        if "description" not in tool.model_fields_set:
            raise ConfigError(f"{where}.description: is required")
        yield key, Found(name, key, tool)
    yield from imported.items()
    for name, section in services.items():
        for key, answer in section.answers.items():
            yield key, Found(name, key, answer_tool(key, answer), kind="answer", takes=())


def _overlaid(entry: Found, service: str, own: ToolConfig | None) -> Found:
    changes = {key: getattr(own, key) for key in own.model_fields_set} if own else {}
    if "input" not in changes and "arguments" in changes:
        mine, theirs = changes["arguments"], entry.config.arguments
        changes["arguments"] = theirs | {name: theirs.get(name, {}) | mine[name] for name in mine}
    elif "input" in changes:
        changes.setdefault("arguments", {})
    config = entry.config.model_copy(update=changes) if changes else entry.config
    return replace(entry, service=service, config=config, takes=entry.config.input.get("properties", ()))


def _resolve(tool_id: str, name: str, service: ServiceConfig, entry: Found, where: str) -> tuple[Tool, Target]:
    config = entry.config
    schema = _schema(config, where)
    bind = _bindings(service, entry, schema["properties"])
    schema["properties"] = {key: value for key, value in schema["properties"].items() if key not in bind}
    if "required" in schema:
        schema["required"] = [key for key in schema["required"] if key not in bind]
    effect = config.effect or ("read" if config.http and config.http.method in ("GET", "HEAD") else "write")
    if config.pages and effect != "read":
        raise ConfigError(f"{where}.pages: only a read has pages; add 'effect: read' if this changes nothing")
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
        kind=entry.kind,
        pages=_paging(config.pages, schema, where) if config.pages else None,
        labels=service.labels,
    )
    base_url = _base_url(service.base_url, entry.base_url)
    is_imported = entry.takes is config.input.get("properties", ()) and not (config.arguments or entry.function)
    return tool, Target(config, bind, base_url, entry.mcp_name, entry.function, is_imported)


def _schema(config: ToolConfig, where: str) -> dict[str, Any]:
    schema = {"type": "object", "properties": {}, **config.input}
    properties, required = schema["properties"], schema.get("required", [])
    if schema["type"] != "object" or not isinstance(properties, dict) or not isinstance(required, list):
        raise ConfigError(f"{where}.input: expected 'type: object', a map of 'properties' and a list of 'required'")
    for name in record_ids(config.http.path) if config.http else ():
        if isinstance(properties.get(name), dict) and SENSITIVE not in properties[name]:
            schema = with_arguments(schema, {name: {SENSITIVE: False}})
    try:
        return with_arguments(schema, config.arguments)
    except NoSuchArgumentError as error:
        raise ConfigError(f"{where}.arguments: {error}") from None


def _paging(pages: Pages, schema: dict[str, Any], where: str) -> Paging:
    try:
        param = argument_schema(schema, pages.param)
    except NoSuchArgumentError as error:
        raise ConfigError(f"{where}.pages.param: {error}") from None
    counts_items = pages.counts == "items"
    stated = str(param.get("default", param.get("minimum"))).removesuffix(".0")
    first = int(stated) if stated.isdecimal() else 0 if counts_items else 1
    return Paging(pages.param, pages.next, counts_items, first, as_text="string" in param.get("type", ()))


def _bindings(service: ServiceConfig, entry: Found, properties: Collection[str]) -> dict[str, Binding]:
    config = entry.config
    parameters = config.http.parameters if config.http else {}
    bind = dict(service.bind)
    if entry.takes is not None:
        # An imported tool takes only the service's bindings that it has a parameter for.
        takes = {*entry.takes, *properties, *parameters} if entry.kind == "action" else ()
        bind = {key: value for key, value in bind.items() if key in takes}
    bind |= config.bind
    # With `customer` bound in the path, a `customer` in the body must not be left to a message.
    namesakes = {key: bind[place.name] for key, place in parameters.items() if place.name and place.name in bind}
    return namesakes | bind


def _base_url(configured: str | None, server: str | None) -> str | None:
    """The service's address replaces a specification's, but a bare origin keeps a relative server's path."""
    if configured and server and server.startswith("/") and configured.rstrip("/").count("/") == 2:
        return configured.rstrip("/") + server
    return configured or server
