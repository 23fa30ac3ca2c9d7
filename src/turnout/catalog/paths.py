"""Dotted paths into a result, and into the schema of a tool's arguments."""

import re
from typing import Any

_INDEX = re.compile(r"-?\d+")
ITEMS = "[]"
"""In the path of an argument, each item of an array: `items[].sku`."""


def value_at(value: Any, path: str) -> Any:
    """None where the path leads nowhere. A number picks from a list, and -1 is its last item."""
    if isinstance(value, dict) and path in value:  # A key may hold dots itself: `@odata.nextLink`.
        return value[path]
    for step in path.split("."):
        if isinstance(value, list) and _INDEX.fullmatch(step) and -len(value) <= int(step) < len(value):
            value = value[int(step)]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def without_indices(path: str) -> str:
    return ".".join(step for step in path.split(".") if not _INDEX.fullmatch(step))


def steps_of(argument: str, schema: dict[str, Any]) -> list[str]:
    """`items[].sku` as `items`, `[]` and `sku`, unless an argument has that very name."""
    return [argument] if argument in schema["properties"] else argument.replace(ITEMS, f".{ITEMS}").split(".")


def opened(schema: Any, root: dict[str, Any]) -> dict[str, Any]:
    """The schema of the value itself: a reference within `root` is followed, and "or null" is looked through."""
    for _ in range(8):  # References may lead in a circle.
        if not isinstance(schema, dict):
            return {}
        branches = [it for key in ("anyOf", "oneOf", "allOf") for it in schema.get(key, ()) if it != {"type": "null"}]
        if isinstance(reference := schema.get("$ref"), str):
            inner = root.get("$defs", root.get("definitions", {})).get(reference.rpartition("/")[2])
        elif len(branches) == 1:
            inner = branches[0]
        else:
            break
        own = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf", "allOf")}
        schema = {**inner, **own} if isinstance(inner, dict) else own
    return schema if isinstance(schema, dict) else {}


def parts_of(schema: Any, root: dict[str, Any]) -> dict[str, Any]:
    """The schemas one step down: an object's by field, and an array's under `[]`."""
    schema = opened(schema, root)
    return {ITEMS: schema["items"]} if "items" in schema else schema.get("properties") or {}
