"""What is valid in a configuration, yet likely to go wrong."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import SchemaError, best_match
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from turnout.catalog import Catalog, Tool
from turnout.catalog.http import PLACEHOLDER
from turnout.catalog.rule_checks import doubtful_rules
from turnout.catalog.sensitive import is_sensitive
from turnout.routing.recall import past_limits
from turnout.routing.router import Router
from turnout.tools.auth import auth_secrets
from turnout.tools.readiness import uncallable


def find_warnings(catalog: Catalog, router: Router) -> list[str]:
    warnings = [*catalog.warnings, *_recall_limits(catalog), *_unreachable_services(catalog), *uncallable(catalog)]
    warnings += [*_empty_credentials(catalog), *_forbidden_lookups(catalog)]
    warnings += [*doubtful_rules(catalog), *catalog.config.privacy.warnings(catalog.tools.values())]
    warnings += [
        f"the tools {one!r} and {other!r} are too alike to tell apart; give each its own description and examples"
        for one, other in router.lookalikes()
    ]
    for tool in catalog.tools.values():
        problems = [*_optional_in_path(tool, catalog), *_unbound_secrets(tool.input), *_dropped_fields(tool, catalog)]
        problems += _schema_problems(tool, is_imported=catalog.targets[tool.id].schema_is_imported)
        warnings += [f"services.{tool.service}.tools.{tool.id}: {problem}" for problem in problems]
    return list(dict.fromkeys(warnings))


def _recall_limits(catalog: Catalog) -> Iterator[str]:
    config = catalog.config
    if not config.routing.recall.enabled:
        return
    if reason := past_limits(catalog.tools, catalog.tools, config.routing.recall):
        effect = "is skipped" if config.model or config.routing.model else "by a model would be skipped"
        yield f"recall {effect} for a sender who may use every tool: {reason}"


def _unreachable_services(catalog: Catalog) -> Iterator[str]:
    if catalog.config.roles is not None:
        reached = catalog.granting(name for names in catalog.config.roles.values() for name in names).services
        yield from (f"services.{name}: no role permits it" for name in catalog.services if name not in reached)


def _optional_in_path(tool: Tool, catalog: Catalog) -> Iterator[str]:
    http = catalog.targets[tool.id].config.http
    for name in PLACEHOLDER.findall(http.path if http else ""):
        if name in tool.input["properties"] and name not in tool.input.get("required", ()):
            yield f"the path needs {{{name}}}, so list it under 'required'"


def _unbound_secrets(schema: Any, path: str = "") -> Iterator[str]:
    if not isinstance(schema, dict) or not isinstance(required := schema.get("required"), list):
        return
    properties = schema.get("properties")
    for name in map(str, required):
        if is_sensitive(name, properties.get(name) if isinstance(properties, dict) else None):
            yield f"the required argument {path + name!r} is sensitive, so no message may give it; use 'bind'"
        elif isinstance(properties, dict):
            yield from _unbound_secrets(properties.get(name), f"{path}{name}.")


def _dropped_fields(tool: Tool, catalog: Catalog) -> Iterator[str]:
    for name, need in tool.depends.items():
        if (kept := catalog.targets[need.tool].config.fields) is not None:
            steps = {step for path in kept for step in path.split(".")}
            keeps_whole_items = any(path == need.items for path in kept) or (not need.items and len(kept) == 1)
            for field in () if keeps_whole_items else need.where:
                if field.partition(".")[0] not in steps:
                    yield f"depends.{name}.where needs {field!r}, which the 'fields' of {need.tool} leave out"


def _forbidden_lookups(catalog: Catalog) -> Iterator[str]:
    for role in catalog.config.roles or ():
        permitted = catalog.granting((catalog.config.roles or {})[role]).tools
        for tool in catalog.tools.values():
            for need in tool.depends.values() if tool.id in permitted else ():
                if need.tool not in permitted:
                    yield f"roles.{role}: permits {tool.id}, but not its lookup {need.tool}"


def _empty_credentials(catalog: Catalog) -> Iterator[str]:
    for name, service in catalog.services.items():
        if not all(auth_secrets(service.auth)):
            yield f"services.{name}.auth: the secret is empty, so every call will fail; set its environment variable"


@lru_cache(maxsize=4096)
def _invalid_schema(text: str) -> str | None:
    """By its text, since tools often share a schema and each check takes a millisecond or more."""
    schema = json.loads(text)
    try:
        validator_for(schema, default=Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        return f"{'.'.join(map(str, ['input', *error.absolute_path]))} is not valid JSON Schema: {error.message}"
    return None


def _schema_problems(tool: Tool, *, is_imported: bool) -> Iterator[str]:
    if not is_imported and (problem := _invalid_schema(json.dumps(tool.input, default=str))):
        yield problem
        return
    properties = tool.input["properties"]
    for name in tool.input.get("required", ()):
        if name not in properties:
            yield f"input requires {name!r}, which is not among its 'properties'"
    kind = validator_for(tool.input, default=Draft202012Validator)
    # An example states only some arguments. The empty registry keeps a remote `$ref` from being fetched.
    validator = kind({**tool.input, "required": []}, registry=Registry(), format_checker=kind.FORMAT_CHECKER)
    for number, example in enumerate(tool.examples):
        if not example.arguments:
            continue
        for name in example.arguments:
            if name not in properties:
                yield f"examples.{number} gives {name!r}, which is not an argument"
        try:
            if mistake := best_match(validator.iter_errors(example.arguments)):
                yield f"examples.{number} does not fit the schema: {mistake.message}"
        except Unresolvable as error:
            yield f"input has a reference that leads nowhere: {error.ref}"
            return
