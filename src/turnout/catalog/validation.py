"""Checks a call's arguments against its tool's own JSON Schema."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

import regex
from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from jsonschema.exceptions import UnknownType
from jsonschema.protocols import Validator
from referencing import Registry
from referencing.exceptions import Unresolvable

from turnout.catalog import Tool

_PATTERN_SECONDS = 0.1
_MOST_PROBLEMS = 5
_OPEN_OBJECT = {"patternProperties", "allOf", "anyOf", "oneOf", "$ref", "if", "dependentSchemas"}


def _pattern(validator: Validator, pattern: str, instance: Any, schema: Any) -> Iterator[ValidationError]:
    """As in JSON Schema, and unlike Python: `\\d` is ASCII, and `$` does not match before a last line break."""
    if not isinstance(instance, str):
        return
    exact = pattern[:-1] + r"\Z" if pattern.endswith("$") and not pattern.endswith(r"\$") else pattern
    try:
        found = regex.search(exact.replace(r"\d", r"\p{posix_digit}"), instance, timeout=_PATTERN_SECONDS)
    except TimeoutError:
        found = None
    if not found:
        yield ValidationError(f"does not match {pattern!r}")


def _required(validator: Validator, names: list[str], instance: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(instance, dict):
        yield from (ValidationError("is required", path=[name]) for name in names if name not in instance)


# `time` is left out: the standard demands seconds and a zone, and tools mean HH:mm by it.
_FORMATS = FormatChecker(["date", "email", "uuid", "ipv4", "ipv6"])
_FORMATS.checks("date-time", ValueError)(
    lambda value: not isinstance(value, str) or bool(datetime.fromisoformat(value))
)
_Validator = validators.extend(Draft202012Validator, {"pattern": _pattern, "required": _required})  # type: ignore[no-untyped-call]
_validators: WeakKeyDictionary[Tool, Validator] = WeakKeyDictionary()


def _validator(tool: Tool) -> Validator:
    if tool not in _validators:
        # Without `$schema`, references keep these keywords. The empty registry means that none is ever fetched.
        schema = {key: value for key, value in tool.input.items() if key != "$schema"}
        _validators[tool] = _Validator(schema, format_checker=_FORMATS, registry=Registry())
    return _validators[tool]


def check_schema(tool: Tool, arguments: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The dotted names of what is missing, and a sentence for each value that is wrong."""
    missing, invalid = [], []
    try:
        for error in _validator(tool).iter_errors(arguments):
            path = ".".join(map(str, error.absolute_path))
            if error.validator == "required":
                missing.append(path)
            else:
                invalid.append(f"{path or 'arguments'}: {error.message[-200:]}")
    except (Unresolvable, regex.error, RecursionError) as error:
        invalid.append(f"the tool's own schema is broken: {str(error)[:200]}")
    except UnknownType as error:
        invalid.append(f"the tool's own schema is broken: there is no type {error.type!r}")
    return list(dict.fromkeys(missing)), invalid[:_MOST_PROBLEMS]


def without_idle_nulls(tool: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
    """Models write null for "not given". A null stays only where the schema allows it."""
    nulls = {name: None for name, value in arguments.items() if value is None}
    if not nulls:
        return arguments
    try:
        errors = list(_validator(tool).iter_errors(nulls))
    except (Unresolvable, UnknownType):  # `check_schema` reports it.
        return arguments
    refused = {error.absolute_path[0] for error in errors if error.absolute_path and error.validator != "required"}
    return {name: value for name, value in arguments.items() if name not in refused}


def unknown_keys(schema: Any, value: Any, path: str = "") -> Iterator[str]:
    """An object that lists its properties is closed, unless its schema says that it is open."""
    if not isinstance(schema, dict):
        return
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from unknown_keys(schema.get("items"), item, f"{path}{index}.")
    elif isinstance(value, dict):
        properties = schema.get("properties") or {}
        is_open = schema.get("additionalProperties", False) is not False or bool(_OPEN_OBJECT & schema.keys())
        for key, item in value.items():
            if key in properties:
                yield from unknown_keys(properties[key], item, f"{path}{key}.")
            elif not is_open and (properties or not path):
                yield path + key
