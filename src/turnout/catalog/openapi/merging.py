"""Folds the parts of an `allOf` into one schema, so that a composed object shows all its fields."""

from typing import Any

_ANNOTATIONS = {"title", "description", "default", "examples", "deprecated", "format", "readOnly"}
_ANNOTATIONS |= {"x-labels", "x-title", "x-question"}


def merge(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """A schema that demands what both do. Keywords that cannot be folded stay behind in an `allOf`."""
    merged = dict(first)
    apart = []
    for key, value in second.items():
        if key not in merged or key in _ANNOTATIONS or merged[key] is value:
            merged[key] = value
        elif key == "properties":
            merged[key] = merged[key] | {name: _merge_field(merged[key].get(name), it) for name, it in value.items()}
        elif key == "required":
            merged[key] = list(dict.fromkeys(merged[key] + value))
        elif key == "allOf":
            apart += value
        elif key == "type" and (shared := [kind for kind in types_of(first) if kind in types_of(second)]):
            merged[key] = shared[0] if len(shared) == 1 else shared
        elif merged[key] != value:
            apart.append({key: value})
    if apart:
        merged["allOf"] = [*merged.get("allOf", []), *apart]
    return merged


def _merge_field(first: dict[str, Any] | None, second: dict[str, Any]) -> dict[str, Any]:
    return second if first is None or first is second else merge(first, second)


def types_of(schema: dict[str, Any]) -> list[str]:
    kinds = schema.get("type", [])
    return kinds if isinstance(kinds, list) else [kinds]


def or_null(schema: dict[str, Any]) -> dict[str, Any]:
    """What OpenAPI 3.0 means by `nullable: true`."""
    if schema.keys() & {"$ref", "allOf", "anyOf", "oneOf", "const"}:
        notes = {key: value for key, value in schema.items() if key in _ANNOTATIONS}
        rules = {key: value for key, value in schema.items() if key not in _ANNOTATIONS}
        return {**notes, "anyOf": [rules, {"type": "null"}]}
    widened = dict(schema)
    if "type" in schema and "null" not in types_of(schema):
        widened["type"] = [*types_of(schema), "null"]
    if "enum" in schema and None not in schema["enum"]:
        widened["enum"] = [*schema["enum"], None]
    return widened
