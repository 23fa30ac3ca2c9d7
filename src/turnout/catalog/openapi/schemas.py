"""Turns a document's schemas into JSON Schema 2020-12 that stands alone.

A reference is written out in place where it can be. One that is recursive or large goes into the tool's `$defs`,
so a schema never grows faster than the document that it came from.
"""

import math
import re
from functools import reduce
from typing import Any, NamedTuple

import regex

from turnout.catalog.openapi.merging import merge, or_null, types_of
from turnout.catalog.openapi.pointers import NotImportableError, look_up, mapping, sequence
from turnout.catalog.openapi.prose import plain_text
from turnout.catalog.openapi.subtypes import Subtypes

Schema = dict[str, Any]

INLINE_VALUES = 500
INLINE_DEPTH = 12
MAX_VALUES = 200_000  # Far beyond any model's context; stops YAML aliases that multiply without end.

_DEFS = "#/$defs/"
_AS_BASE = "#base"  # After a reference: its target as a base type, without the choice between its subtypes.
_NUMERAL = re.compile(r"-?\d{1,30}(\.\d{1,30})?")
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_ONE_SCHEMA = {"items", "additionalProperties", "unevaluatedProperties", "unevaluatedItems", "propertyNames"}
_ONE_SCHEMA |= {"contains", "not", "if", "then", "else"}
_SCHEMA_LISTS = {"anyOf", "oneOf", "prefixItems"}
_SCHEMA_MAPS = {"properties", "patternProperties", "dependentSchemas"}
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_COUNTS = [f"{end}{what}" for end in ("min", "max") for what in ("Length", "Items", "Contains", "Properties")]
# The other keywords that are kept, and the types that their values must have.
_PLAIN: dict[str, tuple[type, ...]] = {
    **dict.fromkeys([*_BOUNDS, *_COUNTS], (int, float)),
    **dict.fromkeys(["title", "description", "format", "contentMediaType", "contentEncoding"], (str,)),
    **dict.fromkeys(["uniqueItems", "deprecated", "readOnly", "x-sensitive"], (bool,)),
    **dict.fromkeys(["enum", "examples"], (list,)),
    **dict.fromkeys(["x-labels", "dependentRequired"], (dict,)),
    **dict.fromkeys(["x-title", "x-question"], (str, dict)),
    **dict.fromkeys(["const", "default"], (str, int, float, bool, list, dict, type(None))),
}


class _Summary(NamedTuple):
    value: Any
    """Held so that its id is not reused."""
    size: int
    definitions: frozenset[str]


class Schemas:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._converted: dict[int, tuple[Any, Schema]] = {}
        self._summaries: dict[int, _Summary] = {}
        self._open: list[str] = []
        self._names: dict[str, str] = {}
        self._references: dict[str, str] = {}
        self._subtypes = Subtypes(document)
        self._bases: dict[str, Schema] = {}
        self.unchecked: list[str] = []
        """The constraints that could not be read."""

    def convert(self, node: Any) -> Schema:
        """The result is shared between its users, so it must be copied before it is changed."""
        if isinstance(node, bool):
            return {} if node else {"not": {}}
        if id(node) not in self._converted:
            schema = self._convert(mapping(node, "a schema"))
            self._check_size(self._summary(schema).size)
            self._converted[id(node)] = (node, schema)
        return self._converted[id(node)][1]

    def opened(self, schema: Schema) -> Schema:
        """The schema with the reference at its top, if it has one, written out."""
        reference = self._references.get(schema.get("$ref", "").removeprefix(_DEFS))
        if reference is None or reference in self._open or len(self._open) > 2 * INLINE_DEPTH:
            return schema
        return merge(self._target(reference), {key: value for key, value in schema.items() if key != "$ref"})

    def with_definitions(self, schema: Schema) -> Schema:
        definitions: dict[str, Schema] = {}
        _, size, names = self._summary(schema)
        waiting = sorted(names)
        while waiting:
            if (name := waiting.pop()) not in definitions:
                definitions[name] = self._target(self._references[name])
                if "$ref" in definitions[name] and self._is_only_references(name):
                    raise NotImportableError(f"the reference {self._references[name]!r} leads back to itself")
                summary = self._summary(definitions[name])
                size += summary.size
                waiting += sorted(summary.definitions)
        self._check_size(size)
        return {**schema, "$defs": definitions} if definitions else schema

    def _is_only_references(self, name: str) -> bool:
        seen = set()
        while name and name not in seen:
            seen.add(name)
            name = self._target(self._references[name]).get("$ref", "").removeprefix(_DEFS)
        return bool(name)

    def _convert(self, node: Schema) -> Schema:
        schema = self._own_keywords(node)
        parts = [
            self._refer(part["$ref"] + _AS_BASE) if self._subtypes.extends(node, part) else self.convert(part)
            for part in sequence(node.get("allOf"), "allOf")
        ]
        if "$ref" in node:
            parts.insert(0, self._refer(node["$ref"]))
        if len(parts) > 1 or "properties" in schema:
            parts = [self.opened(part) for part in parts]
        if parts:
            schema = reduce(merge, [*parts, schema]) if schema or len(parts) > 1 else parts[0]
        if "discriminator" in node and not node.keys() & {"oneOf", "anyOf"}:
            schema = self._with_subtypes(self.opened(schema), node)
        schema = _not_requiring_read_only(schema)
        return or_null(schema) if node.get("nullable") is True else schema

    def _with_subtypes(self, schema: Schema, node: Schema) -> Schema:
        """Their fields become optional ones beside its own. Which of them go together is left to the server."""
        own = schema.get("properties", {})
        added: dict[str, list[Schema]] = {}
        for name, field in self._subtypes.fields(node):
            if name not in own and (converted := self.convert(field)) not in added.setdefault(name, []):
                added[name].append(converted)
        fields = {name: kinds[0] if len(kinds) == 1 else {"anyOf": kinds} for name, kinds in added.items()}
        return {**schema, "properties": own | fields} if fields else schema

    def _own_keywords(self, node: Schema) -> Schema:
        schema: Schema = {}
        for key, value in node.items():
            if type(value) in _PLAIN.get(key, ()):
                if _makes_sense(key, value):
                    schema[key] = plain_text(value) if key == "description" else value
                elif key in _BOUNDS and math.isnan(value):  # An infinite bound is none, but NaN is a mistake.
                    self.unchecked.append(f"the {key} {value}")
            elif key in _BOUNDS or key in _COUNTS:
                if isinstance(value, str) and _NUMERAL.fullmatch(value.strip()):
                    number = float(value) if "." in value else int(value)
                    schema |= {key: number} if _makes_sense(key, number) else {}
                elif value is not None and not (key.startswith("exclusive") and isinstance(value, bool)):
                    self.unchecked.append(f"the {key} {str(value)[:40]!r}")
            elif key == "enum" and value is not None:
                self.unchecked.append(f"the enum {str(value)[:40]!r}")
            elif key == "items" and isinstance(value, list):
                schema["prefixItems"] = [self.convert(item) for item in value]
            elif key in _ONE_SCHEMA:
                schema[key] = value if isinstance(value, bool) else self.convert(value)
            elif key in _SCHEMA_LISTS and value:
                # A discriminator's branches often overlap, and then `oneOf` would refuse every value.
                is_overlapping = key == "oneOf" and "discriminator" in node and "anyOf" not in node
                schema["anyOf" if is_overlapping else key] = [self.convert(item) for item in sequence(value, key)]
            elif key in _SCHEMA_MAPS:
                schema[key] = {name: self.convert(item) for name, item in mapping(value, key).items()}
            elif key == "required" and isinstance(value, list):
                schema[key] = list(dict.fromkeys(str(name) for name in value if isinstance(name, str | int)))
            elif key == "type" and (kinds := [kind or "null" for kind in types_of(node) if kind in (*_TYPES, None)]):
                schema[key] = list(dict.fromkeys(kinds)) if isinstance(value, list) else kinds[0]
            elif key == "pattern" and isinstance(value, str) and self._compiles(value):
                schema[key] = value
        if "example" in node:
            schema.setdefault("examples", [node["example"]])
        for bound, flag in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
            if node.get(flag) is True and bound in schema:
                schema[flag] = schema.pop(bound)
        return schema

    def _compiles(self, pattern: str) -> bool:
        try:
            regex.compile(pattern)
        except regex.error:
            self.unchecked.append(f"the pattern {pattern!r}")
            return False
        return True

    def _refer(self, reference: Any) -> Schema:
        self._node(reference)
        if reference not in self._open and len(self._open) < INLINE_DEPTH:
            summary = self._summary(target := self._target(reference))
            if summary.size <= INLINE_VALUES and not summary.definitions:
                return target
        if reference not in self._names:
            name = re.sub(r"[^A-Za-z0-9_.-]", "_", reference.rpartition("/")[2])
            if not name or name in self._references:
                name = f"{name}_{len(self._names)}"
            self._names[reference], self._references[name] = name, reference
        return {"$ref": _DEFS + self._names[reference]}

    def _target(self, reference: str) -> Schema:
        self._open.append(reference)
        try:
            return self.convert(self._node(reference))
        finally:
            self._open.pop()

    def _node(self, reference: Any) -> Any:
        if not (isinstance(reference, str) and reference.endswith(_AS_BASE)):
            return look_up(self._document, reference)
        whole = look_up(self._document, reference.removesuffix(_AS_BASE))
        own = {key: value for key, value in whole.items() if key not in ("discriminator", "oneOf", "anyOf")}
        return self._bases.setdefault(reference, own)

    def _summary(self, value: dict[str, Any] | list[Any]) -> _Summary:
        """How many values this is when written out, and which definitions it uses."""
        if id(value) not in self._summaries:
            size, names = len(value), frozenset[str]()
            for item in value.values() if isinstance(value, dict) else value:
                if isinstance(item, dict | list):
                    inner = self._summary(item)
                    size, names = size + inner.size, names | inner.definitions
                elif isinstance(item, float) and not math.isfinite(item):
                    raise NotImportableError(f"its schema holds {item}, which is not JSON")
            reference = value.get("$ref") if isinstance(value, dict) else None
            if isinstance(reference, str) and reference.removeprefix(_DEFS) in self._references:
                names |= {reference.removeprefix(_DEFS)}
            self._summaries[id(value)] = _Summary(value, size, names)
        return self._summaries[id(value)]

    def _check_size(self, size: int) -> None:
        if size > MAX_VALUES:
            raise NotImportableError(f"its schema has more than {MAX_VALUES:,} values")


def _makes_sense(keyword: str, value: Any) -> bool:
    if keyword in _COUNTS:
        return bool(value >= 0 and value % 1 == 0)
    if isinstance(value, float) and not math.isfinite(value):
        return False
    return keyword != "multipleOf" or value > 0


def _not_requiring_read_only(schema: Schema) -> Schema:
    """A read-only field is required only in responses. It stays marked, for an `allOf` that requires it again."""
    properties, required = schema.get("properties", {}), schema.get("required", [])
    asked = [name for name in required if not properties.get(name, {}).get("readOnly")]
    return schema if asked == required else {**schema, "required": asked}


def self_contained(schema: Schema) -> Schema:
    """A JSON Schema of a function or an MCP tool, in the same form as an imported one."""
    schemas = Schemas(schema)
    return schemas.with_definitions(schemas.opened(schemas.convert(schema)))
