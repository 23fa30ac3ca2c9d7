"""An operation with what it takes and what it answers, in the terms that the proposals share."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from turnout.catalog.http import is_json
from turnout.catalog.openapi.pointers import NotImportableError, follow, mapping, sequence
from turnout.catalog.openapi.specification import Operation
from turnout.catalog.services import ToolConfig
from turnout.language.en.starter import ApiNames
from turnout.language.packs import heard
from turnout.language.words import spell_out, stem

NAMES = heard(ApiNames)
_DEEPEST = 6  # References may lead in a circle.


def words_of(name: str) -> list[str]:
    return spell_out(name).lower().split()


def nouns_of(name: str) -> tuple[str, ...]:
    """`orders`, `order_id` and `orderIds` are all about orders."""
    return tuple(stem(word) for word in words_of(name) if word not in NAMES.ids and word not in NAMES.codes)


class Shape:
    """A response's schema, read only as far as it is asked about. A part that cannot be read has no fields."""

    def __init__(self, document: dict[str, Any], node: Any, depth: int = 0) -> None:
        self._document = document
        self.schema: dict[str, Any] = {}
        with suppress(NotImportableError):
            self.schema = self._flattened(node, depth)

    def _flattened(self, node: Any, depth: int) -> dict[str, Any]:
        schema = follow(self._document, node, "a schema")
        choices = [*sequence(schema.get("anyOf"), "anyOf"), *sequence(schema.get("oneOf"), "oneOf")]
        parts = [*sequence(schema.get("allOf"), "allOf"), *[it for it in choices if it != {"type": "null"}][:1]]
        for part in parts if depth < _DEEPEST else ():
            inner = Shape(self._document, part, depth + 1).schema
            fields = mapping(inner.get("properties"), "properties") | mapping(schema.get("properties"), "properties")
            schema = inner | schema | {"properties": fields}
        return schema

    @cached_property
    def fields(self) -> dict[str, "Shape"]:
        properties = self.schema.get("properties")
        named = properties.items() if isinstance(properties, dict) else ()
        return {name: Shape(self._document, node) for name, node in named}

    @cached_property
    def item(self) -> "Shape | None":
        return Shape(self._document, self.schema["items"]) if "items" in self.schema else None

    @property
    def choices(self) -> list[str]:
        values = self.schema.get("enum")
        return [value for value in values if isinstance(value, str)] if isinstance(values, list) else []

    def lists(self, depth: int = 2) -> dict[str, "Shape"]:
        """The item of each list of objects, by the list's dotted path."""
        if self.item:
            return {"": self.item} if self.item.fields else {}
        inner = [(name, field.lists(depth - 1)) for name, field in self.fields.items()] if depth else []
        return {f"{name}.{path}".rstrip("."): item for name, lists in inner for path, item in lists.items()}


@dataclass(eq=False)
class Outline:
    operation: Operation
    tool: ToolConfig
    document: dict[str, Any]

    @property
    def name(self) -> str:
        return self.operation.name

    @property
    def arguments(self) -> dict[str, Any]:
        properties: dict[str, Any] = self.tool.input["properties"]
        return properties

    @property
    def required(self) -> list[str]:
        return list(self.tool.input.get("required", ()))

    def place_of(self, argument: str) -> str:
        place = self.tool.http.parameters.get(argument) if self.tool.http else None
        return place.location if place else "body"

    @cached_property
    def segments(self) -> list[str]:
        return re.sub(r"\.json$", "", self.operation.path).strip("/").split("/")

    @cached_property
    def route(self) -> tuple[str, ...]:
        """Its path without the names of placeholders, in which two routes to one record may differ."""
        return tuple("{}" if segment.startswith("{") else segment for segment in self.segments)

    @cached_property
    def is_search(self) -> bool:
        """A POST that only carries a query."""
        return self.operation.method == "POST" and self.segments[-1].lower().lstrip("_") in NAMES.searches

    @property
    def reads(self) -> bool:
        return self.operation.method == "GET" or self.is_search

    @cached_property
    def answer(self) -> Shape:
        with suppress(NotImportableError):
            for status, response in mapping(self.operation.node.get("responses"), "responses").items():
                content = mapping(follow(self.document, response, "a response").get("content"), "content")
                for kind, media in content.items() if status.startswith("2") else ():
                    if is_json(kind) or kind == "*/*":
                        return Shape(self.document, mapping(media, "a media type").get("schema"))
        return Shape(self.document, None)
