"""One operation's parameters and body, as a tool's flat arguments."""

import re
from collections.abc import Collection
from typing import Any

from turnout.catalog.http import FORM, HEADER_NAME, JSON, MULTIPART, PLACEHOLDER, is_json, media_type
from turnout.catalog.openapi.merging import types_of
from turnout.catalog.openapi.pointers import NotImportableError, follow, mapping
from turnout.catalog.openapi.prose import plain_text
from turnout.catalog.openapi.schemas import Schema, Schemas

_LOCATIONS = ("path", "query", "header", "cookie")
# The specification says to ignore the first three; the others are the client's to set.
_RESERVED_HEADERS = {"accept", "content-type", "authorization", "idempotency-key", "host", "content-length"}
_RESERVED_HEADERS |= {"transfer-encoding", "connection"}
_SCALARS = {"string", "number", "integer", "boolean"}
_FILE_TYPES = re.compile(r"(image|audio|video)/|application/(octet-stream|pdf|zip)")
_BETWEEN_FIELDS = ("oneOf", "anyOf", "allOf", "not", "if", "$ref", "patternProperties")


class Inputs:
    """Collects the arguments' schemas, and where each argument goes in the request."""

    def __init__(self, document: dict[str, Any], schemas: Schemas) -> None:
        self._document, self._schemas = document, schemas
        self._properties: dict[str, Schema] = {}
        self._required: list[str] = []
        self._places: dict[str, dict[str, Any]] = {}
        self._body: dict[str, Any] = {"rest": "query"}

    def schema(self) -> Schema:
        required = {"required": self._required} if self._required else {}
        return self._schemas.with_definitions({"type": "object", "properties": self._properties, **required})

    def http(self) -> dict[str, Any]:
        return {"parameters": self._places, **self._body}

    def add_parameters(self, path: str, nodes: list[Any], auth_header: str | None) -> None:
        """A later parameter replaces an earlier one of the same name and place."""
        placeholders = PLACEHOLDER.findall(path)
        declared = {("path", name): {"schema": {"type": "string"}} for name in placeholders}
        for node in nodes:
            parameter = follow(self._document, node, "a parameter")
            location, name = parameter.get("in"), parameter.get("name")
            if location not in _LOCATIONS or not isinstance(name, str):
                raise NotImportableError(f"a parameter needs a name and a place, one of {', '.join(_LOCATIONS)}")
            is_reserved = name.lower() in _RESERVED_HEADERS or name.lower() == (auth_header or "").lower()
            if not (location == "header" and is_reserved) and (location != "path" or name in placeholders):
                declared[location, name] = parameter
        for (location, name), parameter in declared.items():
            self._add_parameter(location, name, parameter)

    def _add_parameter(self, location: str, name: str, parameter: dict[str, Any]) -> None:
        place, holder = _styled(parameter), parameter
        if content := mapping(parameter.get("content"), "a parameter's content"):
            kind = next(iter(content))
            place, holder = {"style": "json"} if is_json(kind) else {}, mapping(content[kind], "a media type")
        schema = _described(self._schemas.convert(holder.get("schema")), parameter)
        if isinstance(parameter.get("example"), str | int | float):
            schema = {"examples": [parameter["example"]], **schema}
        required = location == "path" or parameter.get("required") in (True, "true")
        self._places[self._add(name, location, schema, required)] = {"in": location, "name": name, **place}

    def add_api_keys(self, schemes: list[dict[str, Any]]) -> None:
        """An API key gets a place but no argument, so that only `bind` can fill it."""
        for scheme in schemes:
            name, location = scheme.get("name"), scheme.get("in")
            is_key = scheme.get("type") == "apiKey" and location in ("query", "header", "cookie")
            if is_key and isinstance(name, str) and HEADER_NAME.fullmatch(name) and name not in self._properties:
                self._places[name] = {"in": location}

    def add_body(self, node: Any) -> None:
        body = follow(self._document, node, "requestBody")
        content = mapping(body.get("content"), "the body's content")
        if not content:
            return
        offered = min(content, key=_preference)
        media = mapping(content[offered], "a media type")
        schema = self._schemas.opened(self._schemas.convert(media.get("schema")))
        content_type = _concrete(offered, schema)
        has_fields = is_json(content_type) or media_type(content_type) in (FORM, MULTIPART)
        if has_fields and _is_plain_object(schema):
            self._body = {"rest": "body", "content_type": content_type}
            self._add_fields(schema, content_type, mapping(media.get("encoding"), "encoding"))
            return
        if not has_fields and not _SCALARS.intersection(types_of(schema)):
            is_file = _FILE_TYPES.match(media_type(content_type))
            details = {"format": "binary"} if is_file else {"description": f"The body, as {content_type} text."}
            schema = {"type": "string", **details}
        argument = self._add("body", "request", _described(schema, body), body.get("required") is True)
        self._body = {"body": argument, "content_type": content_type}
        # A field within the body is no argument, but with a place of its own `bind` can still fix it.
        for variant in [schema, *schema.get("oneOf", []), *schema.get("anyOf", [])]:
            for name in self._schemas.opened(variant).get("properties", {}):
                self._places[f"{argument}.{name}" if name in self._properties else name] = {"in": "body", "name": name}

    def _add_fields(self, schema: Schema, content_type: str, encodings: dict[str, Any]) -> None:
        required: Collection[str] = schema.get("required", [])
        undescribed: dict[str, Schema] = {name: {} for name in required if name not in schema["properties"]}
        for name, field in (schema["properties"] | undescribed).items():
            if not field.get("readOnly"):
                argument = self._add(name, "body", field, name in required)
                encoding = mapping(encodings.get(name), "encoding")
                style = {} if is_json(content_type) else _field_style(field, content_type, encoding)
                if style or argument != name:
                    self._places[argument] = {"in": "body", "name": name, **style}

    def _add(self, name: str, location: str, schema: Schema, required: bool) -> str:
        """The argument's name: the input's own, or with its place in front where that is taken."""
        while name in self._properties:
            name = f"{location}_{name}"
        self._properties[name] = schema
        if required:
            self._required.append(name)
        return name


def _described(schema: Schema, owner: dict[str, Any]) -> Schema:
    description = owner.get("description")
    return (
        {**schema, "description": plain_text(description)} if description and isinstance(description, str) else schema
    )


def _styled(node: dict[str, Any]) -> dict[str, Any]:
    return {key: node[key] for key in ("style", "explode") if key in node}


def _preference(content_type: str) -> tuple[bool, ...]:
    kind = media_type(content_type)
    return (kind != JSON, not is_json(kind), kind != FORM, kind != MULTIPART, not kind.startswith("text/"))


def _concrete(content_type: str, schema: Schema) -> str:
    """A type that can be sent, for a range such as `*/*`. For `image/*`, the file will tell."""
    if "*" not in content_type or _FILE_TYPES.match(content_type):
        return content_type
    if content_type.startswith("text/"):
        return "text/plain"
    return "application/octet-stream" if _is_file(schema) or not schema else JSON


def _is_file(schema: Schema) -> bool:
    return schema.get("format") == "binary" or "contentMediaType" in schema


def _is_plain_object(schema: Schema) -> bool:
    """Whether its fields can stand as arguments of their own, with no rule between them lost."""
    is_open = schema.get("additionalProperties", False) not in (True, False, {})
    is_object = "object" in (types_of(schema) or ["object"]) and bool(schema.get("properties"))
    return is_object and not is_open and not any(key in schema for key in _BETWEEN_FIELDS)


def _field_style(field: Schema, content_type: str, encoding: dict[str, Any]) -> dict[str, Any]:
    items = field.get("items")
    if media_type(content_type) == MULTIPART and _is_file(items if isinstance(items, dict) else field):
        return {"style": "file"}
    if style := _styled(encoding):
        return style
    is_document = is_json(str(encoding.get("contentType"))) or "object" in types_of(field)
    return {"style": "json"} if is_document else {}
