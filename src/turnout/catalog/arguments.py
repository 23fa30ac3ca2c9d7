"""Lays a tool's `arguments` over its schema, so that one title or label needs no retyping of the rest."""

from collections.abc import Mapping
from typing import Any

from turnout.catalog.mistakes import suggest
from turnout.catalog.paths import ITEMS, opened, parts_of, steps_of

Schema = dict[str, Any]


class NoSuchArgumentError(LookupError):
    pass


def with_arguments(schema: Schema, arguments: Mapping[str, Schema]) -> Schema:
    """A changed copy. Imported tools share parts of their schemas, so none is changed in place."""
    for name, changes in arguments.items():
        schema = _changed_at(schema, steps_of(name, schema), changes, schema)
    return schema


def argument_schema(schema: Schema, name: str) -> Schema:
    part: Any = schema
    for step in steps_of(name, schema):
        part = _part(part, step, schema)
    return opened(part, schema)


def _part(schema: Any, step: str, root: Schema) -> Any:
    parts = parts_of(schema, root)
    if step not in parts:
        hint = f"; write {ITEMS} after the name of an array" if ITEMS in parts else suggest(step, parts)
        raise NoSuchArgumentError(f"there is no argument {step!r}{hint}")
    return parts[step]


def _changed_at(schema: Any, steps: list[str], changes: Schema, root: Schema) -> Schema:
    if not steps:
        return _changed(schema if isinstance(schema, dict) else {}, changes, root)
    step, *rest = steps
    required = changes.get("required")
    if rest or not isinstance(required, bool):
        required = None
    else:
        changes = {key: value for key, value in changes.items() if key != "required"}
    part = _changed_at(_part(schema, step, root), rest, changes, root)
    own = dict(schema if "properties" in schema or "items" in schema else opened(schema, root))
    if step == ITEMS:
        own["items"] = part
    else:
        own["properties"] = {**own["properties"], step: part}
    if required is not None and required != (step in (names := own.get("required", []))):
        own["required"] = [*names, step] if required else [name for name in names if name != step]
    takes_null = {"type": "null"} in schema.get("anyOf", ()) and "anyOf" not in own
    return {"anyOf": [own, {"type": "null"}]} if takes_null else own


def _changed(schema: Schema, changes: Schema, root: Schema) -> Schema:
    parts = parts_of(schema, root)
    for key, value in changes.items():
        if key == "items" and ITEMS in parts and isinstance(value, dict):
            schema = _changed_at(schema, [ITEMS], value, root)
        elif key == "properties" and parts and isinstance(value, dict):
            for name, inner in value.items():
                schema = _changed_at(schema, [name], inner if isinstance(inner, dict) else {}, root)
        else:
            # JSON Schema's own title is one text; Turnout's has one for each language.
            schema = _merged(schema, {"x-title" if key == "title" and isinstance(value, dict) else key: value})
    return schema


def _merged(old: Any, new: Any) -> Any:
    """As a JSON merge patch: objects merge, null removes a key, and all else replaces."""
    if not isinstance(new, dict):
        return new
    merged = dict(old) if isinstance(old, dict) else {}
    for key, value in new.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = _merged(merged.get(key), value)
    return merged
