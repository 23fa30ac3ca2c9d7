"""Shows JSON values as text that a person can read."""

from collections.abc import Mapping
from typing import Any

from turnout.catalog.fields import Fields, schema_of, title_of
from turnout.language import Language
from turnout.language.phrases import phrase

# A result may be megabytes long, and a chat message is read on a phone.
MAX_ITEMS = 30
_MAX_LINES = 20
_MAX_LINE_CHARS = 400
_MAX_CHARS = 3000
_MAX_DEPTH = 4


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def label_of(value: Any, schema: Mapping[str, Any], language: Language) -> str:
    """One plain value, exactly, or the first label that its enum gives it."""
    labels = schema.get("x-labels") or {}
    entry = labels.get(value) or labels.get(str(value))
    if isinstance(entry, dict) and (words := entry.get(language)):
        return str(words if isinstance(words, str) else words[0])
    if isinstance(value, bool):
        return phrase("yes" if value else "no", language).lower()
    return phrase("empty", language) if value is None else str(value)


def describe_item(
    value: Any, language: Language, *, name: str = "", fields: Fields | None = None, depth: int = 0
) -> str:
    """Any value on one line, with long lists and deep nesting cut short."""
    fields = fields or {}
    if not isinstance(value, dict | list):
        return shorten(label_of(value, schema_of(name, fields), language), _MAX_CHARS)
    if not value:
        return phrase("empty", language)
    if depth == _MAX_DEPTH:
        return "…"
    entries = _filled(value) if isinstance(value, dict) else [(name, item) for item in value]
    parts = []
    for key, item in entries[:MAX_ITEMS]:
        text = describe_item(item, language, name=key, fields=fields, depth=depth + 1)
        if isinstance(item, dict):
            text = f"({text})"
        parts.append(f"{title_of(key, fields, language)}: {text}" if isinstance(value, dict) else text)
    if len(entries) > MAX_ITEMS:
        parts.append(phrase("more", language, count=len(entries) - MAX_ITEMS))
    return shorten(phrase("comma", language).join(parts), _MAX_CHARS)


def describe(value: Any, language: Language, fields: Fields) -> str:
    """A whole result: a line for each field, and for each record of a list."""
    if not isinstance(value, dict) and not _is_table(value):
        return describe_item(value, language, fields=fields)
    lines = _lines(value, language, fields)
    return shorten("\n".join(shorten(line, _MAX_LINE_CHARS) for line in lines), _MAX_CHARS)


def _lines(value: Any, language: Language, fields: Fields) -> list[str]:
    lines = []
    if isinstance(value, list):
        count = len(value)
        lines = [f"- {capitalized(describe_item(item, language, fields=fields))}" for item in value[:_MAX_LINES]]
    else:
        entries = _filled(value)
        count = len(entries)
        for key, item in entries[:_MAX_LINES]:
            title = capitalized(title_of(key, fields, language))
            if _is_table(item):
                lines += [f"{title}:", *_lines(item, language, fields)]
            else:
                lines.append(f"{title}: {describe_item(item, language, name=key, fields=fields)}")
    if count > _MAX_LINES:
        lines.append(f"… {phrase('more', language, count=count - _MAX_LINES)}")
    return lines


def _filled(record: dict[str, Any]) -> list[tuple[str, Any]]:
    return [(str(key), item) for key, item in record.items() if item is not None and item != ""]


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
