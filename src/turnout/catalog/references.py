"""Finds names in a configuration that lead nowhere."""

from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from turnout.catalog.arguments import NoSuchArgumentError, argument_schema
from turnout.catalog.catalog import Catalog
from turnout.catalog.mistakes import suggest
from turnout.catalog.rule_checks import broken_rules


def broken_references(catalog: Catalog) -> Iterator[str]:
    config, services = catalog.config, catalog.services
    for name, service in services.items():
        yield from _unknown(f"services.{name}.requires", service.requires, services, "service")
    for index, rule in enumerate(config.routing.rules):
        yield from _unknown(f"routing.rules.{index}.services", rule.services, services, "service")
    if config.routing.fallback is not None:
        yield from _unknown("routing.fallback", [config.routing.fallback], services, "service")
    grantable = services.keys() | catalog.tools.keys()
    for name, granted in (config.roles or {}).items():
        yield from _unknown(f"roles.{name}", granted, grantable, "service or tool")
    for name, agent in config.agents.items():
        yield from _unknown(f"agents.{name}.services", agent.services or (), services, "service")
    for name, channel in config.channels.items():
        yield from _unknown(f"channels.{name}.agent", [channel.agent], catalog.agents, "agent")
        if config.roles is not None:
            yield from _unknown(f"channels.{name}.roles", channel.roles, config.roles, "role")
    if config.mcp_server and config.roles is not None:
        yield from _unknown("mcp_server.roles", config.mcp_server.roles, config.roles, "role")
    yield from _broken_dependencies(catalog)
    yield from broken_rules(catalog)


def _unknown(path: str, names: Iterable[str], valid: Collection[str], kind: str) -> Iterator[str]:
    for name in names:
        if name not in valid:
            yield f"{path}: there is no {kind} {name!r}{suggest(name, valid)}"


def _broken_dependencies(catalog: Catalog) -> Iterator[str]:
    graph = {tool.id: [need.tool for need in tool.depends.values()] for tool in catalog.tools.values() if tool.depends}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield f"these tools depend on each other in a cycle: {' -> '.join(reversed(error.args[1]))}"
    for tool in map(catalog.tools.__getitem__, graph):
        path = f"services.{tool.service}.tools.{tool.id}.depends"
        for argument, need in tool.depends.items():
            try:
                argument_schema(tool.input, argument)
            except NoSuchArgumentError as error:
                yield f"{path}: {error}"
            yield from _unknown(f"{path}.{argument}", [need.tool], catalog.tools, "tool")
            if (source := catalog.tools.get(need.tool)) and source.effect != "read":
                yield f"{path}.{argument}: {need.tool!r} writes; a dependency must only read"
