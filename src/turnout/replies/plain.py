"""Shows JSON values as text that a person can read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from turnout.catalog import Tool, in_language
from turnout.catalog.fields import Fields, schema_of, title_of
from turnout.language import Language
from turnout.language.en.values import Around
from turnout.language.field_names import name_words
from turnout.language.packs import LANGUAGES, heard
from turnout.language.phrases import phrase

_CHANGING = heard(Around).changing
# A result may be megabytes long, and a chat message is read on a phone.
MAX_ITEMS = 30
_MAX_LINES = 20
_MAX_LINE_CHARS = 400
_MAX_CHARS = 3000
_MAX_DEPTH = 4
_SUMMED_UP = 5  # Fields that tell one item from another.
NAMING = frozenset({"name", "title", "label", "subject"})


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def result_fields(tool: Tool, tools: Iterable[Tool]) -> Fields:
    """A result's fields take their titles and labels from the service's arguments, and from its own `labels`."""
    siblings = [other for other in [*tools, tool] if other.service == tool.service]
    # A tool that changes a record calls its `date` "new day", so its names count last.
    siblings.sort(key=lambda other: (other is tool, _CHANGING.isdisjoint(name_words(other.id))))
    fields = {name: schema for other in siblings for name, schema in other.input["properties"].items()}
    for name, values in tool.labels.items():
        schema = schema_of(name, fields)
        labels = dict(schema.get("x-labels", {}))
        for value, text in values.items():
            known = labels.get(value) or {}
            labels[value] = {one: [in_language(text, one), *_as_list(known.get(one))] for one in LANGUAGES}
        fields[name] = {**schema, "x-labels": labels}
    return fields


def _as_list(words: Any) -> list[Any]:
    return words if isinstance(words, list) else [words] if words else []


def summary(item: Any, language: Language, fields: Fields) -> str:
    """A short label for a record that has no template: its names first, then its first few plain fields."""
    if not isinstance(item, dict):
        return describe_item(item, language, fields=fields)
    names = list(_names(item, language))
    parts = []
    for key, value in _filled(item, language):
        is_id = name_words(key)[-1:] == ["id"]
        # A bare number says nothing, so it needs its field's name. An id is shown unless a name serves better.
        if isinstance(value, dict | list) or value in names or (is_id and (key != "id" or _has_a_name(item))):
            continue
        text = label_of(value, schema_of(key, fields), language)
        parts.append(text if isinstance(value, str) else f"{title_of(key, fields, language)}: {text}")
    opening = 1 if "id" in item and not _has_a_name(item) else 0
    return phrase("comma", language).join([*parts[:opening], *names, *parts[opening:_SUMMED_UP]]) or str(item)


def _has_a_name(record: dict[str, Any]) -> bool:
    return any(NAMING.intersection(name_words(key)[:1]) for key in record)


def _names(record: dict[str, Any], language: Language) -> Iterator[str]:
    for key, value in _filled(record, language):
        if isinstance(value, str) and NAMING.intersection(name_words(key)):
            yield value
        elif _is_table(value) and not _has_a_name(record):
            yield from (
                name for part in value[:_SUMMED_UP] if isinstance(part, dict) for name in _names(part, language)
            )


def label_of(value: Any, schema: Mapping[str, Any], language: Language) -> str:
    """One plain value, exactly, or the first label that its enum gives it."""
    labels = schema.get("x-labels") or {}
    entry = labels.get(value) or labels.get(str(value).lower() if isinstance(value, bool) else str(value))
    if isinstance(entry, dict) and (words := entry.get(language)):
        return str(words if isinstance(words, str) else words[0])
    if isinstance(value, bool):
        return phrase("yes" if value else "no", language).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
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
    entries = _filled(value, language) if isinstance(value, dict) else [(name, item) for item in value]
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
        lines = [
            f"- {capitalized(describe_item(_in_brief(item, language), language, fields=fields))}"
            for item in value[:_MAX_LINES]
        ]
    else:
        entries = _filled(value, language)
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


def _in_brief(record: Any, language: Language) -> Any:
    """In a list, the records inside a record are given by their names, and an object by its values."""
    if not isinstance(record, dict):
        return record
    brief = dict(record)
    for key, value in record.items():
        if _is_table(value) and all(isinstance(part, dict) and _has_a_name(part) for part in value):
            brief[key] = [name for part in value for name in _names(part, language)]
        elif isinstance(value, dict) and all(isinstance(part, str | None) for part in value.values()):
            brief[key] = [part for _, part in _filled(value, language)]
    return brief


def _filled(record: dict[str, Any], language: Language) -> list[tuple[str, Any]]:
    """The fields that have a value. Of `name` and `name_ar`, only the one in this language."""
    entries = {str(key): item for key, item in record.items() if item is not None and item != ""}
    for key in list(entries):
        base, _, suffix = key.rpartition("_")
        if suffix in LANGUAGES and any(
            twin != key and twin in entries for twin in (base, *(f"{base}_{one}" for one in LANGUAGES))
        ):
            translated = entries.pop(key)
            entries |= {base: translated} if suffix == language else {}
    return list(entries.items())


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
