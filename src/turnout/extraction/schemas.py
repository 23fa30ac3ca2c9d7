"""Reads JSON Schema. A schema's regular expressions run under a timeout."""

from typing import Any, TypeAlias

import regex

Schema: TypeAlias = dict[str, Any]

PATTERN_SECONDS = 0.1
_MAX_DEPTH = 6  # Ends references that lead back to themselves.


def matches(pattern: str, text: str) -> bool:
    try:
        return regex.search(pattern, text, timeout=PATTERN_SECONDS) is not None
    except (TimeoutError, regex.error):
        return False


def alternatives(schema: Any, root: Schema, depth: int = 0) -> list[Schema]:
    """The forms that a value may take, each as one flat schema with a single type. Null is not among them."""
    if not isinstance(schema, dict) or depth > _MAX_DEPTH:
        return []
    flat = {key: value for key, value in schema.items() if key not in ("$ref", "allOf", "anyOf", "oneOf")}
    parts = [_follow(schema["$ref"], root)] if "$ref" in schema else []
    for part in [*parts, *schema.get("allOf", ())]:
        forms = alternatives(part, root, depth + 1)
        if len(forms) != 1:
            return [_merge(form, flat) for form in forms]
        flat = _merge(forms[0], flat)
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        forms = [form for branch in branches for form in alternatives(branch, root, depth + 1)]
        if forms and all("const" in form for form in forms):
            titles = {form["const"]: {"en": [form["title"]]} for form in forms if "title" in form}
            return [{"enum": [form["const"] for form in forms], "x-labels": titles, **flat}]
        return [_merge(form, flat) for form in forms]
    if isinstance(types := flat.get("type"), list):
        return [{**flat, "type": name} for name in types if name != "null"]
    return [] if types == "null" else [flat]


def _merge(base: Schema, over: Schema) -> Schema:
    merged = base | over
    if "properties" in base and "properties" in over:
        merged["properties"] = base["properties"] | over["properties"]
    return merged


def _follow(reference: str, root: Schema) -> Any:
    target: Any = root
    for key in reference.split("/")[1:]:
        target = target.get(key.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
    return target
