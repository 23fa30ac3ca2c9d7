"""Rewrites JSON Schema into the small part of it that every provider accepts.

What is left out is said in the description, for the model to read. The guard checks calls against the original.
"""

import json
from collections.abc import Mapping
from typing import Any, TypeAlias
from urllib.parse import unquote

from turnout.attachments import is_binary
from turnout.catalog.sensitive import is_sensitive

Schema: TypeAlias = dict[str, Any]

MAX_DESCRIPTION = 1024  # The lowest limit among providers, Azure OpenAI's.
_MAX_DEPTH = 5
_MAX_NODES = 500  # References that are written out in place can multiply without end.
_MAX_ENUM = 250
_MAX_HOPS = 10
_KEPT = ("minimum", "maximum", "minItems", "maxItems")
_KEPT_FORMATS = ("date", "time", "date-time")
# llama.cpp refuses many patterns, and Gemini the exclusive bounds.
_IN_WORDS = {
    "pattern": "matches",
    "exclusiveMinimum": "greater than",
    "exclusiveMaximum": "less than",
    "multipleOf": "a multiple of",
    "minLength": "least length",
    "maxLength": "greatest length",
    "default": "default",
}


def portable_properties(schema: Schema) -> dict[str, Schema]:
    """The arguments of a tool's input, without references, and without those that ask for a credential."""
    rewriter = _Rewriter(schema)
    return rewriter.properties(rewriter.flatten(schema), 0)


def described(schema: Schema, *notes: str) -> Schema:
    """The schema with these notes after its description."""
    ending = "; ".join(notes)[:MAX_DESCRIPTION]
    own = str(schema.get("description", ""))[: max(MAX_DESCRIPTION - len(ending) - 3, 0)]
    text = f"{own} ({ending})" if own and ending else own or ending
    return {**schema, "description": text} if text else schema


def label_words(labels: Mapping[str, Any]) -> list[str]:
    """One entry of `x-labels`, in all its languages."""
    return [str(word) for words in labels.values() for word in ([words] if isinstance(words, str) else words)]


def accepts_null(schema: Any) -> bool:
    if not isinstance(schema, dict):
        return False
    branches = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
    return "null" in _types(schema) or None in schema.get("enum", ()) or any(map(accepts_null, branches))


class _Rewriter:
    def __init__(self, root: Schema) -> None:
        self._root = root
        self._nodes_left = _MAX_NODES

    def properties(self, schema: Schema, depth: int) -> dict[str, Schema]:
        listed = schema.get("properties", {}).items()
        return {name: self._rewrite(part, depth + 1) for name, part in listed if not is_sensitive(name, part)}

    def flatten(self, schema: Any, hops: int = 0) -> Schema:
        """One schema in place of a reference, or of the parts of an `allOf`."""
        if not isinstance(schema, dict):
            return {}
        own = {key: value for key, value in schema.items() if key not in ("$ref", "allOf")}
        parts = list(schema.get("allOf", ()))
        if "$ref" in schema:
            parts.append(self._target(schema["$ref"]))
        if not parts or hops > _MAX_HOPS or (hops and self._nodes_left <= 0):
            return own
        self._nodes_left -= 1
        merged: Schema = {}
        for part in [*(self.flatten(part, hops + 1) for part in parts), own]:
            properties = {**merged.get("properties", {}), **part.get("properties", {})}
            required = [*_required(merged), *_required(part)]
            merged |= part | ({"properties": properties, "required": required} if properties else {})
        return merged

    def _target(self, reference: str) -> Any:
        found: Any = self._root
        for step in unquote(reference).split("/")[1:]:
            found = found.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(found, dict) else None
        return found

    def _rewrite(self, original: Any, depth: int) -> Schema:
        self._nodes_left -= 1
        schema = self.flatten(original)
        branches = self._branches(schema)
        if len(branches) == 1:
            return self._plain(branches[0], depth)
        about = {"description": schema.get("description", "")}
        options = [self._plain(branch, depth) for branch in branches]
        for option in options:
            if option.get("description") == about["description"]:
                del option["description"]
        return {"anyOf": options} | (described(about) if about["description"] else {})

    def _branches(self, schema: Schema, hops: int = 0) -> list[Schema]:
        """The alternatives that are not null, however deeply they were nested."""
        shared = {key: value for key, value in schema.items() if key not in ("anyOf", "oneOf")}
        listed = schema.get("anyOf") or schema.get("oneOf")
        if listed and hops < _MAX_HOPS and self._nodes_left > 0:
            self._nodes_left -= len(listed)
            merged = [self.flatten({"allOf": [shared, branch]}) for branch in listed]
            found = [part for branch in merged for part in self._branches(branch, hops + 1)]
        else:
            found = [shared | {"type": kind} for kind in _types(schema)] or [shared]
        return [branch for branch in found if branch.get("type") != "null"] or ([] if hops else [{}])

    def _plain(self, schema: Schema, depth: int) -> Schema:
        kind = schema.get("type") or ("object" if "properties" in schema else "array" if "items" in schema else None)
        plain = {key: schema[key] for key in ("description", *_KEPT) if key in schema}
        notes = [f"{words} {_shown(schema[key])}" for key, words in _IN_WORDS.items() if schema.get(key) is not None]
        values = [value for value in schema.get("enum", [schema.get("const")]) if value is not None]
        if 0 < len(values) <= _MAX_ENUM:
            if all(isinstance(value, str) and value for value in values):
                plain["enum"], kind = values, "string"
            else:
                notes.append(f"one of {_shown(values)}")
        if schema.get("format") in _KEPT_FORMATS:
            plain["format"] = schema["format"]
        elif is_binary(schema):
            notes.append("a file that the person sent: give its reference, attachment:ID")
        elif "format" in schema and kind == "string":
            notes.append(f"format {schema['format']}")
        for value, labels in schema.get("x-labels", {}).items():
            notes.append(f"{value}: {', '.join(label_words(labels))}")
        deeper = depth < _MAX_DEPTH and self._nodes_left > 0
        if kind == "array":
            plain["items"] = self._rewrite(schema.get("items"), depth + 1) if deeper else {}
        elif kind == "object":
            plain["properties"] = self.properties(schema, depth) if deeper else {}
            if required := [name for name in plain["properties"] if name in _required(schema)]:
                plain["required"] = required
        return described({"type": kind, **plain} if kind else plain, *notes)


def _required(schema: Schema) -> list[str]:
    """Some generators write `required: true` on the property itself."""
    required = schema.get("required")
    return required if isinstance(required, list) else []


def _types(schema: Schema) -> list[str]:
    kind = schema.get("type", [])
    return [kind] if isinstance(kind, str) else list(kind)


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
