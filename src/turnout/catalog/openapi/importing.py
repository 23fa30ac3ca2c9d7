"""Imports the operations that each service chooses."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from turnout.catalog.assembly import Found
from turnout.catalog.collector import collector_paused
from turnout.catalog.loading import Loaded
from turnout.catalog.mistakes import suggest
from turnout.catalog.openapi.pointers import NotImportableError
from turnout.catalog.openapi.specification import Operation, Specification
from turnout.catalog.services import OpenApiConfig, ServiceConfig, ToolConfig
from turnout.errors import ConfigError


@collector_paused()
def import_services(loaded: Loaded) -> tuple[list[Found], list[str]]:
    """The tools of every service that has `openapi`, and a warning for each thing that was left out."""
    found: list[Found] = []
    warnings: list[str] = []
    for name, service in loaded.config.services.items():
        if service.openapi:
            try:
                tools, notes = _import(loaded, name, service.openapi)
            except ConfigError as error:
                raise ConfigError(f"{loaded.name}: services.{name}.openapi: {error.message}") from error
            found += tools
            warnings += [f"services.{name}.openapi: {note}" for note in notes]
    return found, warnings


def _import(loaded: Loaded, name: str, config: OpenApiConfig) -> tuple[list[Found], list[str]]:
    limits, service = loaded.config.limits, loaded.config.services[name]
    specification = Specification(loaded.folder / config.spec, limits.spec_bytes)
    every = specification.operations()
    operations = _chosen(every, config, name)
    if len(operations) > limits.tools:
        raise ConfigError(f"more than {limits.tools:,} tools (limits.tools); choose some with 'include'")
    found = import_operations(specification, operations, name, service)
    # An entry under `tools` may stay in the file while its operation is left out.
    left_out = {op.name for op in every} - {op.name for op in operations}
    listed = [key for key, tool in service.tools.items() if not tool.http]
    if idle := [key for key in listed if key in left_out or key.removeprefix(f"{name}.") in left_out]:
        names = ", ".join(idle[:3]) + (f" and {len(idle) - 3} more" if idle[3:] else "")
        specification.warnings.append(
            f"what 'tools' says of {names} has no effect, as include or exclude leaves it out"
        )
    return [*found, *(Found(name, key, ToolConfig(), left_out=True) for key in idle)], specification.warnings


def import_operations(
    specification: Specification, operations: list[Operation], name: str, service: ServiceConfig
) -> list[Found]:
    found = []
    for operation in operations:
        try:
            tool = specification.tool(operation, service.auth.header if service.auth else None)
            found.append(Found(name, operation.name, tool, specification.server(operation)))
        except NotImportableError as error:
            if service.tools.keys() & {operation.name, f"{name}.{operation.name}"}:
                raise ConfigError(f"{operation} is listed under 'tools', but cannot be imported: {error}") from None
            specification.warnings.append(f"{operation} is not imported: {error}")
    if not found:
        raise ConfigError("\n  ".join([f"{specification.path}: no operation to import", *specification.warnings[:10]]))
    return found


def _chosen(operations: list[Operation], config: OpenApiConfig, service: str) -> list[Operation]:
    included = None if config.include is None else _matching(operations, config.include, service, "include")
    excluded = _matching(operations, config.exclude, service, "exclude")
    return [op for op in operations if (included is None or op.name in included) and op.name not in excluded]


def _matching(operations: list[Operation], patterns: Iterable[str], service: str, key: str) -> set[str]:
    """A pattern that matches nothing is an error: a misspelt `exclude` would leave its operation open."""
    names: set[str] = set()
    known = {operation.name for operation in operations}
    for pattern in patterns:
        if pattern in known:  # A long list of names needs no scan for each.
            names.add(pattern)
            continue
        matched = {operation.name for operation in operations if _matches(operation, pattern, service)}
        if not matched:
            raise ConfigError(f"{key}: no operation matches {pattern!r}{suggest(pattern, known)}")
        names |= matched
    return names


def _matches(operation: Operation, pattern: str, service: str) -> bool:
    if pattern.startswith("tag:"):
        return pattern.removeprefix("tag:").strip() in operation.tags
    handles = (operation.name, f"{service}.{operation.name}", f"{operation.method} {operation.path}")
    return any(handle == pattern or fnmatchcase(handle, pattern) for handle in handles)
