"""What a tool's schema says of one field: its own schema, and what people call it."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from turnout.catalog.base import in_language
from turnout.catalog.catalog import Tool
from turnout.language import Language
from turnout.language.field_names import arabic_name, field_name

Fields: TypeAlias = Mapping[str, Any]
"""JSON Schemas by field name. They give fields their titles and values their labels."""


def schema_of(name: str, fields: Fields) -> Mapping[str, Any]:
    """The field's schema, with what an optional or a list says of its values lifted to the top."""
    schema = fields.get(name)
    if schema is None and "." in name:
        outer, _, inner_name = name.partition(".")
        return schema_of(inner_name, schema_of(outer, fields).get("properties", {}))
    if not isinstance(schema, dict):
        return {}
    branches = [*schema.get("anyOf", ()), *schema.get("allOf", ()), schema.get("items")]
    inner = next((branch for branch in branches if isinstance(branch, dict) and branch.get("type") != "null"), {})
    return {**inner, **schema}


def title_of(name: str, fields: Fields, language: Language) -> str:
    schema = schema_of(name, fields)
    if own := schema.get("x-title"):
        return in_language(own, language)
    title = schema.get("title")
    if not isinstance(title, str) or not title:
        return field_name(name, language)
    if language == "ar" and title.isascii():
        return arabic_name(title) or arabic_name(name) or title
    # Schema generators make a title of the name, which says nothing more.
    return field_name(name, language) if title.lower() == field_name(name, "en").lower() else title


def takes_any_text(tool: Tool, name: str) -> bool:
    """Whether any words at all would do for this parameter."""
    schema = schema_of(name, tool.input["properties"])
    return "string" in schema.get("type", "string") and not schema.keys() & {"enum", "pattern", "format"}
